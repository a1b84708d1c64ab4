"""The slow work, which runs in worker processes. Each loads only the libraries of its own jobs."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from lu_lang.compile.scope import Key
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.editing.findings import Unsaved, memory_of

if TYPE_CHECKING:
    from lu_lang.printing.preview import Previewer

_GAMES_TO_PICK_FROM = 200


class Printed(NamedTuple):
    picture: str
    """As an address that holds its data."""
    flaws: list[str]


def printed(unsaved: Unsaved, key: Key) -> Printed | None:
    """None for what isn't printed."""
    try:
        picture, flaws = _previewer().preview(unsaved.compiled(), unsaved.root, *key)
    except UsageError:
        return None
    return Printed(
        f"data:image/png;base64,{b64encode(picture).decode()}", [flaw.message for flaw in flaws]
    )


@cache
def _previewer() -> "Previewer":
    from lu_lang.printing.preview import Previewer

    return Previewer()


def facts(unsaved: Unsaved, key: Key) -> Iterator[str]:
    from lu_lang.report.card_page import card_pages

    return card_pages(unsaved.compiled(), key)


class Changed(NamedTuple):
    summary: str
    findings: list[tuple[str, str]]
    verdicts: list[tuple[str, str, str]]
    odds: list[tuple[str, str, str, str]]
    win_rates: list[list[str]]
    """The first row has the heads."""
    notes: list[str]


def changes(unsaved: Unsaved) -> Iterator[Changed]:
    from lu_lang.comparison import wording
    from lu_lang.comparison.diffing import unfolding_diff
    from lu_lang.comparison.version import Version

    saved = Unsaved(unsaved.root, {}).compiled()
    if saved.diagnostics:
        raise ContentError("The saved pack has mistakes, so there is nothing to compare with.")
    before = Version(saved, memory_of(unsaved.root, is_saved=True))
    after = Version(unsaved.loaded(), memory_of(unsaved.root))
    for found, lacks_only_games in unfolding_diff(before, after):
        rates = [
            [wording.TOGETHER if it.mission is None else it.mission, *wording.win_rate_cells(it)]
            for it in found.win_rates
        ]
        yield Changed(
            wording.summary(found) if lacks_only_games else "",
            [(it.change, it.message) for it in found.findings],
            [(wording.verdict_subject(it), it.old, it.new) for it in found.verdicts],
            [(it.subject, it.measure, it.old.text, it.new.text) for it in found.odds],
            [list(wording.win_rate_heads(found)), *rates] if rates else [],
            [wording.win_rate_note(found, with_options=False)] * bool(rates) + found.left_out,
        )


def report(unsaved: Unsaved) -> Iterator[str]:
    from lu_lang.report.assembly import unfolding_report

    for so_far in unfolding_report(unsaved.compiled(), unsaved.root, sources=True):
        yield so_far.html


def telling_games(
    unsaved: Unsaved, mission: str, party: list[str] | None
) -> dict[str, tuple[int, list[int]]]:
    """The seed and the choices of each."""
    from lu_lang.api.simulation import simulate, simulated_game

    pack = unsaved.loaded().pack
    seeds = simulate(pack, mission, party, games=_GAMES_TO_PICK_FROM).telling_games
    return {
        kind: (seed, simulated_game(pack, seed, mission, party).choices)
        for kind, seed in seeds.items()
    }
