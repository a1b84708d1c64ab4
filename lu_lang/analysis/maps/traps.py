"""Soft locks: the shortest way into one, and the move that was the mistake."""

from contextlib import suppress
from typing import NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.stepping.forks import Effort, OutOfEffort
from lu_lang.analysis.maps.chart import BACK, Chart, Gate, Over, Position, bits
from lu_lang.analysis.maps.levers import Uncharted
from lu_lang.analysis.maps.regions import Regions, regions_of
from lu_lang.analysis.maps.trap_search import find_trap
from lu_lang.analysis.maps.walks import FAR, Walk, Walks, moves_in
from lu_lang.engine.state.dungeon import PASSAGE
from lu_lang.english import listed, quoted


class Trap(NamedTuple):
    rooms: tuple[str, ...]
    """From the entrance to where the mistake is made."""
    exit: int | None
    """Its position in the last of them, if the mistake is to take one."""
    beyond: str | None
    """The room that the mistake leads to."""
    mistake: str
    is_shortest: bool = True


class TrapVerdict(NamedTuple):
    found: Trap | None = None
    doubt: str = ""
    """Why it is unknown whether there is one."""


TOO_MANY = TrapVerdict(
    None, "There are too many ways to play it to try them all, and none that was tried is a trap."
)


def trap_on_chart(chart: Chart) -> TrapVerdict:
    """Raises `Uncharted`."""
    regions = regions_of(chart, Effort(limits.MAP_STEPS))
    try:
        if not regions.can_meet(chart.start) or (plan := find_trap(regions)) is None:
            return TrapVerdict()
    except OutOfEffort:
        plan = None
    if chart.levers.need_luck:
        # A win that hangs on a roll may never have been certain.
        raise Uncharted
    regions.effort = Effort(limits.MAP_STEPS // 2)
    walks, walk, is_shortest = Walks(chart, Effort(limits.MAP_STEPS // 30)), None, False

    def is_lost(end: Position | Over) -> bool:
        return not regions.can_meet(regions.own(end))

    with suppress(OutOfEffort):
        walk = plan and walks.along(plan, is_lost)
        walk = walks.shortest(is_lost, moves_in(walk) - 1 if walk else FAR) or walk
        is_shortest = True
    regions.effort = Effort(limits.MAP_STEPS)
    with suppress(OutOfEffort):
        if walk:
            positions = walks.positions(walk)
            last = next(at for at, end in enumerate(positions) if is_lost(end))
            return TrapVerdict(
                _trap_along(regions, walk[:last], positions[: last + 1], is_shortest)
            )
    return TOO_MANY


def _trap_along(
    regions: Regions, walk: Walk, positions: list[Position | Over], is_shortest: bool
) -> Trap:
    names, step, (before, after) = regions.chart.names, walk[-1], positions[-2:]
    rooms = (names[0], *(names[it.to] for it in walk[:-1] if isinstance(it, Gate)))
    if not isinstance(step, Gate):
        mistake = f"Using {quoted(rooms[-1])} leaves no way to win."
        return Trap(rooms, None, None, mistake, is_shortest)
    assert isinstance(before, Position)
    mistake = _mistake(regions, step, regions.own(before), regions.own(after))
    return Trap(
        rooms, None if step.at in (BACK, PASSAGE) else step.at, names[step.to], mistake, is_shortest
    )


def _mistake(regions: Regions, gate: Gate, before: Position | Over, after: Position | Over) -> str:
    assert isinstance(before, Position)
    chart = regions.chart
    here, there = quoted(chart.names[gate.room]), quoted(chart.names[gate.to])
    if isinstance(after, Over):
        return f"Going from {here} to {there} loses the game."
    if gate.lock & ~before.paid:
        held = list(after.held)
        held[gate.key] += 1
        if plan := regions.plan(after._replace(held=tuple(held))):
            acts = [stage.act.what for stage in plan.stages]
            locks = [it for it in acts if isinstance(it, Gate) and it.lock and it.key == gate.key]
            wanted = quoted(chart.names[locks[-1].to]) if locks else "the door that asks for it"
            left = "too few" if len(locks) > 1 else "none"
            return (
                f"Spending {quoted(chart.items[gate.key])} on {there} leaves {left} for {wanted}."
            )
    missing = chart.helpful & ~after.entered & ~regions.region(after).position.entered
    if missing and regions.can_meet(chart.with_contents(after, missing)):
        for room in bits(missing):
            if regions.can_meet(chart.with_contents(after, missing & ~(1 << room))):
                missing &= ~(1 << room)
        counts = (zip(chart.items, chart.contents[room], strict=True) for room in bits(missing))
        items = dict.fromkeys(quoted(item) for held in counts for item, count in held if count)
        rooms = listed((quoted(chart.names[room]) for room in bits(missing)), most=3)
        behind = f"{listed(items, most=3)}, in {rooms}"
        return f"Going from {here} to {there} leaves no way back for {behind}."
    if after.levers is not chart.walked(before, 0).levers or chart.fateful & (
        after.entered ^ before.entered
    ):
        return f"Entering {there} now leaves no way to win."
    return f"Going from {here} to {there} leaves no way back, and no way on to a win."
