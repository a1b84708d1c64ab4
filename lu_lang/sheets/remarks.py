"""What an import has to say, as text and as JSON."""

from typing import Any

from lu_lang.compile.scope import written
from lu_lang.english import capitalised, listed
from lu_lang.sheets.changes import ImportedChange
from lu_lang.sheets.headings import NAME
from lu_lang.sheets.worksheets import Remark
from lu_lang.wording.plain_text import wrapped


def remark_text(remark: Remark) -> str:
    """Laid out as a diagnostic is, with the cell for its snippet."""
    lines = [" ".join(f"{remark.severity}[{remark.code}] {remark.place}".splitlines())]
    lines += wrapped(remark.message)
    if remark.cell:
        lines += ["", *(f"      | {line[:200]}" for line in remark.cell.split("\n")[:5]), ""]
    for hint in remark.hints:
        lines += wrapped(f"Hint: {hint}")
    return "\n".join(lines).rstrip() + "\n"


def change_text(change: ImportedChange) -> str:
    card = " ".join([change.kind, *([written(change.kind, change.name)] if change.name else [])])
    if change.action == "left out":
        return f"Left out {card}: it has been taken out of the pack."
    if change.action == "kept":
        return f"Kept {card} as {change.file} has it: the sheet's row is older, or gone."
    renamed = f"name (was {written(change.kind, change.old_name or '')})"
    columns = listed(renamed if column == NAME else column for column in change.columns)
    where = {"added": "to", "changed": "in", "removed": "from"}[change.action]
    return f"{capitalised(change.action)} {card} {where} {change.file}{columns and ': '}{columns}."


def remark_json(remark: Remark) -> dict[str, Any]:
    fields = remark._asdict()
    del fields["place"]
    return fields | remark.place._asdict()
