"""Findings in the forms that CI services read."""

from lu_lang.ci.repository import sarif

__all__ = ["sarif"]
