"""Whether a mistake in a pack may have changed the answer to a question about a mission."""

from collections.abc import Iterable, Iterator, Sequence

from lu_lang.checks.check import Context
from lu_lang.compile.places import SETTINGS
from lu_lang.model.aspects import ASPECT_OF_KIND, Thing, presence
from lu_lang.model.base import Declared
from lu_lang.model.effects import Trigger
from lu_lang.model.fields import played_fields
from lu_lang.model.footprints import Runs, footprint_of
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
    pack, compilation = context.pack, context.compilation
    if not compilation.lost_kinds.isdisjoint((Room.keyword, Entrance.keyword, SETTINGS.kind)):
        return False
    doubted = [
        (pack.named(CARD_KINDS[key.kind])[key.name], attributes)
        for key, attributes in compilation.doubtful.items()
        if key.kind in ASPECT_OF_KIND
    ]
    # A mistake may be all that keeps a card out of its deck.
    outside = [card for card, _ in doubted if isinstance(card, DeckCard | Entrance)]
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
    return (
        isinstance(card, Tile | Mission)
        or presence(card) in bearing.things
        or any(card is other for other in bearing.cards)
    )


def _may_write(text: str, bearing: Bearing) -> bool:
    """Text that couldn't be read is judged by the words that only a bearing step would have."""
    words = set(words_of(text))
    if not words:
        return False
    bearing_ways, other_words = [], set[str]()
    for way, writes in _ways_to_write():
        if any(it.aspect not in FIGHTING and bearing.hangs_on(it) for it in writes):
            bearing_ways.append(way)
        else:
            other_words |= way
    named = (set(words_of(it.name)) for it in bearing.things if it.name and it.aspect in _DECLARED)
    return any(words >= name for name in named) or any(
        words & (way - other_words) if way - other_words else words >= way - _SPECIMEN_WORDS
        for way in bearing_ways
    )


_DECLARED = frozenset(ASPECT_OF_KIND.values())
_SPECIMEN_WORDS = frozenset({"the", "target", "1", "do", "nothing"})


def _ways_to_write() -> Iterator[tuple[set[str], Sequence[Thing]]]:
    """The words of each, and what it writes. One that needs a name is told by that name."""
    for kind in (*step_kinds(), Trigger):
        for specimen in specimens(kind):
            writes = [write.thing for write in footprint_of(specimen).writes]
            unnamed = [
                it if it.name or it.aspect in _DECLARED else Thing(it.aspect) for it in writes
            ]
            yield set(words_of(spell(specimen))), unnamed
