"""Selectors: who or what a sentence is about."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, cast

from lu_lang.engine.rules.flow import ask
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext, Select, Test, Value
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.pieces import MONSTERS, Figure, Piece
from lu_lang.model import formulas as f

One = Callable[[EffectContext], Piece | None]
Fits = Callable[[Piece, Any], bool]
"""Whether a piece is of a kind, as the card that asks sees it."""


def _remembered(context: EffectContext) -> Figure | None:
    wanted = context.this.memory.figure
    return next((it for it in context.table.figures if it.id == wanted), None)


_PRONOUNS: dict[str, One] = {
    "self": attrgetter("me"),
    "this": attrgetter("this"),
    "target": attrgetter("target"),
    "attacker": attrgetter("event.attacker"),
    "weapon": attrgetter("event.weapon"),
    "room": attrgetter("table.room"),
    "party": attrgetter("table.party"),
    "attack": lambda _: None,
    "remembered figure": _remembered,
}


NOUNS: dict[str, Fits] = {
    "hero": lambda _, it: it.script.kind == "hero",
    "monster": lambda _, it: it.holder is it and it.side == MONSTERS,
    "creature": lambda _, it: it.holder is it and it.side == MONSTERS and not it.is_boss,
    "boss": lambda _, it: it.script.kind == "boss",
    "ally": lambda card, it: (
        card.holder is not None and it.holder is it and it.side == card.holder.side
    ),
    "enemy": lambda card, it: (
        card.holder is not None and it.holder is it and it.side != card.holder.side
    ),
    "figure": lambda _, it: it.holder is it,
    "item": lambda _, it: it.script.kind in f.ITEM_KINDS,
}


class Selectors:
    def __init__(self, amount: Callable[[f.Expression], Value]) -> None:
        self._amount = amount

    def one(self, who: f.Who) -> One:
        """The only piece that it means, or the first."""
        if isinstance(who, f.Pronoun):
            return _PRONOUNS[who.word]
        select = self.select(who)
        return lambda context: next(iter(select(context)), None)

    def select(self, who: f.Who, step: object = None) -> Select:
        """With the `step` that asks, `an enemy` is a choice. Without, it is every enemy."""
        if isinstance(who, f.Pronoun):
            one = _PRONOUNS[who.word]
            return lambda context: (piece,) if (piece := one(context)) else ()
        if isinstance(who, f.Named):
            return lambda context: _named(context, who)
        members, way = self.members(who), who.picking
        if way == "all" or (way == "one" and step is None):
            return members

        def pick(context: EffectContext) -> Sequence[Piece]:
            found = members(context)
            return found if len(found) < 2 else picked_among(context, who, found, step)

        return pick

    def figures(self, who: f.Who, step: object) -> Callable[[EffectContext], list[Figure]]:
        """Those on the map. A status stands for the figure that has it."""
        select = self.select(who, step)
        if isinstance(who, f.Group) and who.noun != "item":
            return cast(Callable[[EffectContext], list[Figure]], select)

        def figures(context: EffectContext) -> list[Figure]:
            found = []
            for piece in select(context):
                it = piece.host if piece.script.kind == "status" else piece
                if isinstance(it, Figure) and not it.gone:
                    found.append(it)
            return found

        return figures

    def members(self, group: f.Group) -> Select:
        select = candidates = _candidates(group)
        if group.labels or group.noun in ("creature", "boss"):
            select = _of_kind(select, NOUNS[group.noun], frozenset(group.labels))
        if group.near:
            select = self._near(select, group, group.near.hexes)
        for test in self._tests(group):
            select = _passing(select, test)
        # The candidates may be one of the table's own lists, which a step can change.
        return (lambda context: [*candidates(context)]) if select is candidates else select

    def _near(self, select: Select, group: f.Group, hexes: f.Expression) -> Select:
        centre, radius = self._centre(group), self._amount(hexes)
        known = hexes.value if isinstance(hexes, f.Number) else 0

        def near(context: EffectContext) -> Sequence[Piece]:
            middle = centre(context)
            if middle is None or middle.holder is None:
                return ()
            gaps, most = context.table.board.apart[middle.holder.hex], known or radius(context)
            found = []
            for it in select(context):
                if it.holder and gaps[it.holder.hex] <= most:
                    found.append(it)
            return found

        return near

    def fits(self, group: f.Group) -> Fits:
        """The part of a group's description that changes only with a piece's cards."""
        is_kind, labels = NOUNS[group.noun], frozenset(group.labels)
        if not labels:
            return is_kind
        return lambda card, it: labels <= it.labels and is_kind(card, it)

    def moment_test(self, group: f.Group) -> Test | None:
        """The rest of its description, if there is any."""
        if group.picking not in ("all", "one"):
            select = self.select(group)
            return lambda context, it: it in select(context)
        tests = self._tests(group)
        if group.fallen:
            tests.append(lambda _, it: it.holder.down)
        if group.near:
            tests.append(self._is_near(group, self._amount(group.near.hexes)))
        return all_of(tests)

    def test(self, who: f.Who) -> Test:
        """Whether a piece is one of those that it means."""
        if isinstance(who, f.Named):
            name = who.name if who.number is None else _numbered(who)
            return lambda _, it: (it.name if who.number else it.card.name) == name
        if isinstance(who, f.Group):
            fits, rest = self.fits(who), self.moment_test(who)
            return lambda context, it: (
                fits(context.this, it) and (rest is None or rest(context, it))
            )
        if who.word == "this":
            return lambda context, it: stands_for(context.this, it)
        if who.word == "party":
            return lambda _, it: it.script.kind == "hero"
        one = _PRONOUNS[who.word]
        return lambda context, it: one(context) is it

    def _centre(self, group: f.Group) -> One:
        return (
            self.one(group.near.centre) if group.near and group.near.centre else _PRONOUNS["self"]
        )

    def _is_near(self, group: f.Group, radius: Value) -> Test:
        centre = self._centre(group)

        def is_near(context: EffectContext, it: Piece) -> bool:
            middle = centre(context)
            if middle is None or middle.holder is None or it.holder is None:
                return False
            return context.table.board.apart[middle.holder.hex][it.holder.hex] <= radius(context)

        return is_near

    def _tests(self, group: f.Group) -> list[Test]:
        tests: list[Test] = []
        if group.other and group.noun == "item":
            tests.append(lambda context, it: not stands_for(context.this, it))
        elif group.other:
            centre = self._centre(group)
            tests.append(
                lambda context, it: (middle := centre(context)) is None or it is not middle.holder
            )
        if group.wounded:
            tests.append(lambda context, it: it.health < full_health(context.table, it))
        if group.exception:
            is_excepted = self.test(group.exception)
            tests.append(lambda context, it: not is_excepted(context, it))
        if group.held_by:
            holder = self.one(group.held_by)
            tests.append(
                lambda context, it: (one := holder(context)) is not None and it.holder is one.holder
            )
        if wanted := group.status_test:
            name, present = wanted.status, wanted.present
            tests.append(lambda _, it: any(s.name == name for s in it.statuses) == present)
        return tests


def all_of(tests: Sequence[Test | None]) -> Test | None:
    given = [test for test in tests if test]
    if len(given) < 2:
        return given[0] if given else None
    first, rest = given[0], all_of(given[1:])
    assert rest
    return lambda context, it: first(context, it) and rest(context, it)


def stands_for(this: Piece, it: Piece | None) -> bool:
    """`this` on an attachment or a status also means what it is on."""
    while this is not it and this.host and this.script.kind != "weapon":
        this = this.host
    return this is it


def _candidates(group: f.Group) -> Select:
    noun = group.noun
    if noun == "item":
        return lambda context: [
            item
            for figure in (*context.table.figures, *context.table.leaving)
            for item in figure.items
        ]
    if group.fallen:
        is_kind = NOUNS[noun]
        return lambda context: [
            it for it in context.table.figures if it.down and is_kind(context.this, it)
        ]
    if noun in ("ally", "enemy"):
        flip = noun == "enemy"
        return lambda context: context.table.sides[context.me.side ^ flip] if context.me else ()
    if noun == "figure":
        return lambda context: context.table.sides[0] + context.table.sides[1]
    if noun == "hero":
        return lambda context: [it for it in context.table.sides[0] if it.is_hero]
    return lambda context: context.table.sides[1]


def _of_kind(select: Select, is_kind: Fits, labels: frozenset[str]) -> Select:
    def of_kind(context: EffectContext) -> Sequence[Piece]:
        found = []
        for it in select(context):
            if labels <= it.labels and is_kind(context.this, it):
                found.append(it)
        return found

    return of_kind


def _passing(select: Select, test: Test) -> Select:
    return lambda context: [it for it in select(context) if test(context, it)]


def _numbered(who: f.Named) -> str:
    return who.name if who.number == 1 else f"{who.name} #{who.number}"


def _named(context: EffectContext, who: f.Named) -> Sequence[Piece]:
    table = context.table
    items = (item for figure in table.figures for item in figure.items)
    found = [it for it in (*table.figures, *items, *table.quests) if it.card.name == who.name]
    return [it for it in found if it.name == _numbered(who)] if who.number else found


def picked_among(
    context: EffectContext, group: f.Group, found: Sequence[Piece], step: object
) -> Sequence[Piece]:
    """Those of its members that a group's `a`, `the nearest` or `up to 2` comes to."""
    way = group.picking
    if way == "all" or len(found) < 2:
        return found
    left, picked = list(found), list[Piece]()
    for _ in range(min(group.most or 1, len(found))):
        if (one := _picked(context, way, left, step, may_stop=bool(picked))) is None:
            break
        picked.append(one)
        left.remove(one)
    return picked


def _picked(
    context: EffectContext, way: str, found: Sequence[Piece], step: object, may_stop: bool
) -> Piece | None:
    table, me = context.table, context.me
    if way == "random":
        return found[table.pick(len(found))]
    if me and (way == "nearest" or (way == "one" and not me.is_hero)):
        return nearest(table, me, found)
    if way == "one":
        options = [Action("pick", None, it) for it in found] + [Action("done")] * may_stop
        return ask(table, Decision("target", options.copy, me, context.this, step, context)).target

    def rank(it: Piece) -> tuple[int, int, int]:
        assert it.holder
        gap = table.board.apart[me.hex][it.holder.hex] if me and way == "farthest" else 0
        if way == "most wounded":
            gap = full_health(table, it.holder) - it.holder.health
        return -gap, it.holder.health * (-1 if way == "strongest" else 1), it.holder.seat

    return min(found, key=rank)
