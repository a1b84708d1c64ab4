"""Verdicts and their routes, as text and as JSON."""

from typing import Any

from lu_lang.analysis.routes.explorer import Answer
from lu_lang.analysis.routes.witness import Step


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
