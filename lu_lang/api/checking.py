"""Checking packs."""

from lu_lang.diagnostics import Diagnostic
from lu_lang.workspace.checking import check

__all__ = ["Diagnostic", "check"]
