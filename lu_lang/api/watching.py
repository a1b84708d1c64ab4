"""Checks again on every save."""

from lu_lang.ci.watching import watch
from lu_lang.diagnostics import Diagnostic

__all__ = ["Diagnostic", "watch"]
