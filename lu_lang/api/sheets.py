"""Exporting a pack to spreadsheets, and importing cards from them."""

from lu_lang.sheets.changes import CardChange as CardChange
from lu_lang.sheets.exporting import Exported as Exported
from lu_lang.sheets.exporting import export_sheets as export_sheets
from lu_lang.sheets.importing import Imported as Imported
from lu_lang.sheets.importing import import_sheets as import_sheets
from lu_lang.sheets.worksheets import Remark as Remark
