"""The table of quests by missions."""

from collections.abc import Sequence

from lu_lang.analysis.routes.explorer import Answer
from lu_lang.english import quoted
from lu_lang.render.routes import answer_text

Row = tuple[str, str, Answer]
"""A mission, a quest and the verdict."""

_NONE = "No quest is in the deck."


def quest_table_text(rows: Sequence[Row]) -> str:
    if not rows:
        return _NONE
    missions = list(dict.fromkeys(mission for mission, _, _ in rows))
    cells = {(mission, quest): _cell(answer) for mission, quest, answer in rows}
    names = sorted({quest for _, quest, _ in rows})
    width = max(map(len, [*names, "Quest"]))
    numbers = "".join(f"{f'M{number}':>6}" for number in range(1, len(missions) + 1))
    lines = [f"{'Quest':<{width}}{numbers}"]
    for quest in names:
        lines.append(
            f"{quest:<{width}}" + "".join(f"{cells.get((m, quest), '-'):>6}" for m in missions)
        )
    lines += ["", *(f"M{number}: {mission}" for number, mission in enumerate(missions, 1)), ""]
    lines.append("A number is the earliest turn on which the quest can be finished.")
    lines.append("no: impossible.  ?: unknown.  <=: no later than.  -: not in this mission.")
    for mission, quest, answer in rows:
        if answer.verdict != "possible":
            lines += ["", f"{quoted(quest)} in {quoted(mission)}: {answer_text(answer)}"]
    return "\n".join(lines)


def quest_routes_text(rows: Sequence[Row]) -> str:
    blocks = (f"{mission}\n{answer_text(answer, is_quest=True)}" for mission, _, answer in rows)
    return "\n\n".join(blocks) or _NONE


def _cell(answer: Answer) -> str:
    if answer.verdict == "possible":
        return str(answer.earliest_turn or f"<={len(answer.witness)}")
    return "no" if answer.verdict == "impossible" else "?"
