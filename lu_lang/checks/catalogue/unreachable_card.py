from collections.abc import Iterator
from functools import partial

from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.goals import Drawing
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import brought_by_steps, explorer_of, sure_of_routes
from lu_lang.checks.remembering import of_routes
from lu_lang.compile.places import key_of
from lu_lang.english import quoted
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard
from lu_lang.rules.exploration import starts_in_deck


def find(context: Context) -> Iterator[Finding]:
    missions = context.pack.missions
    if not missions or not all(sure_of_routes(context, mission) for mission in missions):
        return
    draws = _Draws(context)
    brought_in = context.shared(brought_by_steps)
    for card in context.pack.every(DeckCard):
        placed = isinstance(card, Room) or getattr(card, "darkness", True) is not None
        if (
            not placed
            or not card.copies
            or card.name in brought_in
            or (isinstance(card, Room) and card.name in context.pack.named_rooms)
            or not context.sure(card, "darkness", "copies", "set_aside", "traits")
        ):
            continue
        message = f"No mission can ever draw the {key_of(card)}."
        if not any(starts_in_deck(context.pack, mission, card) for mission in missions):
            if not (card.set_aside and key_of(card) in context.places.used):
                hint = "It is in no mission's deck: see `set aside`, `adds` and `leaves out`."
                yield Finding(message, context.places.of(card), (hint,))
        elif isinstance(card, Encounter | Item | Quest) and (
            why := of_routes(context, (_Draws, key_of(card)), partial(draws.why_never, card))
        ):
            yield Finding(message, context.places.of(card, "darkness"), (why,))


class _Draws:
    def __init__(self, context: Context) -> None:
        self._pack, self._missions = context.pack, context.pack.missions
        self._explorer = context.shared(explorer_of)
        self._proved: dict[str, set[int]] = {mission.name: set() for mission in self._missions}
        """The Darkness at which some game has drawn a card."""
        self._answers: dict[object, Answer] = {}

    def why_never(self, card: Encounter | Item | Quest) -> str | None:
        first = None
        for mission in self._missions:
            if starts_in_deck(self._pack, mission, card):
                assert card.darkness
                if not self._proved[mission.name].isdisjoint(card.darkness.numbers()):
                    return None
                answer = self._answer(mission, card)
                if answer.verdict != "impossible":
                    return None
                first = first or (mission, answer)
        return first and f"In {quoted(first[0].name)}: {first[1].reason}"

    def _answer(self, mission: Mission, card: Encounter | Item | Quest) -> Answer:
        alike = (mission.name, card.darkness, getattr(card, "traits", ()))
        if alike not in self._answers:
            own = self._explorer.playable.named(type(card))[card.name]
            answer = self._explorer.answer(mission, Drawing(own))
            self._proved[mission.name].update([answer.spot.darkness] if answer.spot else [])
            self._answers[alike] = answer
        return self._answers[alike]


CHECK = Check(
    code="unreachable-card",
    severity="warning",
    summary="No mission can ever draw the card.",
    explanation=(
        "The check tries real routes through the finite deck, so it allows for the boss, the "
        "last turn and tiles that run out."
    ),
    bad="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 3
}
mission "Descent"
treasure "Crown" { darkness: 15..20 }
""",
    mended="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 8
}
mission "Descent"
treasure "Crown" { darkness: 15..20 }
""",
    find=find,
)
