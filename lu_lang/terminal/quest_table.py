"""The table of quests by missions."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor
from typing import Any

from lu_lang.analysis.exploration.chances.chance import DrawnOn
from lu_lang.analysis.exploration.chances.prospects import Prospect, QuestProspect
from lu_lang.english import quoted
from lu_lang.numerals import percent
from lu_lang.terminal.routes import BEST_PLAY, PlaceOf, answer_text, caveats, prospect_json
from lu_lang.wording.plain_text import columns, paragraph

_NONE = "No quest is in the deck."
ONCE_DRAWN = (
    "Until the quest is drawn, the party takes exits at random and uses no cards. "
    f"Then {BEST_PLAY[0].lower()}{BEST_PLAY[1:]}"
)
_MISSIONS_ACROSS = 10


def quests_json(rows: Sequence[QuestProspect]) -> dict[str, Any]:
    quests = [
        {"mission": mission, "quest": quest, **prospect_json(prospect)}
        | {"chance_of_draw": prospect.drawn, "by_turn": [*map(_turn_json, prospect.by_turn)]}
        for mission, quest, prospect in rows
    ]
    return {"quests": quests, "assumes": ONCE_DRAWN}


def _turn_json(drawn: DrawnOn) -> dict[str, Any]:
    return {"turn": drawn.turn, "share": drawn.share, "chance": drawn.chance._asdict()}


def quest_table_text(rows: Sequence[QuestProspect], where: PlaceOf | None = None) -> str:
    if not rows:
        return _NONE
    missions = list(dict.fromkeys(row.mission for row in rows))
    lines = ["The earliest turn on which each quest can be finished:"]
    lines += _table(rows, missions, _turn_cell)
    lines += ["", "The chance of finishing it once it is drawn, in percent:"]
    lines += _table(rows, missions, _chance_cell)
    lines += ["", *(f"M{number}: {mission}" for number, mission in enumerate(missions, 1)), ""]
    lines.append("no: impossible.  ?: unknown.  <=: no later than.  -: not in this mission.")
    brackets = [c for row in rows if (c := row.prospect.chance) and c.confidence < 1]
    if brackets:
        lines.append(
            f"A range is {brackets[0].sureness}. For a closer one, name a quest or add --thorough."
        )
    lines.append(_assumptions(rows))
    for mission, quest, (answer, *_) in rows:
        if answer.verdict != "possible":
            lines += [
                "",
                f"{quoted(quest)} in {quoted(mission)}: {answer_text(answer, where=where)}",
            ]
    return "\n".join(lines)


def quest_routes_text(rows: Sequence[QuestProspect], where: PlaceOf | None = None) -> str:
    blocks = []
    has_chance = [
        row for row in rows if row.prospect.answer.verdict != "impossible" and row.prospect.chance
    ]
    for row in rows:
        blocks.append(f"{row.mission}\n{answer_text(row.prospect.answer, True, where)}")
        blocks += _chance_blocks(row.prospect) if row in has_chance else []
    blocks += [_assumptions(has_chance)] if has_chance else []
    return "\n\n".join(blocks) or _NONE


def _chance_blocks(prospect: Prospect) -> Iterator[str]:
    chance, drawn = prospect.chance, prospect.drawn
    assert chance
    if drawn == 0:
        ever = "never draws it" if chance.exact else "draws it too seldom to sample, if ever"
        yield f"A party that takes exits at random {ever}."
        return
    about = "about " * (chance.confidence < 1)
    often = "" if drawn is None else f"It is drawn in {about}{percent(drawn)} of games. "
    yield paragraph(
        f"{often}Once drawn, it is finished {chance.text} of the time ({chance.sureness})."
    )
    if len(prospect.by_turn) > 1:
        body = ([str(it.turn), percent(it.share), it.chance.text] for it in prospect.by_turn)
        yield "\n".join(columns([["Drawn on turn", "Of draws", "Finished"], *body]))


def _assumptions(rows: Sequence[QuestProspect]) -> str:
    return paragraph(ONCE_DRAWN, *caveats([row.prospect for row in rows]))


def _table(
    rows: Sequence[QuestProspect], missions: list[str], cell: Callable[[Prospect], str]
) -> list[str]:
    cells = {(mission, quest): cell(prospect) for mission, quest, prospect in rows}
    quests = sorted({row.quest for row in rows})
    lines = []
    for first in range(0, len(missions), _MISSIONS_ACROSS):
        some = missions[first : first + _MISSIONS_ACROSS]
        head = ["Quest", *(f"M{number}" for number, _ in enumerate(some, first + 1))]
        body = ([quest, *(cells.get((m, quest), "-") for m in some)] for quest in quests)
        lines += ["", *columns([head, *body], left=[0])]
    return lines


def _turn_cell(prospect: Prospect) -> str:
    answer = prospect.answer
    if answer.verdict == "possible":
        return f"{'<=' * (answer.earliest_turn is None)}{len(answer.witness)}"
    return "no" if answer.verdict == "impossible" else "?"


def _chance_cell(prospect: Prospect) -> str:
    chance = prospect.chance
    if chance is None:
        return "?"
    if chance.low == chance.high:
        return chance.text.removesuffix("%")
    low, high = floor(chance.low * 100), ceil(chance.high * 100)
    return "<1" if high == 1 else ">99" if low == 99 else f"{low}-{high}"
