"""Verdicts and their routes, as text and as JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.witnesses.routes import Placing, Step
from lu_lang.checks.exploring import place_of
from lu_lang.compile.packs import Compilation
from lu_lang.english import listed, quoted
from lu_lang.numerals import division_notes
from lu_lang.rules.card_effects import CardEffect
from lu_lang.wording.plain_text import paragraph

BEST_PLAY = (
    "The suggested party picks the best exits, makes the best use of its cards, knows which tiles "
    "are gone, survives and never goes back."
)
PlaceOf = Callable[[CardEffect], str]


def places_in(compilation: Compilation) -> PlaceOf:
    def where(effect: CardEffect) -> str:
        span = place_of(compilation.places, effect)
        return f"{span.source.path}:{span.line}"

    return where


def prospect_json(prospect: Prospect) -> dict[str, Any]:
    return answer_json(prospect.answer) | {
        "chance": prospect.chance._asdict() if prospect.chance else None,
        "spanned": list(prospect.spanned),
        "boss_rolls": prospect.boss_rolls,
        "doubtful_divisors": list(prospect.doubtful_divisors),
    }


def prospect_text(prospect: Prospect, where: PlaceOf | None = None) -> str:
    verdict = answer_text(prospect.answer, where=where)
    text = "\n\n".join([verdict, *division_notes(prospect.doubtful_divisors)])
    if prospect.chance is None or prospect.answer.verdict == "impossible":
        return text
    chance = f"Chance: {prospect.chance.text} ({prospect.chance.sureness})."
    return f"{text}\n\n{chance}\n{paragraph(BEST_PLAY, *caveats([prospect]))}"


def caveats(prospects: Sequence[Prospect]) -> Iterator[str]:
    if cards := _names(card for it in prospects for card in it.spanned):
        yield f"The range spans all that {cards} may or may not do."
    if not all(prospect.boss_rolls for prospect in prospects):
        yield "Where a mission has no boss that comes by a roll, no roll stops the party."
    if any(
        it.answer.verdict == "possible" and it.chance and not it.chance.high for it in prospects
    ):
        yield (
            "What is possible with a chance of 0 needs going back, another party or, for a quest, "
            "a card used before it is drawn."
        )


def _names(cards: Iterable[str]) -> str:
    names = dict.fromkeys(cards)
    return listed(map(quoted, names), most=6) if names else ""


def answer_json(answer: Answer) -> dict[str, Any]:
    return {
        "verdict": answer.verdict,
        "earliest_turn": answer.earliest_turn,
        "reason": answer.reason,
        "witness": [*map(_step_json, answer.witness)],
        "party": list(answer.party),
        "uses_at_start": list(answer.opening),
        "gear_at_start": [it._asdict() for it in answer.opening_gear],
        "blamed": [{"kind": it.card.keyword, "name": it.card.name} for it in answer.blamed],
    }


def _step_json(step: Step) -> dict[str, Any]:
    more = {"again": step.again, "draws": list(step.draws), "uses": list(step.uses)}
    more |= {"gear": [it._asdict() for it in step.gear]}
    return (
        {"exit": step.exit, "room": step.room, "darkness": step.darkness}
        | {key: value for key, value in more.items() if value}
        | ({} if step.marker is None else {"turn": step.marker})
    )


def answer_text(answer: Answer, is_quest: bool = False, where: PlaceOf | None = None) -> str:
    lines = [f"{answer.verdict.capitalize()}. {answer.reason}"]
    if where:
        lines += [f"  {where(it)}: {quoted(it.card.name)}" for it in answer.blamed]
    lines += [paragraph(start)] if (start := start_text(answer)) else []
    if answer.witness:
        width = max(len("Room"), *(len(step.room) for step in answer.witness))
        lines += ["", f"  Turn  {'Way':<13}  {'Room':<{width}}  Darkness"]
        for turn, step in enumerate(answer.witness, 1):
            note = notes_text(step, turn == len(answer.witness), is_quest)
            line = f"  {turn:>4}  {way_text(step):<13}  {step.room:<{width}}  {step.darkness:>8}"
            lines.append(f"{line}  {note}".rstrip())
    return "\n".join(lines)


def way_text(step: Step) -> str:
    if step.exit == "back":
        return "go back"
    return f"exit {step.exit:+}".replace("+0", "0") + " again" * step.again


def notes_text(step: Step, last: bool, is_quest: bool) -> str:
    """What else happens on a step, in order."""
    notes = [] if step.marker is None else [f"the turn marker is at {step.marker}"]
    notes += [f"draw {listed(map(quoted, step.draws))}"] if step.draws else []
    notes += map(_placing_text, step.gear)
    notes += [f"use {listed(map(quoted, step.uses))}"] if step.uses else []
    stage = stage_text(step, last) if is_quest else ""
    return ", ".join(filter(None, [*notes, stage] if last else [stage, *notes]))


def start_text(answer: Answer) -> str:
    """What a route needs before its first move."""
    needs = [f"The party is {listed(map(quoted, answer.party))}."] if answer.party else []
    if answer.opening_gear:
        needs.append(f"At the start, {listed(map(_placing_text, answer.opening_gear))}.")
    if answer.opening:
        needs.append(
            f"Before its first move, the party uses {listed(map(quoted, answer.opening))}."
        )
    return " ".join(needs)


def _placing_text(placing: Placing) -> str:
    way = "give {} to {}" if placing.verb == "give" else "put {} on {}"
    return way.format(quoted(placing.item), quoted(placing.to))


def stage_text(step: Step, last: bool) -> str:
    """What a step does for a quest."""
    if step.meets is None:
        return ""
    if step.meets == 0:
        return "draw the quest"
    return "finish it" if last else f"meet stage {step.meets}"
