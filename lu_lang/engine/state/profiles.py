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
    from lu_lang.engine.state.pools import RollPart

Hooks = list[tuple["Piece", "Hook"]]


class ProfileKeeper(Protocol):
    """What a profile needs of the table's caches."""

    def kit_of(self, figure: Figure) -> Kit: ...

    def profile_of(self, figure: Figure) -> Profile: ...

    def wide_hooks(self) -> WideHooks: ...

    def packet_from(self, source: Piece) -> Packet: ...


class Arm:
    """One way for a figure to attack: a weapon, a status, or its own `attack`."""

    __slots__ = ("grip", "modifiers", "packet", "part", "reach", "source", "weapon")

    def __init__(self, source: Piece, part: RollPart, packet: Packet, modifiers: Hooks) -> None:
        self.source, self.part, self.packet, self.modifiers = source, part, packet, modifiers
        self.weapon = source if source.script.kind == "weapon" else None
        self.grip = self.weapon and (self.weapon.host or self.weapon)
        """What must be in hand: the weapon, or the one that it is fixed to."""
        self.reach = 0
        """Its range, if nothing changes that. Or else 0, and `range_of` tells."""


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


class Resistances(dict[Packet, Resistance]):
    """Sorts a figure's resisting effects by the packets that come."""

    __slots__ = ("hooks",)

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks

    def __missing__(self, packet: Packet) -> Resistance:
        found = []
        for entry in self.hooks:
            hook = entry[1]
            applies = hook.resisted.get(packet)
            if applies is None:
                applies = hook.resisted[packet] = resists(hook.phrase, packet)
            if applies:
                found.append(entry)
        resistance = self[packet] = Resistance(found) if found else _NO_RESISTANCE
        return resistance


_NO_RESISTANCES = Resistances([])


class Profile:
    """All that bears on a figure."""

    __slots__ = (
        "_keeper",
        "_sources",
        "arms",
        "guards",
        "hooks",
        "resistances",
        "speed",
        "wide",
    )
    arms: list[Arm]
    resistances: Resistances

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
        self.speed = 0
        """What `speed_of` last gave, if that holds for as long as the profile does. Or else 0."""
        old, kit.latest = kit.latest, self
        if old and self._is_armed_like(old):
            self.arms = old.arms
        else:
            self.arms = []
            for source in sources:
                self.arms.append(arm := self.arm_of(source))
                if "range" not in hooks and not figure.boosts:
                    arm.reach = source.script.reach or 0
        if "resist" not in hooks:
            self.resistances = _NO_RESISTANCES
        elif old and old.resistances.hooks == hooks["resist"]:
            self.resistances = old.resistances
        else:
            self.resistances = Resistances(hooks["resist"])
        if not figure.statuses:
            kit.bare = self

    def _is_armed_like(self, other: Profile) -> bool:
        ours, theirs = self.hooks, other.hooks
        return (
            self._sources == other._sources
            and ours.get("dice") == theirs.get("dice")
            and ("range" in ours) == ("range" in theirs)
        )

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


class PendingProfile:
    """Stands in for a figure's profile until it is read, since cards often change in bursts.

    A `__getattr__` on `Profile` itself would slow down every read of it.
    """

    __slots__ = ("_figure", "_keeper")
    speed = 0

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

    @property
    def resistances(self) -> Resistances:
        return self._keeper.profile_of(self._figure).resistances

    def arm_of(self, source: Piece) -> Arm:
        return self._keeper.profile_of(self._figure).arm_of(source)

    def modifiers_for(self, weapon: Piece | None) -> Hooks:
        return self._keeper.profile_of(self._figure).modifiers_for(weapon)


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
    if script.is_part or script.kind == "attachment":
        return item.host is not None and works(item.host)
    return script.kind != "armour" or holder.worn is item


def may_use(figure: Figure, item: Piece) -> bool:
    if not item.script.is_limited or not figure.is_hero:
        return True
    known = item.script.users
    if figure.script not in known:
        known[figure.script] = can_use(cast(Hero, figure.card), cast(Item, item.card))
    return known[figure.script]


def weapon_of(piece: Piece | None) -> Piece | None:
    """The piece itself if it is a weapon, or else the weapon that it is on."""
    while piece and piece.script.kind != "weapon":
        piece = piece.host
    return piece


def labels_dealt_by(source: Piece) -> frozenset[str]:
    """A figure's blows aren't made of its armour."""
    holder = source.holder
    return holder.own_labels if holder is source else source.labels
