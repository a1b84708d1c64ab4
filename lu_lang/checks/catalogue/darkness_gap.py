from collections.abc import Iterator, Sequence

from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.survey import gaps_in
from lu_lang.analysis.exploration.witnesses.routes import Witness
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, sure_of_routes
from lu_lang.checks.remembering import about_routes
from lu_lang.diagnostics import Label
from lu_lang.english import quoted, runs
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Tile
from lu_lang.model.values import Range
from lu_lang.rules.exploration import is_among, starts_in_deck

Card = Encounter | Item | Quest


@about_routes
def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    decks: dict[tuple[type[Card], ...], Sequence[Card]] = {
        (Encounter,): pack.encounters,
        (Item, Quest): [*pack.every(Item), *pack.quests],
    }
    for kinds, cards in decks.items():
        if all(
            context.sure_of(kind, "darkness", "traits", "copies", "set_aside") for kind in kinds
        ):
            gaps: dict[int, tuple[Mission, Witness]] = {}
            samples = _samples(cards, pack.missions)
            for mission in pack.missions:
                if sure_of_routes(context, mission):
                    _add_gaps(
                        context,
                        mission,
                        [c for c in samples if starts_in_deck(context.pack, mission, c)],
                        gaps,
                    )
            if gaps:
                yield _finding(context, samples, gaps)


def _samples(cards: Sequence[Card], missions: Sequence[Mission]) -> list[Card]:
    """One of each group of cards that are drawn in just the same places."""
    singled_out = {it for mission in missions for it in (*mission.adds, *mission.leaves_out)}
    samples: dict[object, Card] = {}
    for card in cards if missions else ():
        if card.darkness and card.copies:
            own = is_among(card, singled_out) and card.name
            alike = (
                card.darkness.low,
                card.darkness.high,
                getattr(card, "traits", ()),
                card.set_aside,
                own,
            )
            samples.setdefault(alike, card)
    return list(samples.values())


def _add_gaps(
    context: Context, mission: Mission, deck: list[Card], gaps: dict[int, tuple[Mission, Witness]]
) -> None:
    found = gaps_in(context.shared(explorer_of), mission, deck, known=mask_of(gaps))
    gaps |= {darkness: (mission, witness) for darkness, witness in found.items()}


def _finding(
    context: Context, cards: list[Card], gaps: dict[int, tuple[Mission, Witness]]
) -> Finding:
    darkness = min(gaps)
    mission, witness = gaps[darkness]

    def distance(card: Card) -> int:
        reach = card.darkness or Range(low=0, high=0)
        return max(reach.low - darkness, darkness - reach.high)

    nearest = min(
        (card for card in cards if starts_in_deck(context.pack, mission, card)), key=distance
    )
    room = context.pack.named(Tile)[witness[-1].room]
    example = (
        f"In {quoted(mission.name)}, this room can be entered at Darkness {darkness} on "
        f"turn {len(witness)}."
    )
    return Finding(
        f"The {nearest.deck} deck can have no card to give at Darkness {runs(gaps)}.",
        context.places.of(nearest, "darkness"),
        ("Widen a range, such as this nearest one, or add a card for that Darkness.",),
        (Label(context.places.of(room), example),),
    )


CHECK = Check(
    code="darkness-gap",
    severity="warning",
    summary="The party can reach a room for which a deck has no card.",
    explanation=(
        "A card is drawn by turning cards over until one's range holds the Darkness. Where none "
        "does, the room is empty. A trait shared with the room widens an encounter's range, and "
        "that is allowed for."
    ),
    bad="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 3
}
mission "Descent"
treasure "Candle" { darkness: 1..4 }
""",
    mended="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 3
}
mission "Descent"
treasure "Candle" { darkness: 1..6 }
""",
    find=find,
)
