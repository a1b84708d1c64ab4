"""What `lu list` and `lu show` print."""

from collections import Counter
from itertools import groupby
from typing import Any

from lu_lang.authoring.browsing import CardSource, Description
from lu_lang.compile.scope import Key, written
from lu_lang.english import capitalised, plural
from lu_lang.wording.plain_text import EVERY_COLUMN, WIDTH, columns, wrapped

_WIDEST_CELL = 44


def overview_text(entries: list[CardSource]) -> str:
    """The names of each kind."""
    lines = []
    for kind, group in groupby(entries, key=lambda entry: entry.kind):
        names = [written(kind, entry.name) for entry in group]
        lines += [f"{capitalised(plural(kind))} ({len(names)})", *_comma_lines(names), ""]
    return "\n".join([*lines, "For a table of one kind, try `lu list KIND`."])


def table_text(entries: list[CardSource]) -> str:
    """The commonest fields get a column, for as long as there is room."""
    shown = {"name": [entry.name for entry in entries]}
    room = WIDTH - max(map(len, ["name", *shown["name"]]))
    for name, _ in Counter(name for entry in entries for name in entry.fields).most_common():
        cells = [", ".join(entry.fields.get(name, ())) for entry in entries]
        width = max(map(len, [name, *cells])) + 2
        if width <= min(room, _WIDEST_CELL):
            shown[name] = cells
            room -= width
    rules = ["-" * max(map(len, [name, *cells])) for name, cells in shown.items()]
    rows = [list(shown), rules, *zip(*shown.values(), strict=True)]
    return "\n".join(columns(rows, left=EVERY_COLUMN, indent=""))


def description_text(description: Description) -> str:
    entry, _, rules, insights, used_by = description
    blocks = [f"# {entry.file}:{entry.line}\n{entry.text}"]
    if rules:
        lines = (line for rule in rules for line in wrapped(rule))
        blocks.append("\n".join(["Rules text", *lines]))
    blocks += ["\n  ".join([title, *lines]) for title, lines in insights]
    if used_by:
        blocks.append("\n".join(["Used by", *_comma_lines([_label(key) for key in used_by])]))
    return "\n\n".join(blocks)


def description_json(description: Description) -> dict[str, Any]:
    entry, card, rules, insights, used_by = description
    return entry._asdict() | {
        "model": card.model_dump(mode="json"),
        "rules": rules,
        "insights": [insight._asdict() for insight in insights],
        "used_by": [key._asdict() for key in used_by],
    }


def _label(key: Key) -> str:
    return f"{key.kind} {written(*key)}".strip()


def _comma_lines(items: list[str]) -> list[str]:
    """Lines break between items, and never inside a name."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) + 4 > WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return [f"  {line.rstrip()}" for line in [*lines[:-1], lines[-1][:-2]]]
