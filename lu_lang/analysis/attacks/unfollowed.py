"""The cards in a duel that change something which its odds hang on, at a moment that they skip."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from lu_lang.analysis.attacks.stage import Duel, Staged, Stager
from lu_lang.analysis.attacks.strike import cards_in, reads
from lu_lang.engine.rules.standing import move_of
from lu_lang.engine.state.pieces import PARTY, Piece
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.footprints import Phase, Way, Write, footprint_of
from lu_lang.rules.wear import wear_of

P = TypeVar("P", bound=Phrase)
_OPENINGS = ("a fight starts", "a round starts")
_ONLY_IF_READ = frozenset(
    {
        *(Aspect.HEALTH, Aspect.POSITION, Aspect.DARKNESS, Aspect.TURN, Aspect.BOSS_ROLL),
        *(Aspect.DECK, Aspect.RANGES, Aspect.FORESIGHT),
    }
)
"""The rules of one attack don't look at these. A change to anything else is taken to matter."""
_BLOWS = ((a.HEALTH, Way.LOWER), (a.ATTACK, Way.RAISE))


def before_the_attack(
    stager: Stager, duel: Duel, staged: Staged, parts: Sequence[Phrase]
) -> tuple[str, ...]:
    """Those that would have changed something by then. `parts` bear on the attack."""
    moments = (*_OPENINGS, *["a round ends"] * (duel.round > 1))
    is_spoilt = staged.target.down or staged.attacker.down or staged.arm.source.gone

    def bears(steps: object, card: Declared) -> bool:
        return any(_matters(write, parts) for write in footprint_of(steps, card).writes)

    def acts(piece: Piece, trigger: e.Trigger) -> bool:
        event = trigger.event
        if isinstance(event, e.Moment):
            on_the_way = event.phase in (Phase.START, Phase.ENTERING) and bool(piece.holder)
            return (event.name in moments or on_the_way) and bears(trigger.steps, piece.card)
        if is_spoilt and event.verb == "appear":
            return True
        return event.verb == "activate" and bears(trigger.steps, piece.card)

    triggered = (piece.card for piece, it in _effects(staged, e.Trigger) if acts(piece, it))
    hazards = (it.card for it in stager.hazards(duel) if bears(it.skipped, it.card))
    # A duel is fought standing still.
    moving = (it for it in cards_in(staged) if _asks_who_has_moved(it))
    return _names((*triggered, *hazards, *moving))


def between_attacks(staged: Staged, parts: Sequence[Phrase]) -> tuple[str, ...]:
    """Those that carry something from one attack to the next."""
    carrying = (
        piece for piece, it in _effects(staged, e.Trigger) if _carries(staged, piece, it, parts)
    )
    slowing = (piece for piece, it in _effects(staged, e.Standing) if _paces_by_health(it))
    wearing = (piece for piece in staged.table.pieces() if wear_of(piece.card))
    return _names(piece.card for piece in (*carrying, *slowing, *wearing))


def _asks_who_has_moved(card: Declared) -> bool:
    terms = (it for it in phrases(card) if isinstance(it, f.Formula))
    return any(a.HAS_MOVED in term.footprint(card).reads for term in terms)


def _matters(write: Write, parts: Sequence[Phrase]) -> bool:
    fells = write.thing == a.HEALTH and not _is_by_degrees(write)
    return fells or write.thing.aspect not in _ONLY_IF_READ or reads(parts, write.thing)


def _is_by_degrees(write: Write) -> bool:
    return write.way in (Way.RAISE, Way.LOWER) and write.amount is not None


def _carries(staged: Staged, piece: Piece, trigger: e.Trigger, parts: Sequence[Phrase]) -> bool:
    event, verb = trigger.event, trigger.event.verb
    if isinstance(event, e.Moment):
        if event.name not in (*_OPENINGS, "a round ends"):
            return False
    elif verb == "appear" or (verb == "fall" and trigger.timing == "after"):
        return False
    in_attack = isinstance(event, e.Strike | e.Harm)

    def matters(write: Write) -> bool:
        if write.thing == a.POSITION and _may_part_them(staged, write):
            return True
        if write.thing == a.HEALTH and _is_by_degrees(write):
            # The target doesn't fight back, so what the dungeon does to the party is no matter.
            is_on_party = isinstance(write.on, f.Group) and write.on.noun == "hero"
            return not is_on_party or staged.target.is_hero or in_attack or reads(parts, a.HEALTH)
        return _matters(write, parts)

    def is_counted(write: Write) -> bool:
        """It is part of the damage of the attack that sets it off."""
        if (write.thing, write.way) in _BLOWS:
            return in_attack and _spares_attacker(staged, piece, write.on)
        return write.thing in (a.ROLL, a.DAMAGE)

    changes = [*filter(matters, footprint_of(trigger.steps, piece.card).writes)]
    if changes and (trigger.limit or piece.uses or verb in ("fall", "activate")):
        return True
    return not all(map(is_counted, changes))


def _spares_attacker(staged: Staged, piece: Piece, who: Phrase | None) -> bool:
    if isinstance(who, f.Named):
        return who.name != staged.attacker.card.name
    if isinstance(who, f.Pronoun):
        is_own = who.word in ("self", "this") and piece.holder is staged.target
        return who.word == "target" or is_own
    if not isinstance(who, f.Group):
        return False
    if who.noun in ("ally", "enemy"):
        return (who.noun == "enemy") == (piece.holder is staged.attacker)
    return who.noun != "figure" and (who.noun == "hero") != (staged.attacker.side == PARTY)


def _may_part_them(staged: Staged, write: Write) -> bool:
    """By more than the attacker's next move makes up. With no amount, it is a figure's move."""
    if write.way is not Way.RAISE:
        return write.way not in (Way.LOWER, Way.PREVENT)
    follows = move_of(staged.table, staged.attacker)
    if write.amount is None:
        return move_of(staged.table, staged.target) > follows
    return not isinstance(write.amount, f.Number) or write.amount.value > follows


def _paces_by_health(effect: e.Standing) -> bool:
    pace = (Thing(Aspect.STAT, "actions"), Thing(Aspect.STAT, "reload"))
    return bool(footprint_of(effect).writes_to(*pace)) and reads(phrases(effect), a.HEALTH)


def _effects(staged: Staged, kind: type[P]) -> Iterator[tuple[Piece, P]]:
    duellists = (staged.attacker, staged.arm.source, staged.target)
    for piece in dict.fromkeys((*staged.table.pieces(), *duellists)):
        yield from ((piece, it) for it in effects_of(piece.card) if isinstance(it, kind))


def _names(cards: Iterable[Declared]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))
