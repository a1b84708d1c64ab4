"""Formatting files."""

from lu_lang.authoring.formatting import Formatted, format_files
from lu_lang.formatter import format_text

__all__ = ["Formatted", "format_files", "format_text"]
