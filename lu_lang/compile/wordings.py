"""Checks the icons and the values that a card's `text` or an ability's `reminder` names."""

from collections.abc import Collection

from lu_lang.compile.phrases import FAILED, Converter, Problem, Use
from lu_lang.english import did_you_mean, listed, ticked
from lu_lang.model.looks import ICONS
from lu_lang.model.markup import INSERTS, value_name
from lu_lang.names import bare_name, near_names
from lu_lang.syntax.tree import Node

_WITH_ICONS = ("trait", "die", "symbol", "icon")


def checked_wording(node: Node, values: Collection[str], converter: Converter) -> str:
    """The text, with each icon under its declared name. `values` may stand between braces."""
    icons: dict[str, str] = {}
    before = len(converter.problems)
    for insert in INSERTS.finditer(converter.text, node.start, node.end):
        if word := insert["icon"]:
            icons[word] = _icon(word, *insert.span("icon"), converter)
        elif word := insert["value"]:
            _check_value(value_name(word), *insert.span("value"), values, converter)
    if len(converter.problems) > before:
        return FAILED  # type: ignore[no-any-return]
    return INSERTS.sub(
        lambda it: f"[{icons[it['icon']]}]" if it["icon"] in icons else it[0], node.text
    )


def _icon(word: str, start: int, end: int, converter: Converter) -> str:
    name = bare_name(word)
    if found := converter.lookup(name, _WITH_ICONS):
        converter.note(Use(found[0], start, end))
        return found[0].name
    if name not in ICONS:
        near = near_names(name, [*converter.scope.names(_WITH_ICONS), *ICONS])
        hints = did_you_mean(ticked(near)) or (
            f"A trait, a die and a symbol have icons, and so do {listed(ticked(ICONS), most=30)}.",
        )
        hints += (f"For the brackets themselves, write `[[{word}]]`.",)
        message = f"There is no icon called `{name}`."
        converter.problems.append(Problem("unknown-name", start, end, message, hints, (*near,)))
    return name


def _check_value(
    name: str, start: int, end: int, values: Collection[str], converter: Converter
) -> None:
    if name in values:
        for key in converter.lookup(name, ("field",)):
            converter.note(Use(key, start, end))
        return
    near = near_names(name, values)
    hints = did_you_mean(ticked(near)) or (f"It can show {listed(ticked(values), 'or', 40)}.",)
    hints += (f"For the braces themselves, write `{{{{{name}}}}}`.",)
    message = f"There is no value called `{name}` for this text to show."
    converter.problems.append(Problem("unknown-name", start, end, message, hints, (*near,)))
