"""Whether a mistake in a pack may have changed the answer to a question about a mission."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from lu_lang.checks.check import Context
from lu_lang.compile.places import SETTINGS
from lu_lang.model.aspects import ASPECT_OF_KIND, Thing, presence
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.context import SUPPLIED_BY
from lu_lang.model.effects import Trigger
from lu_lang.model.fields import played_fields
from lu_lang.model.footprints import Runs, When, footprint_of
from lu_lang.model.items import Item, Quest
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Entrance, Room, Tile
from lu_lang.model.specimens import specimens, step_kinds
from lu_lang.model.spelling import spell
from lu_lang.model.values import DeckCard
from lu_lang.names import words_of
from lu_lang.rules.bearing import FIGHTING, Bearing, bearing_on, fields_beyond_fights
from lu_lang.rules.exploration import boss_traits
from lu_lang.rules.in_play import InPlay, starting_cards


def sure_of_answer(context: Context, mission: Mission, asked: Iterable[Thing]) -> bool:
    """For a question that takes fights as given, and so hangs on no mistake in one."""
    if context.whole:
        return True
    known, question = context.shared(_answers), (mission.name, frozenset(asked))
    if question not in known:
        known[question] = _is_sure(context, mission, question[1])
    return known[question]


def _answers(context: Context) -> dict[tuple[str, frozenset[Thing]], bool]:
    return {}


def _is_sure(context: Context, mission: Mission, asked: Iterable[Thing]) -> bool:
    pack, compilation = context.pack, context.compilation
    if not compilation.lost_kinds.isdisjoint((Room.keyword, Entrance.keyword, SETTINGS.kind)):
        return False
    doubted = [
        (pack.named(CARD_KINDS[key.kind])[key.name], attributes)
        for key, attributes in compilation.doubtful.items()
        if key.kind in ASPECT_OF_KIND
    ]
    # A mistake may be all that keeps a card out of play.
    outside: list[Declared] = [card for card, _ in doubted if isinstance(card, DeckCard | Entrance)]
    outside += filter(context.may_be_meant, (*pack.every(Item), *pack.statuses, *pack.creatures))
    in_play = InPlay(pack, [*starting_cards(pack, mission), *outside], boss_traits(pack, mission))
    bearing = bearing_on(asked, in_play, FIGHTING)
    texts = list(compilation.lost_text)
    for card, attributes in doubted:
        if card not in in_play:
            continue
        plain = fields_beyond_fights(card, bearing) if _has_a_part(card, bearing) else ()
        if any(spec.attribute in attributes for spec in plain):
            return False
        fields = (spec for spec in played_fields(type(card)) if spec.attribute in attributes)
        if any(spec.holds_steps or spec.ref or spec.mark(Runs) for spec in fields):
            texts += context.faulty_values(card)
    return not _may_write(" ".join(texts), bearing)


def _has_a_part(card: Declared, bearing: Bearing) -> bool:
    """A quest that does nothing but end is left to the check that asks about it."""
    if isinstance(card, Tile | Mission):
        return True
    is_read = presence(card) in bearing.things and not isinstance(card, Quest)
    return is_read or any(it.card is card and it.when is not When.FIND for it in bearing.effects)


def _may_write(text: str, bearing: Bearing) -> bool:
    """Text that couldn't be read is judged by whether it sounds like a step that bears."""
    wording = _wording(text)
    if not wording:
        return False
    names = (_wording(it.name) for it in bearing.things if it.name and it.aspect in _DECLARED)
    if any(wording >= name for name in names):
        return True
    bearing_steps, of_others = [], set[str]()
    for step, writes in _specimens():
        if any(it.aspect not in FIGHTING and bearing.hangs_on(it) for it in writes):
            bearing_steps.append(step)
        else:
            of_others |= _wording(step)
    return any(
        wording & telling
        if (telling := _wording(step) - of_others)
        else wording >= set(words_of(step)) - _FILLERS
        for step in bearing_steps
    )


_DECLARED = frozenset(ASPECT_OF_KIND.values())
_FILLERS = frozenset({"the", "target", "1", "do", "nothing"})
"""What a specimen has in place of a selector, a formula or an inner step."""


def _wording(text: str) -> set[str]:
    """Its words, and its pairs of words."""
    words = words_of(text)
    return {*words, *(" ".join(pair) for pair in pairwise(words) if _FILLERS.isdisjoint(pair))}


@cache
def _specimens() -> list[tuple[str, list[Thing]]]:
    """Each as it is written, with what it writes. A step on a card or a track is told by name."""

    def meant(thing: Thing) -> Thing:
        return thing if thing.name or thing.aspect in _DECLARED else Thing(thing.aspect)

    def legal(ways: tuple[Phrase, ...]) -> Sequence[Phrase]:
        """All of them where it is only their fillers that are wrong."""
        return [it for it in ways if not it.fault(frozenset({*SUPPLIED_BY, "pending"}))] or ways

    return [
        (spell(it), [meant(write.thing) for write in footprint_of(it).writes])
        for kind in (*step_kinds(), Trigger)
        for it in legal(specimens(kind))
    ]
