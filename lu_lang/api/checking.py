"""Checking packs."""

from lu_lang.ci.checking import check
from lu_lang.diagnostics import Diagnostic

__all__ = ["Diagnostic", "check"]
