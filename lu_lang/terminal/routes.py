"""Verdicts and their routes, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from lu_lang.analysis.chances.prospects import Prospect
from lu_lang.analysis.routes.explorer import Answer
from lu_lang.analysis.routes.witness import Step
from lu_lang.english import listed, quoted
from lu_lang.numerals import division_notes
from lu_lang.wording.plain_text import paragraph

BEST_PLAY = (
    "The party picks the best exits, knows which tiles are gone, survives its fights, never goes "
    "back and uses no card effects."
)


def prospect_json(prospect: Prospect) -> dict[str, Any]:
    return answer_json(prospect.answer) | {
        "chance": prospect.chance._asdict() if prospect.chance else None,
        "left_out": list(prospect.left_out),
        "boss_rolls": prospect.boss_rolls,
        "doubtful_divisors": list(prospect.doubtful_divisors),
    }


def prospect_text(prospect: Prospect) -> str:
    text = "\n\n".join([answer_text(prospect.answer), *division_notes(prospect.doubtful_divisors)])
    if prospect.chance is None or prospect.answer.verdict == "impossible":
        return text
    chance = f"Chance: {prospect.chance.text} ({prospect.chance.sureness})."
    return f"{text}\n\n{chance}\n{paragraph(BEST_PLAY, *caveats([prospect]))}"


def caveats(prospects: Sequence[Prospect]) -> Iterator[str]:
    cards = dict.fromkeys(card for prospect in prospects for card in prospect.left_out)
    if cards:
        names = listed(map(quoted, cards), most=6)
        yield f"This leaves out the effects of {names}, which it can't refuse."
    if not all(prospect.boss_rolls for prospect in prospects):
        yield "Where a mission has no boss with an `appears` yet, no roll stops the party."
    stuck = [it for it in prospects if it.answer.witness and it.chance and not it.chance.high]
    if stuck:
        another = ", or to be drawn in another room" * any(it.drawn for it in stuck)
        yield f"What is possible with a chance of 0 needs going back{another}."


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "verdict": answer.verdict,
        "earliest_turn": answer.earliest_turn,
        "reason": answer.reason,
        "witness": [
            {"exit": step.exit, "room": step.room, "darkness": step.darkness}
            | ({"again": True} if step.again else {})
            for step in answer.witness
        ],
    }


def answer_text(answer: Answer, is_quest: bool = False) -> str:
    lines = [f"{answer.verdict.capitalize()}. {answer.reason}"]
    if answer.witness:
        width = max(len(step.room) for step in answer.witness)
        lines += ["", f"  Turn  {'Way':<13}  {'Room':<{width}}  Darkness"]
        for turn, step in enumerate(answer.witness, 1):
            note = stage_text(step, turn == len(answer.witness)) if is_quest else ""
            line = f"  {turn:>4}  {way_text(step):<13}  {step.room:<{width}}  {step.darkness:>8}"
            lines.append(f"{line}  {note}".rstrip())
    return "\n".join(lines)


def way_text(step: Step) -> str:
    if step.exit == "back":
        return "go back"
    return f"exit {step.exit:+}".replace("+0", "0") + " again" * step.again


def stage_text(step: Step, last: bool) -> str:
    """What a step does for a quest."""
    if step.meets is None:
        return ""
    if step.meets == 0:
        return "draw the quest"
    return "finish it" if last else f"meet stage {step.meets}"
