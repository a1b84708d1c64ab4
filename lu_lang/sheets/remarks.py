"""What an import has to say, as text and as JSON."""

from typing import Any

from lu_lang.sheets.tables import Remark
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


def remark_json(remark: Remark) -> dict[str, Any]:
    fields = remark._asdict()
    del fields["place"]
    return fields | remark.place._asdict()
