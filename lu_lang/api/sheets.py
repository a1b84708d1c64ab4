"""Exporting a pack to spreadsheets, and importing cards from them."""

from lu_lang.sheets.changes import CardChange
from lu_lang.sheets.exporting import Exported, export_sheets
from lu_lang.sheets.importing import Imported, import_sheets
from lu_lang.sheets.worksheets import Remark

__all__ = ["CardChange", "Exported", "Imported", "Remark", "export_sheets", "import_sheets"]
