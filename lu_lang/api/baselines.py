"""Baseline files: accept today's findings, and fail only on new ones."""

from lu_lang.ci.baselines import new_findings, write_baseline
from lu_lang.diagnostics import Diagnostic

__all__ = ["Diagnostic", "new_findings", "write_baseline"]
