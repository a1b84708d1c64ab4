"""The table of quests by missions."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import Any

from lu_lang.analysis.chances.prospects import Prospect, QuestProspect
from lu_lang.english import quoted, runs
from lu_lang.terminal.routes import BEST_PLAY, answer_text, caveats, prospect_json
from lu_lang.wording.plain_text import columns, paragraph

_NONE = "No quest is in the deck."
ONCE_DRAWN = (
    "The quest is drawn on the earliest turn that it can be, at the best Darkness that it "
    f"then can be, in a room picked at random. {BEST_PLAY}"
)
_MISSIONS_ACROSS = 10


def quests_json(rows: Sequence[QuestProspect]) -> dict[str, Any]:
    quests = [
        {"mission": mission, "quest": quest, **prospect_json(prospect)}
        | {"drawn": prospect.drawn._asdict() if prospect.drawn else None}
        for mission, quest, prospect in rows
    ]
    return {"quests": quests, "assumes": ONCE_DRAWN}


def quest_table_text(rows: Sequence[QuestProspect]) -> str:
    if not rows:
        return _NONE
    missions = list(dict.fromkeys(row.mission for row in rows))
    lines = ["The earliest turn on which each quest can be finished:"]
    lines += _table(rows, missions, _turn_cell)
    lines += ["", "The chance of finishing it once it is drawn, in percent:"]
    lines += _table(rows, missions, _chance_cell)
    lines += ["", *(f"M{number}: {mission}" for number, mission in enumerate(missions, 1)), ""]
    lines.append("no: impossible.  ?: unknown.  <=: no later than.  -: not in this mission.")
    brackets = [c for row in rows if (c := row.prospect.chance) and not c.exact]
    if brackets:
        lines.append(f"A range is {brackets[0].sureness}. Name a quest for a closer one.")
    lines.append(_assumptions(rows))
    for mission, quest, (answer, *_) in rows:
        if answer.verdict != "possible":
            lines += ["", f"{quoted(quest)} in {quoted(mission)}: {answer_text(answer)}"]
    return "\n".join(lines)


def quest_routes_text(rows: Sequence[QuestProspect]) -> str:
    blocks = []
    for mission, _, (answer, chance, _, drawn, *_) in rows:
        blocks.append(f"{mission}\n{answer_text(answer, is_quest=True)}")
        if chance and drawn:
            blocks.append(
                f"Drawn on turn {drawn.turn} at Darkness {_best_of(drawn.darkness)}, it is "
                f"finished {chance.text} of the time ({chance.sureness})."
            )
    if any(row.prospect.drawn for row in rows):
        blocks.append(_assumptions(rows))
    return "\n\n".join(blocks) or _NONE


def _best_of(darkness: Sequence[int]) -> str:
    return runs(darkness) + " (whichever is best)" * (len(darkness) > 1)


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
        return str(answer.earliest_turn or f"<={len(answer.witness)}")
    return "no" if answer.verdict == "impossible" else "?"


def _chance_cell(prospect: Prospect) -> str:
    chance = prospect.chance
    if chance is None:
        return "?"
    if chance.exact:
        return chance.text.removesuffix("%")
    low, high = floor(chance.low * 100), ceil(chance.high * 100)
    return "<1" if high == 1 else ">99" if low == 99 else f"{low}-{high}"
