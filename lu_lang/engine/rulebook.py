"""A pack's cards, each compiled the first time that it is needed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from lu_lang.diagnostics import ContentError
from lu_lang.engine.effects.cards import compile_card
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.decisions import Action
from lu_lang.engine.state.hooks import Script, Value
from lu_lang.engine.state.pools import NOTHING, Pools
from lu_lang.english import listed, quoted, ticked
from lu_lang.model.base import Declared, construct
from lu_lang.model.fields import fields_by_name
from lu_lang.model.figures import Boss, Hero, Pick
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.pack import Pack
from lu_lang.model.settings import SWITCHES, Settings
from lu_lang.model.vocabulary import Die, Trait
from lu_lang.rules.attack import first_die, sides_of
from lu_lang.rules.damage import Origin, Packet, packet_of
from lu_lang.rules.gear import options_of
from lu_lang.rules.unfinished import missing_fields

if TYPE_CHECKING:
    from lu_lang.engine.state.table import Table


_ESSENTIAL = frozenset({"health", "attack", "find"})
"""Without these a card can't even be put on the table. A whole game needs more."""


class Unfinished(ContentError):
    """Play needs a field that a card doesn't give."""

    def __init__(self, cards: Iterable[Declared]) -> None:
        lacks = [
            f"the {card.keyword} {quoted(card.name)} has no "
            + listed(ticked(missing_fields(card)), "or")
            for card in cards
        ]
        super().__init__(
            f"This can't be played yet: {listed(lacks)}.", "`lu check` shows where each one is."
        )


class Rulebook:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.die_cards = pack.named(Die)
        sides = {die.name: sides_of(die) for die in pack.dice}
        self.dice = {name: SymbolDie(name, faces, len(faces)) for name, faces in sides.items()}
        self.pools = Pools(self.die_cards, self.dice)
        self.formulas = Formulas(self)
        no_dice = self.formulas.attack(NOTHING).fixed
        assert no_dice
        self.no_dice = no_dice
        self.nobody = Script(construct(Rule, {"name": "the party"}), "party", frozenset())
        self.plain_mission = construct(Mission, {**pack.settings.__dict__, "name": "the game"})
        """The pack's settings, with no boss and no rules of a mission's own."""
        self.changes_rules = False
        """Whether any card compiled so far has a standing effect on a rule."""
        self.changes_order = self.binds_items = False
        """The same for who acts first, and for what can be dropped."""
        self.heeds_cards = False
        """The same for triggers on using or finding a card."""
        self.heeded_statuses: set[str] = set()
        """Those whose gain or loss sets off some card compiled so far."""
        self._scripts: dict[int, Script] = {}
        self._appearances: dict[str, Value] = {}
        self._packets: dict[tuple[str | None, Origin, frozenset[str]], Packet] = {}
        self._bent: dict[tuple[int, str, int], tuple[Settings, Settings]] = {}
        self._offers: dict[tuple[str, int], list[Action]] = {}

    def script(self, card: Declared) -> Script:
        """Raises `Unfinished`."""
        script = self._scripts.get(id(card))
        if script is None:
            if not _ESSENTIAL.isdisjoint(missing_fields(card)):
                raise Unfinished([card])
            script = self._scripts[id(card)] = compile_card(card, self)
        return script

    def trait(self, name: str) -> Script:
        return self.script(self.pack.named(Trait)[name])

    def appearance(self, boss: Boss) -> Value:
        """The amount of the event in its scene is added to its first die."""
        if boss.name not in self._appearances:
            if boss.appears is None:
                raise Unfinished([boss])
            self._appearances[boss.name] = Formulas(self, nudged=first_die(boss.appears)).value(
                boss.appears
            )
        return self._appearances[boss.name]

    def packet(
        self, damage_type: str | None, origin: Origin, labels: frozenset[str], table: Table
    ) -> Packet:
        key = (damage_type or table.settings.default_damage, origin, labels)
        packet = self._packets.get(key)
        if packet is None:
            packet = self._packets[key] = packet_of(damage_type, origin, labels, table.settings)
        return packet

    def with_rule(self, settings: Settings, setting: str, value: int) -> Settings:
        """A value that the setting can't take becomes the nearest that it can."""
        key = (id(settings), setting, value)
        if key not in self._bent:
            spec = fields_by_name(Settings)[setting]
            low, high = spec.bounds or (0, 1)
            value = max(low, value if high is None else min(high, value))
            update = {spec.attribute: bool(value) if setting in SWITCHES else value}
            # Keeping the original keeps its `id` from being used again.
            self._bent[key] = (settings, settings.model_copy(update=update))
        return self._bent[key][1]

    def offers(self, hero: Hero, pick: Pick) -> list[Action]:
        key = (hero.name, id(pick))
        if key not in self._offers:
            items = options_of(pick, hero, self.pack)
            self._offers[key] = [
                Action("option", number=at, text=item.name) for at, item in enumerate(items)
            ]
        return self._offers[key]
