"""Baseline files: accept today's findings, and fail only on new ones."""

from lu_lang.ci.baselines import new_findings as new_findings
from lu_lang.ci.baselines import write_baseline as write_baseline
