"""Baseline files: accept today's findings, and fail only on new ones."""

from lu_lang.ci.baselines import new_findings, write_baseline

__all__ = ["new_findings", "write_baseline"]
