"""Checks again on every save."""

from lu_lang.ci.watching import watch

__all__ = ["watch"]
