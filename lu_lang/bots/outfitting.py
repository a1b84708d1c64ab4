"""Where a sensible player puts an item."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter, countOf

from lu_lang.bots.worth import Worth
from lu_lang.engine.rules.gear import bases_for, displaced, is_blocked, is_bound
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import may_use, works
from lu_lang.engine.state.table import Table
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.items import Weapon

_OPENING_RANGE = 3
"""From this range a weapon strikes in the first round, before the sides have met."""
_SLOT_WORTH = 0.25
_WORTH_MOVING = 0.1
_script: Callable[[Piece], Script] = attrgetter("script")


class Outfitter:
    def __init__(self, worth: Worth) -> None:
        self._worth = worth
        self._rating = lru_cache(maxsize=4096)(self._rate)
        self._fights_alone = lru_cache(maxsize=4096)(_summons)
        self.start()

    def start(self) -> None:
        self._shares: dict[Figure, dict[Piece, float]] = {}
        self._spares: list[Piece] = []
        """Parts and armour that may have a better place since the last stop."""

    def place(self, table: Table, item: Piece) -> Action:
        heroes = table.heroes_left()
        users = _users(heroes, item)
        kind = item.script.kind
        if item.script.is_part or kind == "armour":
            action = self._fitting(table, users, item)
            if action and action.target:
                self._make_room(action.target, item)
                return action
            if table.round:
                self._spares.append(item)
            return Action("give", item, item.holder if item.holder in heroes else heroes[0])
        if kind == "weapon" and users:
            gain, hero = max(((self._as_weapon(it, item), it) for it in users), key=_first)
            self._shares.pop(hero, None)
            if gain > 0:
                self._spares += _idle_parts(heroes, hero)
            return Action("give", item, hero)
        return Action("give", item, self._least_laden(users or heroes, item))

    def next_to_move(self, table: Table) -> Piece | None:
        """An item that has a better place now. It is given once."""
        heroes = table.heroes_left() if self._spares else []
        while self._spares:
            item = self._spares.pop()
            users = _users(heroes, item)
            if not item.gone and item.holder in heroes and self._fitting(table, users, item):
                return item
        return None

    def starting_worth(self, hero: Figure, script: Script) -> float:
        """Each copy is worth less than the last, so a big choice is a varied one."""
        copies = _copies(hero, script)
        if script.kind == "weapon":
            return self._rating(hero.script, script, ()) / (1 + 3 * copies)
        return self._worth.card(script) / (1 + copies)

    def _fitting(self, table: Table, users: Sequence[Figure], item: Piece) -> Action | None:
        """The best place for a part or an armour, if it is better than where it is."""
        if is_bound(table, item):
            return None
        card = self._worth.card
        best, choice = _WORTH_MOVING if item.holder else 0.0, None
        if item.script.kind == "armour":
            for hero in users if not works(item) else ():
                worn = hero.worn
                # A lining moves across, so it counts for neither.
                gain = card(item.script) - (card(worn.script) if worn else 0)
                if gain > best and not is_blocked(table, action := Action("wear", item, hero)):
                    best, choice = gain, action
        elif not table.round:
            if (host := item.host) and host.holder:
                best += self._part_gain(host.holder, host, item)
            for hero in users:
                for base in bases_for(hero, item):
                    if base is not host and (gain := self._part_gain(hero, base, item)) > best:
                        action = Action("attach", item, base)
                        if not is_blocked(table, action):
                            best, choice = gain, action
        return choice

    def _part_gain(self, hero: Figure, base: Piece, part: Piece) -> float:
        is_armour = base.script.kind == "armour"
        share = base is hero.worn if is_armour else self._shares_of(hero).get(base, 0)
        if not share:
            return 0
        off = displaced(base, part) if base.parts else []
        if part.script.kind == "weapon":
            return 0 if off else max(0.01, self._as_weapon(hero, part))
        if is_armour or (off and any(other.script.kind == "weapon" for other in off)):
            lost = sum(self._worth.card(it.script) + 2 * bool(it.script.attack) for it in off)
            return share * (self._worth.card(part.script) - lost)
        now, then = [], []
        for other in base.parts:
            if other is not part:
                now.append(other.script)
                if other not in off:
                    then.append(other.script)
        rating, user, script = self._rating, hero.script, base.script
        return share * (rating(user, script, (*then, part.script)) - rating(user, script, (*now,)))

    def _make_room(self, place: Piece, item: Piece) -> None:
        hero = place.holder
        assert hero
        if place is not hero:
            self._spares += displaced(place, item)
            if item.script.kind == "weapon":
                self._shares.pop(hero, None)
        elif hero.worn:
            self._spares += [hero.worn, *hero.worn.parts]
        else:
            self._spares += [it for it in hero.items if it.script.is_part and it.host is None]

    def _as_weapon(self, hero: Figure, weapon: Piece) -> float:
        """How much better it is than what the hero has for the same job."""
        rating = self._rating(hero.script, weapon.script, ())
        if self._fights_alone(weapon.script):
            return rating - 0.1 * len(hero.items)
        shares = self._shares_of(hero)
        mine = [it for it in shares if it is not weapon and not self._fights_alone(it.script)]
        gain = rating - max([self._promise(hero, other) for other in mine], default=0)
        if gain <= 0 and _opens(weapon) and not any(map(_opens, mine)):
            return 0.2 * rating
        return gain

    def _shares_of(self, hero: Figure) -> dict[Piece, float]:
        """How much of its fighting a hero does with each weapon that is worth improving."""
        shares = self._shares.get(hero)
        if shares is None:
            weapons = [it for it in hero.items if it.script.kind == "weapon" and works(it)]
            shares = {it: 0.7 for it in weapons if self._fights_alone(it.script)}
            weapons = [it for it in weapons if it not in shares]
            weapons.sort(key=lambda weapon: -self._promise(hero, weapon))
            shares |= dict.fromkeys(weapons[:1], 1.0)
            if opener := next(filter(_opens, weapons), None):
                shares.setdefault(opener, 0.35)
            self._shares[hero] = shares
        return shares

    def _promise(self, hero: Figure, weapon: Piece) -> float:
        """Its parts count for half, because they may fit another weapon too."""
        bare = self._rating(hero.script, weapon.script, ())
        if not weapon.parts:
            return bare
        return (bare + self._rating(hero.script, weapon.script, (*map(_script, weapon.parts),))) / 2

    def _rate(self, hero: Script, weapon: Script, parts: tuple[Script, ...]) -> float:
        card = weapon.card
        assert isinstance(card, Weapon) and weapon.attack
        parts = tuple(part for part in parts if part.kind != "weapon")
        hooks = [hook for script in (hero, weapon, *parts) for hook in script.hooks]
        quicker = sum(hook.key == "reload" and hook.phrase.way == "lower" for hook in hooks)
        own = hooks[len(hero.hooks) :]
        blow = self._worth.strength(weapon.attack) + _SLOT_WORTH * len(card.slots)
        blow += sum(self._worth.hook(hook) for hook in own if hook.key != "reload")
        tempo = 1 if card.range >= _OPENING_RANGE else 0.8
        return blow * tempo / (1 + 0.7 * max(0, card.reload - quicker))

    def _least_laden(self, heroes: Sequence[Figure], item: Piece) -> Figure:
        """Things to do go to who fights worst, more dice to who fights best, the rest around."""
        wish = sum((hook.key == "action") - (hook.key == "dice") for hook in item.script.hooks)
        loads = []
        for hero in heroes:
            load = 0.1 * len(hero.items) + 3 * _copies(hero, item.script)
            if wish and (weapons := self._shares_of(hero)):
                load += wish * max([self._promise(hero, weapon) for weapon in weapons])
            loads.append(load)
        return heroes[loads.index(min(loads))]


def _users(heroes: list[Figure], item: Piece) -> list[Figure]:
    return [hero for hero in heroes if may_use(hero, item)] if item.script.is_limited else heroes


def _copies(hero: Figure, script: Script) -> int:
    return countOf(map(_script, hero.items), script)


def _first(pair: tuple[float, Figure]) -> float:
    return pair[0]


def _opens(weapon: Piece) -> bool:
    return bool(getattr(weapon.card, "range", 0) >= _OPENING_RANGE)


def _idle_parts(heroes: Sequence[Figure], rearmed: Figure) -> list[Piece]:
    return [
        item
        for hero in heroes
        for item in hero.items
        if (item.host is None or hero is rearmed) and item.script.is_part
    ]


def _summons(weapon: Script) -> bool:
    return any(isinstance(step, s.Summon) and step.armed for step in phrases(weapon.card))
