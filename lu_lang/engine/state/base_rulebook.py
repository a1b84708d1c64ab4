"""What the rules look up about a pack. `Rulebook` adds the compiling of its cards."""

from abc import ABC, abstractmethod

from lu_lang import limits
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.hooks import Compiled, Script
from lu_lang.engine.state.pools import Pools, SettledPart
from lu_lang.model.base import Declared, construct
from lu_lang.model.fields import fields_by_name
from lu_lang.model.figures import Boss, Hero, Pick
from lu_lang.model.formulas import Truth
from lu_lang.model.items import Item
from lu_lang.model.missions import Rule
from lu_lang.model.pack import Pack
from lu_lang.model.settings import SWITCHES, Settings
from lu_lang.model.vocabulary import Die, Trait
from lu_lang.rules.attack import Keep, sides_of
from lu_lang.rules.damage import Origin, Packet, packet_of
from lu_lang.rules.gear import options_of
from lu_lang.rules.missions import plain_mission
from lu_lang.rules.past_limits import within


class BaseRulebook(ABC):
    no_dice: SettledPart

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.die_cards = pack.named(Die)
        sides = {die.name: sides_of(die) for die in pack.dice}
        self.dice = {name: SymbolDie(name, faces, len(faces)) for name, faces in sides.items()}
        self.pools = Pools(self.die_cards, self.dice)
        self.nobody = Script(construct(Rule, {"name": "the party"}), "party", frozenset())
        self.plain_mission = plain_mission(pack, "the game")
        """The pack's settings, with no boss and no rules of a mission's own."""
        self.ranges_rooms = any(room.darkness for room in pack.rooms)
        """Whether any room is drawn only within a range of Darkness."""
        self.has_prices = any(item.price for item in pack.every(Item))
        self.changes_rules = False
        """Whether any card compiled so far has a standing effect on a rule."""
        self.changes_order = self.binds_items = self.bars_items = False
        """The same for who acts first, for what can be dropped, and for who can use items."""
        self.replaces_dice = False
        """The same for dice that are rolled instead of an attack's own."""
        self.heeds_cards = self.heeds_leaving = False
        """The same for triggers on using or finding a card, and on leaving a room."""
        self.heeded_statuses: set[str] = set()
        """Those whose gain or loss sets off some card compiled so far."""
        self._packets: dict[tuple[str | None, Origin, frozenset[str]], Packet] = {}
        self._changed_rules: dict[tuple[int, str, int], tuple[Settings, Settings]] = {}
        self._offers: dict[tuple[str, int], list[Action]] = {}

    @abstractmethod
    def script(self, card: Declared) -> Script: ...

    @abstractmethod
    def appearance(self, boss: Boss, keep: Keep | None = None) -> Compiled[int]: ...

    @abstractmethod
    def condition(self, formula: Truth) -> Compiled[int]: ...

    def trait(self, name: str) -> Script:
        return self.script(self.pack.named(Trait)[name])

    def packet(
        self, damage_type: str | None, origin: Origin, labels: frozenset[str], settings: Settings
    ) -> Packet:
        key = (damage_type or settings.default_damage, origin, labels)
        packet = self._packets.get(key)
        if packet is None:
            packet = self._packets[key] = packet_of(damage_type, origin, labels, settings)
        return packet

    def with_rule(self, settings: Settings, setting: str, value: int) -> Settings:
        """It stops at the setting's least value, as an amount stops at 0."""
        key = (id(settings), setting, value)
        if key not in self._changed_rules:
            spec = fields_by_name(Settings)[setting]
            low, high = spec.bounds or (0, 1)
            value = within(high or limits.NUMBER, max(low, value), f"the rule `{setting}`")
            update = {spec.attribute: bool(value) if setting in SWITCHES else value}
            # Keeping the original keeps its `id` from being used again.
            self._changed_rules[key] = (settings, settings.model_copy(update=update))
        return self._changed_rules[key][1]

    def offers(self, hero: Hero, pick: Pick) -> list[Action]:
        key = (hero.name, id(pick))
        if key not in self._offers:
            items = options_of(pick, hero, self.pack)
            self._offers[key] = [
                Action("option", number=at, text=item.name) for at, item in enumerate(items)
            ]
        return self._offers[key]
