import io

import openpyxl

import lu_lang
from lu_lang.api.sheets import import_sheets
from tests.helpers import write_files

WORDS = """
trait steam
trait electric { also: electrical }
trait fields { also: magnetic, gravitational }
trait unholy { also: demonic }
trait chemical
tag left_handed
die white { faces: 3 dot, 3 blank }
die blue { faces: 4 dot, 2 blank }
treasure "Rope"
treasure "Salt, Fine"
"""


def imported(folder, name, content, words=WORDS, **options):
    """The pack after importing one file into it, with the import's remarks and text."""
    write_files(folder / "game", {"pack.lu": 'pack "Game"\n' + words})
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    output = folder / "game" / "new.lu"
    output.unlink(missing_ok=True)
    result = import_sheets(folder / name, output=output, **options)
    return lu_lang.load(folder / "game"), result.remarks, output.read_text("utf-8")


def workbook(sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def where(remarks):
    return [(remark.code, remark.place.row, remark.place.column) for remark in remarks]
