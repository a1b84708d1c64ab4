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
from lu_lang.model import steps as s
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.footprints import Phase, Played, Way, Write, footprint_of, footprints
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


def before_the_attack(
    stager: Stager, duel: Duel, staged: Staged, parts: Sequence[Phrase]
) -> tuple[str, ...]:
    """Those that would have changed something by then. `parts` bear on the attack."""
    moments = (*_OPENINGS, *["a round ends"] * (duel.round > 1))
    is_spoilt = staged.target.down or staged.attacker.down or staged.arm.source.gone

    def bears(steps: object, card: Declared) -> bool:
        return any(_matters(write, parts) for _, write in _writes(steps, card))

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
    moving = (it for it in cards_in(staged) if f.HasMoved in map(type, phrases(it)))
    return _names((*triggered, *hazards, *moving))


def between_attacks(staged: Staged, parts: Sequence[Phrase]) -> tuple[str, ...]:
    """Those that carry something from one attack to the next."""
    carrying = (
        piece for piece, it in _effects(staged, e.Trigger) if _carries(staged, piece, it, parts)
    )
    slowing = (piece for piece, it in _effects(staged, e.Standing) if _paces_by_health(it))
    wearing = (piece for piece in staged.table.pieces() if wear_of(piece.card))
    return _names(piece.card for piece in (*carrying, *slowing, *wearing))


def _writes(steps: object, card: Declared) -> Iterator[tuple[Played, Write]]:
    return ((step, write) for step, own in footprints(steps, card) for write in own.writes)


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

    def matters(step: Played, write: Write) -> bool:
        if write.thing == a.POSITION and _pushes_out_of_reach(staged, step):
            return True
        if write.thing == a.HEALTH and _is_by_degrees(write):
            # The target doesn't fight back, so what the dungeon does to the party is no matter.
            who = step.who if isinstance(step, s.Deal | s.Heal) else None
            is_on_party = isinstance(who, f.Group) and who.noun == "hero"
            return not is_on_party or staged.target.is_hero or in_attack or reads(parts, a.HEALTH)
        return _matters(write, parts)

    def is_counted(step: Played, write: Write) -> bool:
        """It is part of the damage of the attack that sets it off."""
        if isinstance(step, s.Deal | s.MakeAttack):
            return in_attack and _spares_attacker(staged, piece, step.who)
        return write.thing in (a.ROLL, a.DAMAGE)

    changes = [it for it in _writes(trigger.steps, piece.card) if matters(*it)]
    if changes and (trigger.limit or piece.uses or verb in ("fall", "activate")):
        return True
    return not all(is_counted(*change) for change in changes)


def _spares_attacker(staged: Staged, piece: Piece, who: f.Who) -> bool:
    if isinstance(who, f.Named):
        return who.name != staged.attacker.card.name
    if isinstance(who, f.Pronoun):
        is_own = who.word in ("self", "this") and piece.holder is staged.target
        return who.word == "target" or is_own
    if who.noun in ("ally", "enemy"):
        return (who.noun == "enemy") == (piece.holder is staged.attacker)
    return who.noun != "figure" and (who.noun == "hero") != (staged.attacker.side == PARTY)


def _pushes_out_of_reach(staged: Staged, step: Played) -> bool:
    if not isinstance(step, s.ShoveFigure) or step.way == "pull":
        return False
    follows = move_of(staged.table, staged.attacker)
    return not isinstance(step.hexes, f.Number) or step.hexes.value > follows


def _paces_by_health(effect: e.Standing) -> bool:
    pace = (Thing(Aspect.STAT, "actions"), Thing(Aspect.STAT, "reload"))
    return bool(footprint_of(effect).writes_to(*pace)) and reads(phrases(effect), a.HEALTH)


def _effects(staged: Staged, kind: type[P]) -> Iterator[tuple[Piece, P]]:
    duellists = (staged.attacker, staged.arm.source, staged.target)
    for piece in dict.fromkeys((*staged.table.pieces(), *duellists)):
        yield from ((piece, it) for it in effects_of(piece.card) if isinstance(it, kind))


def _names(cards: Iterable[Declared]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.name for card in cards))
