"""The effects that bear on one figure, indexed once and kept until its cards change."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol, cast

from lu_lang.model.figures import Hero
from lu_lang.model.items import Item
from lu_lang.rules.damage import Packet, resists
from lu_lang.rules.gear import can_use

if TYPE_CHECKING:
    from lu_lang.engine.state.hooks import Hook
    from lu_lang.engine.state.pieces import Figure, Piece
    from lu_lang.engine.state.pools import Part

Hooks = list[tuple["Piece", "Hook"]]


class ProfileKeeper(Protocol):
    """What a profile needs of the table's caches."""

    def kit_of(self, figure: Figure) -> Kit: ...

    def profile_of(self, figure: Figure) -> Profile: ...

    def wide_hooks(self) -> WideHooks: ...

    def packet_from(self, source: Piece) -> Packet: ...


class Arm:
    """One way for a figure to attack: a weapon, a status, or its own `attack`."""

    __slots__ = ("grip", "modifiers", "packet", "part", "source", "weapon")

    def __init__(self, source: Piece, part: Part, packet: Packet, modifiers: Hooks) -> None:
        self.source, self.part, self.packet, self.modifiers = source, part, packet, modifiers
        self.weapon = source if source.script.kind == "weapon" else None
        self.grip = self.weapon and (self.weapon.host or self.weapon)
        """What must be in hand: the weapon, or the one that it is fixed to."""


Index = dict[str, Hooks]


class Kit:
    """A figure's own card and its working items, which change less often than its statuses."""

    __slots__ = ("bare", "guards", "hooks", "latest", "shared", "sources", "working")

    def __init__(self, figure: Figure) -> None:
        self.working: list[Piece] = []
        self.hooks: Index = {}
        self.guards: Index = {}
        self.sources: list[Piece] = []
        """What it can attack with."""
        self.shared: list[Piece] = []
        """The cards with effects that reach beyond the figure."""
        self.latest: Profile | None = None
        self.bare: Profile | None = None
        """Its last profile with no statuses, to go back to when they end."""
        self._index([figure, *_working(figure.items)])
        if figure.lender and figure in self.sources:
            self.sources.remove(figure)

    def add(self, items: Iterable[Piece]) -> None:
        """Takes in the items that the figure has just gained."""
        self.bare = None
        self._index(_working(items))

    def _index(self, pieces: list[Piece]) -> None:
        """What a profile may share is replaced, and not changed."""
        self.working += pieces
        hooks = self.hooks
        for piece in pieces:
            script = piece.script
            for hook in script.hooks:
                key = hook.key
                if hook.scope == "guard":
                    self.guards = self.guards | {key: [*self.guards.get(key, ()), (piece, hook)]}
                else:
                    hooks[key] = [*hooks[key], (piece, hook)] if key in hooks else [(piece, hook)]
            if script.is_shared:
                self.shared.append(piece)
            if script.attack and script.kind != "status":
                self.sources = [*self.sources, piece]


def _working(items: Iterable[Piece]) -> list[Piece]:
    found = []
    for item in items:
        if item.script.always_works or works(item):
            found.append(item)
            found += item.statuses
    return found


def shared_in_kit(figure: Figure) -> list[Piece]:
    """What `Kit.shared` would be, for much less work than a kit."""
    items = [it for it in figure.items if it.script.is_shared or it.statuses]
    return [it for it in (figure, *_working(items)) if it.script.is_shared]


class Resistance:
    """A figure's effects that resist one kind of packet."""

    __slots__ = ("fixed", "hooks", "worths")

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        self.fixed: list[tuple[Piece, int | None]] = []
        """What each is worth. Empty if one of them depends on the moment."""
        self.worths: tuple[int | None, ...] = ()
        """The same without the cards."""
        for piece, hook in hooks:
            if hook.matches or hook.condition or hook.amount:
                self.fixed, self.worths = [], ()
                break
            self.fixed.append((piece, hook.constant))
            self.worths += (hook.constant,)


_NO_RESISTANCE = Resistance([])


class Profile:
    """All that bears on a figure."""

    __slots__ = (
        "_keeper",
        "_sources",
        "arms",
        "guards",
        "hooks",
        "resistances",
        "wide",
    )
    arms: list[Arm]
    resistances: dict[Packet, Resistance]

    def __init__(self, keeper: ProfileKeeper, figure: Figure) -> None:
        kit = figure.kit or keeper.kit_of(figure)
        hooks, guards, sources = kit.hooks.copy(), kit.guards, kit.sources
        for status in figure.statuses:
            if status.script.attack:
                sources = [status]
            for hook in status.script.hooks:
                if hook.scope == "guard":
                    guards = guards | {hook.key: [*guards.get(hook.key, ()), (status, hook)]}
                else:
                    hooks[hook.key] = [*hooks.get(hook.key, ()), (status, hook)]
        self.wide = keeper.wide_hooks()
        for key, entries in self.wide.about(figure).items():
            hooks[key] = hooks[key] + entries if key in hooks else entries
        self.hooks, self._sources, self._keeper = hooks, sources, keeper
        self.guards = guards
        """Triggers on attacks against it."""
        old, kit.latest = kit.latest, self
        if old and old._sources == sources and old.hooks.get("dice") == hooks.get("dice"):
            self.arms = old.arms
        else:
            self.arms = []
            for source in sources:
                self.arms.append(self.arm_of(source))
        resists_alike = old and old.hooks.get("resist") == hooks.get("resist")
        self.resistances = old.resistances if old and resists_alike else {}
        if not figure.statuses:
            kit.bare = self

    def arm_of(self, source: Piece) -> Arm:
        script = source.script
        assert script.attack
        packet = self._keeper.packet_from(source)
        modifiers = self.modifiers_for(source) if "dice" in self.hooks else []
        return Arm(source, script.attack, packet, modifiers)

    def modifiers_for(self, weapon: Piece | None) -> Hooks:
        """The standing changes to the dice, leaving out those of other weapons."""
        found = []
        for entry in self.hooks.get("dice", ()):
            owner = weapon_of(entry[0])
            if owner is None or owner is weapon:
                found.append(entry)
        return found

    def resistance_to(self, packet: Packet) -> Resistance:
        if "resist" not in self.hooks:
            return _NO_RESISTANCE
        resistance = self.resistances.get(packet)
        if resistance is None:
            found = []
            for entry in self.hooks["resist"]:
                known = entry[1].resisted
                if packet not in known:
                    known[packet] = resists(entry[1].phrase, packet)
                if known[packet]:
                    found.append(entry)
            resistance = self.resistances[packet] = Resistance(found) if found else _NO_RESISTANCE
        return resistance


class PendingProfile:
    """Stands in for a figure's profile until it is read, since cards often change in bursts.

    A `__getattr__` on `Profile` itself would slow down every read of it.
    """

    __slots__ = ("_figure", "_keeper")

    def __init__(self, keeper: ProfileKeeper, figure: Figure) -> None:
        self._keeper, self._figure = keeper, figure

    @property
    def hooks(self) -> Index:
        return self._keeper.profile_of(self._figure).hooks

    @property
    def guards(self) -> Index:
        return self._keeper.profile_of(self._figure).guards

    @property
    def arms(self) -> list[Arm]:
        return self._keeper.profile_of(self._figure).arms

    def arm_of(self, source: Piece) -> Arm:
        return self._keeper.profile_of(self._figure).arm_of(source)

    def modifiers_for(self, weapon: Piece | None) -> Hooks:
        return self._keeper.profile_of(self._figure).modifiers_for(weapon)

    def resistance_to(self, packet: Packet) -> Resistance:
        return self._keeper.profile_of(self._figure).resistance_to(packet)


class WideHooks:
    """The effects in play that can concern any figure."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._all = [(piece, hook) for piece in pieces for hook in piece.script.wide]
        self._about: dict[tuple[int, str, frozenset[str]], Index] = {}

    def about(self, figure: Figure) -> Index:
        if not self._all:
            return {}
        alike = (figure.side, figure.script.kind, figure.labels)
        index = self._about.get(alike)
        if index is None:
            index = self._about[alike] = {}
            for entry in self._all:
                piece, hook = entry
                if hook.concerns is None or hook.concerns(piece, figure):
                    index.setdefault(hook.key, []).append(entry)
        return index


def works(item: Piece) -> bool:
    """Whether an item's effects hold where it is now."""
    holder, script = item.holder, item.script
    if holder is None or (script.is_limited and not may_use(holder, item)):
        return False
    if script.slot is not None or script.kind == "attachment":
        return item.host is not None and works(item.host)
    return script.kind != "armour" or holder.worn is item


def may_use(figure: Figure, item: Piece) -> bool:
    if not item.script.is_limited or not figure.is_hero:
        return True
    known = item.script.users
    if figure.script not in known:
        known[figure.script] = can_use(cast(Hero, figure.card), cast(Item, item.card))
    return known[figure.script]


def is_part(item: Piece) -> bool:
    return item.script.slot is not None


def weapon_of(piece: Piece | None) -> Piece | None:
    """The piece itself if it is a weapon, or else the weapon that it is on."""
    while piece and piece.script.kind != "weapon":
        piece = piece.host
    return piece


def labels_dealt_by(source: Piece) -> frozenset[str]:
    """A figure's blows aren't made of its armour."""
    holder = source.holder
    return holder.own_labels if holder is source else source.labels
