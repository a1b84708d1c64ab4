"""The fields of each kind of declaration, for the terminal and for the reference page."""

import inspect
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from lu_lang.model.fields import FieldSpec, fields_by_name, specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell

_EVERYWHERE = ("also", "flavour", "art")


def kinds_json(kinds: Sequence[str]) -> dict[str, Any]:
    return {
        "kinds": [
            {"kind": kind, "summary": _summary(kind), "fields": list(map(_row, specs(KINDS[kind])))}
            for kind in kinds
        ]
    }


def kinds_text(kinds: Sequence[str]) -> str:
    if len(kinds) > 1:
        return "\n".join(f"{kind:<12}{_summary(kind)}" for kind in kinds)
    lines = [f"{kinds[0]}: {_summary(kinds[0])}"]
    for row in map(_row, _own_fields(kinds[0], shared=True)):
        default = f"; by default {row['default']}" if row["default"] else ""
        default = ", and is needed" if row["default"] == "needed" else default
        about = f"{row['description']} It takes {row['takes']}{default}."
        lines += ["", f"  {row['field']}", textwrap.indent(textwrap.fill(about, 90), "      ")]
    return "\n".join(lines)


def reference_page(kinds: Sequence[str]) -> str:
    lines = [
        "# Kinds and fields",
        "",
        "Every declaration and what goes in it. `lu explain KIND` shows the same in the terminal,",
        "and `lu explain kinds --format markdown` writes this page.",
        "",
        "Vocabulary and cards take `also`, a list of other names. Cards take `flavour`, a text for",
        "atmosphere, and `art`, the path of a picture inside the pack. A card that lacks a needed",
        "field is [`unfinished`](checks.md#unfinished).",
    ]
    for kind in kinds:
        lines += ["", f"## {kind}", "", _summary(kind)]
        if rows := [_row(spec) for spec in _own_fields(kind, shared=False)]:
            lines += ["", "| Field | Takes | Default | Meaning |", "|---|---|---|---|"]
            lines += [
                f"| `{row['field']}` | {row['takes']} | {row['default']} | {row['description']} |"
                for row in rows
            ]
    return "\n".join(lines)


def _summary(kind: str) -> str:
    return " ".join((inspect.getdoc(KINDS[kind]) or "").split("\n\n")[0].split())


def _own_fields(kind: str, shared: bool) -> Iterator[FieldSpec]:
    """A mission's settings are listed under `settings`."""
    for spec in specs(KINDS[kind]):
        is_setting = issubclass(KINDS[kind], Settings) and spec.name in fields_by_name(Settings)
        if (kind == "settings" or not is_setting) and (shared or spec.name not in _EVERYWHERE):
            yield spec


def _row(spec: FieldSpec) -> dict[str, str]:
    default = "" if spec.default in (None, ()) else f"`{spell(spec.default)}`"
    if spec.is_needed:
        default = "needed"
    takes = f"{spec.form.what}, or several" if spec.many else spec.form.what
    return {"field": spec.name, "takes": takes, "default": default, "description": spec.description}
