"""An attacker and its target, alone on the engine's table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from lu_lang.diagnostics import UsageError
from lu_lang.engine.rulebook import Rulebook, Unfinished
from lu_lang.engine.rules.gear import attach, hand_over, new_item, take_up
from lu_lang.engine.rules.presence import appear, place_figure
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.rules.turns import spring_hazard
from lu_lang.engine.scenarios.staging import FixedChoices, stand_apart
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure, Piece
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.english import quoted
from lu_lang.model import figures
from lu_lang.model import formulas as f
from lu_lang.model.aspects import ANY_HERO, ANY_STATUS, CHOICE, FIGHT, Aspect
from lu_lang.model.base import Declared, construct
from lu_lang.model.effects import Trigger
from lu_lang.model.exits import plain_exit
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Creature, Hero, Monster
from lu_lang.model.footprints import Phase, footprint_of
from lu_lang.model.items import Armour, Item, Weapon
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Entrance, Room
from lu_lang.model.steps import GiveStatus, Step
from lu_lang.model.vocabulary import Trait
from lu_lang.rules.builds import GearPart, misfit
from lu_lang.rules.exploration import start_darkness
from lu_lang.rules.gear import can_use
from lu_lang.rules.made_formulas import number

D = TypeVar("D", bound=Declared)


@dataclass(frozen=True)
class Duel:
    attack: Weapon | figures.FigureCard | f.Formula
    parts: tuple[GearPart, ...] = ()
    deals: str | None = None
    """The damage type of a bare formula."""
    wielder: Hero | None = None
    """Who holds the weapon. By default, someone with every skill and no effects."""
    target: figures.FigureCard | None = None
    """By default, someone with no traits and no effects."""
    gear: tuple[Item, ...] = ()
    """What the target wears and holds. A hero with no other armour wears its own."""
    mission: Mission | None = None
    darkness: int | None = None
    turn: int = 1
    round: int = 1
    traits: frozenset[str] = frozenset()
    room: Room | None = None
    """A tile whose effects hold."""
    heroes: int = 1
    health: int | None = None
    """What the target has left, if it isn't unhurt."""

    def darkness_in(self, mission: Mission) -> int:
        return start_darkness(mission) if self.darkness is None else self.darkness


class Staged(NamedTuple):
    table: Table
    attacker: Figure
    arm: Arm
    target: Figure


class Hazard(NamedTuple):
    """A room's, a trait's or a rule's: the steps that are taken before a duel, and the rest."""

    card: Declared
    lasting: Room | Trait
    """The card with only the steps that leave something on the party or the room."""
    skipped: tuple[Step, ...]


class Stager:
    """Stages the duels of one pack. It keeps the stand-ins, so that each is compiled once."""

    def __init__(self, pack: Pack, book: Rulebook | None = None) -> None:
        self.pack = pack
        self.book = book or Rulebook(pack)
        self._stand_ins: dict[tuple[object, ...], tuple[Declared, Declared]] = {}
        self._hazards: dict[int, Hazard] = {}

    def vet(self, duel: Duel) -> None:
        """Raises `UsageError` or `Unfinished` for a duel that can't be fought."""
        attack = duel.attack
        if isinstance(attack, Weapon):
            if wrong := misfit(attack, duel.parts):
                raise UsageError(f"That build isn't legal. {wrong.reason}")
            for item in (attack, *duel.parts):
                if duel.wielder and not can_use(duel.wielder, item):
                    raise UsageError(f"{quoted(duel.wielder.name)} can't use {quoted(item.name)}.")
        elif duel.parts or duel.wielder:
            raise UsageError("Only a weapon takes attachments, or is held by a hero.")
        if isinstance(attack, Hero) and attack.attack is None:
            message = f"{quoted(attack.name)} has no attack of its own."
            raise UsageError(message, "Name a weapon, and say that this hero holds it.")
        if isinstance(attack, Weapon | Monster) and attack.attack is None:
            raise Unfinished([attack])
        if isinstance(attack, f.Formula) and attack.gives == "truth" and (duel.target or duel.gear):
            raise UsageError(
                "This is true or false, so it deals no damage.", "Leave out the target."
            )
        if duel.deals and not isinstance(attack, f.Formula):
            raise UsageError(f"{quoted(attack.name)} has a damage type of its own.")
        armours = [item for item in self._gear(duel) if isinstance(item, Armour)]
        linings = [item for item in duel.gear if item.keyword == "attachment"]
        if len(armours) > 1:
            raise UsageError("A figure wears one armour at a time.")
        if linings and not armours:
            raise UsageError(f"{quoted(linings[0].name)} works only on an armour. Name one too.")
        if linings and (wrong := misfit(armours[0], cast(list[GearPart], linings))):
            raise UsageError(f"That armour isn't legal. {wrong.reason}")

    def stage(self, duel: Duel, chance: Chance, watcher: Watcher) -> Staged:
        attacker_card, target_card = self._figures(duel)
        mission = duel.mission or self.book.plain_mission
        party = [_SOMEONE] * duel.heroes
        decks: dict[str, list[Any]] = {"room": [], "encounter": [], "treasure": []}
        setup = Setup(self.book, mission, party, cast(Entrance, duel.room or _SOMEWHERE), decks)
        table = Table(setup, FixedChoices(), chance, watcher)
        table.turn = duel.turn
        table.room.darkness = duel.darkness_in(mission)
        table.room.labels = duel.traits
        # The room's hazard meets the heroes before any monster is there.
        attacker = target = None
        if isinstance(attacker_card, Hero):
            attacker, source = self._place_attacker(table, attacker_card, duel)
        if isinstance(target_card, Hero):
            target = self._place_target(table, target_card, duel)
        self._enter(table, duel)
        if attacker is None:
            attacker, source = self._place_attacker(table, attacker_card, duel)
        target = target or self._place_target(table, target_card, duel)
        table.round = duel.round
        stand_apart(table, attacker, target, 1)
        with suppress(GameOver):
            for figure in (attacker, target):
                appear(table, figure)
        target.health = duel.health or full_health(table, target)
        return Staged(table, attacker, attacker.profile.arm_of(source), target)

    def _place(self, table: Table, card: figures.FigureCard) -> Figure:
        """Two of a kind fight too, as a controlled figure does."""
        side = PARTY if isinstance(card, Hero) else MONSTERS
        figure = place_figure(table, self.book.script(card), side)
        assert figure
        return figure

    def _place_target(self, table: Table, card: figures.FigureCard, duel: Duel) -> Figure:
        target = self._place(table, card)
        for item in self._gear(duel):
            take_up(table, target, new_item(table, self._for_anyone(item)))
        return target

    def _place_attacker(
        self, table: Table, card: figures.FigureCard, duel: Duel
    ) -> tuple[Figure, Piece]:
        """With what it attacks with."""
        attacker = self._place(table, card)
        if not isinstance(duel.attack, Weapon):
            return attacker, attacker
        weapon = new_item(table, self._for_anyone(duel.attack))
        hand_over(table, weapon, attacker)
        for part_card in duel.parts:
            part = new_item(table, self._for_anyone(part_card, attached=True))
            hand_over(table, part, attacker)
            attach(table, part, weapon)
        return attacker, weapon

    def hazards(self, duel: Duel) -> list[Hazard]:
        """In the order of play."""
        traits = self.pack.named(Trait)
        cards = [*(traits[it] for it in sorted(duel.traits) if it in traits), duel.room]
        rules: list[Mission | Rule] = [duel.mission] if duel.mission else []
        openings = map(self._opening, (*rules, *self.pack.rules))
        return [
            *(it for it in openings if it.lasting.hazard or it.skipped),
            *(self._hazard(card) for card in cards if card and card.hazard),
        ]

    def _opening(self, card: Mission | Rule) -> Hazard:
        """What it does on the way to every fight. A duel has no party to count the heroes of."""
        if id(card) not in self._hazards:
            lasting: list[Step] = []
            skipped: list[Step] = []
            for trigger in (it for it in card.effect if isinstance(it, Trigger)):
                if trigger.event.phase not in (Phase.START, Phase.ENTERING):
                    continue
                is_sure = trigger.event.phase is Phase.START and not trigger.condition
                counts_heroes = footprint_of(trigger.condition).reads_any(ANY_HERO)
                for step in trigger.steps:
                    if is_sure and _lasts(step, card) and _is_for_good(step):
                        lasting.append(step)
                    elif not counts_heroes and footprint_of(step, card).writes_to(ANY_STATUS):
                        skipped.append(step)
            stand_in = construct(Trait, {"name": card.name, "hazard": tuple(lasting)})
            self._hazards[id(card)] = Hazard(card, stand_in, tuple(skipped))
        return self._hazards[id(card)]

    def _hazard(self, card: Room | Trait) -> Hazard:
        if id(card) not in self._hazards:
            lasting = tuple(step for step in card.hazard if _lasts(step, card))
            skipped = tuple(step for step in card.hazard if not _lasts(step, card))
            self._hazards[id(card)] = Hazard(card, self._changed(card, hazard=lasting), skipped)
        return self._hazards[id(card)]

    def _enter(self, table: Table, duel: Duel) -> None:
        for hazard in self.hazards(duel):
            with suppress(GameOver):
                spring_hazard(table, self.book.script(hazard.lasting))

    def _figures(self, duel: Duel) -> Iterator[figures.FigureCard]:
        """A stand-in takes the side that the other figure isn't on."""
        attack, target = duel.attack, duel.target
        attacker = duel.wielder or (attack if isinstance(attack, figures.FigureCard) else None)
        if attacker is None:
            attacker = (
                _SOMETHING if isinstance(target, Hero) or (duel.gear and not target) else _SOMEONE
            )
            if isinstance(attack, f.Formula):
                attacker = self._changed(attacker, attack=attack, deals=duel.deals)
        for figure in (attacker, target or (_DUMMY if isinstance(attacker, Hero) else _SOMEONE)):
            if isinstance(figure, Monster) and not (figure.health and figure.attack):
                health, attack = figure.health or _HARDY, figure.attack or _HARMLESS
                yield self._changed(figure, health=health, attack=attack)
            else:
                yield figure

    def _gear(self, duel: Duel) -> list[Item]:
        if not isinstance(duel.target, Hero) or any(isinstance(i, Armour) for i in duel.gear):
            return list(duel.gear)
        armours = self.pack.named(Armour)
        own = [armours[stack.item] for stack in duel.target.starts_with if stack.item in armours]
        return [*own[:1], *duel.gear]

    def _for_anyone(self, item: Item, attached: bool = False) -> Item:
        """A weapon that sits on another is taken as already in its place."""
        loose = isinstance(item, Weapon) and item.slot and not attached
        if loose:
            return self._changed(item, needs=(), only_for=(), slot=None)
        return self._changed(item, needs=(), only_for=()) if item.needs or item.only_for else item

    def _changed(self, card: D, **changes: object) -> D:
        key = (id(card), *changes, *map(id, changes.values()))
        if key not in self._stand_ins:
            self._stand_ins[key] = (card, card.model_copy(update=changes))
        return cast(D, self._stand_ins[key][1])


def _lasts(step: Step, card: Declared) -> bool:
    """The question gives the health, the Darkness and the round, and makes no choices."""
    footprint = footprint_of(step, card)
    written = {write.thing.aspect for write in footprint.writes}
    return written <= _LASTING and not footprint.reads_any(CHOICE, FIGHT)


def _is_for_good(step: Step) -> bool:
    gifts = (it for it in phrases(step) if isinstance(it, GiveStatus))
    return all(it.duration and it.duration.period == "game" for it in gifts)


_LASTING = {Aspect.STATUS, Aspect.COUNTER, Aspect.STAT, Aspect.SETTING, Aspect.MEMORY}
_HARDY, _HARMLESS = number(1000), number(0)
_SOMEONE = construct(Hero, {"name": "a hero"})
_SOMETHING = construct(Creature, {"name": "a creature", "health": _HARDY, "attack": _HARMLESS})
_DUMMY = _SOMETHING.model_copy(update={"name": "a target"})
_SOMEWHERE = construct(Entrance, {"name": "a room", "exits": (plain_exit(0),)})
