"""The cards in a duel that do something which its odds don't follow."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from lu_lang.analysis.attacks.stage import Duel, Staged
from lu_lang.analysis.attacks.strike import reads_health
from lu_lang.engine.rules.standing import move_of
from lu_lang.engine.state.pieces import PARTY, Piece
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.fields import effects_of, phrases
from lu_lang.rules.wear import wear_of

P = TypeVar("P", bound=Phrase)
_OPENINGS = ("a fight starts", "a round starts")
_ON_THE_WAY = ("the game starts", "the party enters a room", "the party enters a new room")
_GOVERNING = s.Branch | s.ForEach | s.Optional | s.Choice | s.Nothing
_MOVING = s.ShoveFigure | s.MoveFigure | s.SwapPlaces
_OF_THE_ROLL = s.RollModifier | s.TurnDice | s.Explode


def before_the_attack(duel: Duel, staged: Staged, parts: Sequence[Phrase]) -> tuple[str, ...]:
    """Those that would have changed something by then. `parts` bear on the attack."""
    moments = (*_OPENINGS, *["a round ends"] * (duel.round > 1))
    is_spoilt = staged.target.down or staged.attacker.down or staged.arm.source.gone

    def acts(piece: Piece, trigger: e.Trigger) -> bool:
        event = trigger.event
        if isinstance(event, e.Moment):
            is_due = event.name in moments or (event.name in _ON_THE_WAY and bool(piece.holder))
        else:
            is_due = isinstance(event, e.Deed) and event.verb == "activate"
            if is_spoilt and getattr(event, "verb", None) == "appear":
                return True
        return is_due and any(
            reads_health(parts)
            if isinstance(step, s.Deal | s.Heal)
            else _reads_distance(parts) or not isinstance(step, _MOVING)
            for step in _steps_of(trigger)
        )

    return _names(piece for piece, it in _effects(staged, e.Trigger) if acts(piece, it))


def between_attacks(staged: Staged, parts: Sequence[Phrase]) -> tuple[str, ...]:
    """Those that carry something from one attack to the next."""
    carrying = (
        piece for piece, it in _effects(staged, e.Trigger) if _carries(staged, piece, it, parts)
    )
    slowing = (piece for piece, it in _effects(staged, e.Standing) if _paces_by_health(it))
    wearing = (piece for piece in staged.table.pieces() if wear_of(piece.card))
    return _names((*carrying, *slowing, *wearing))


def _carries(staged: Staged, piece: Piece, trigger: e.Trigger, parts: Sequence[Phrase]) -> bool:
    event, verb = trigger.event, getattr(trigger.event, "verb", None)
    if isinstance(event, e.Moment):
        if event.name not in (*_OPENINGS, "a round ends"):
            return False
    elif verb == "appear" or (verb == "fall" and trigger.timing == "after"):
        return False
    in_attack = isinstance(event, e.Strike | e.Harm)

    def matters(step: s.Operation) -> bool:
        if isinstance(step, _MOVING):
            return _reads_distance(parts) or _pushes_out_of_reach(staged, step)
        if isinstance(step, s.Deal | s.Heal) and getattr(step.who, "noun", None) == "hero":
            # The target doesn't fight back, so what the dungeon does to the party is no matter.
            return staged.target.is_hero or in_attack or reads_health(parts)
        return True

    def is_counted(step: s.Operation) -> bool:
        if isinstance(step, s.Deal | s.MakeAttack):
            return in_attack and _spares_attacker(staged, piece, step.who)
        return isinstance(step, _OF_THE_ROLL) or (
            isinstance(step, s.Change) and getattr(step.quantity, "name", None) == "damage"
        )

    steps = list(filter(matters, _steps_of(trigger)))
    if steps and (trigger.limit or piece.uses or verb in ("fall", "activate")):
        return True
    return not all(map(is_counted, steps))


def _spares_attacker(staged: Staged, piece: Piece, who: f.Who) -> bool:
    if isinstance(who, f.Named):
        return who.name != staged.attacker.card.name
    if isinstance(who, f.Pronoun):
        is_own = who.word in ("self", "this") and piece.holder is staged.target
        return who.word == "target" or is_own
    if who.noun in ("ally", "enemy"):
        return (who.noun == "enemy") == (piece.holder is staged.attacker)
    return who.noun != "figure" and (who.noun == "hero") != (staged.attacker.side == PARTY)


def _pushes_out_of_reach(staged: Staged, step: s.Operation) -> bool:
    if not isinstance(step, s.ShoveFigure) or step.way == "pull":
        return False
    follows = move_of(staged.table, staged.attacker)
    return not isinstance(step.hexes, f.Number) or step.hexes.value > follows


def _paces_by_health(effect: e.Standing) -> bool:
    stats = {getattr(it.quantity, "stat", None) for it in effect.steps if isinstance(it, s.Change)}
    return not stats.isdisjoint(("actions", "reload")) and reads_health(phrases(effect))


def _reads_distance(parts: Sequence[Phrase]) -> bool:
    return any(isinstance(part, f.Distance | f.Near) for part in parts)


def _steps_of(trigger: e.Trigger) -> Iterator[s.Operation]:
    steps = (step for step in phrases(trigger.steps) if isinstance(step, s.Operation))
    return (step for step in steps if not isinstance(step, _GOVERNING))


def _effects(staged: Staged, kind: type[P]) -> Iterator[tuple[Piece, P]]:
    duellists = (staged.attacker, staged.arm.source, staged.target)
    for piece in dict.fromkeys((*staged.table.pieces(), *duellists)):
        yield from ((piece, it) for it in effects_of(piece.card) if isinstance(it, kind))


def _names(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(piece.card.name for piece in pieces))
