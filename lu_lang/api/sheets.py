"""Exporting a pack to spreadsheets, and importing cards from them."""

from lu_lang.sheets.changes import ImportedChange
from lu_lang.sheets.exporting import Exported, export_sheets
from lu_lang.sheets.importing import Imported, import_sheets
from lu_lang.sheets.worksheets import Remark

__all__ = ["Exported", "Imported", "ImportedChange", "Remark", "export_sheets", "import_sheets"]
