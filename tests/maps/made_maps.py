"""Drawn maps as plain data, a brute-force solver that shares no code with lu, and a generator."""

from collections import deque
from random import Random
from typing import NamedTuple

KEY = "Small Key"


class Door(NamedTuple):
    to: int
    needs: str | None = None
    spends: str | None = None
    closed: bool = False


class Place(NamedTuple):
    doors: tuple[Door, ...]
    contains: tuple[str, ...] = ()
    one_way: bool = False
    opens: tuple[int, int] | None = None
    """A hazard opens the exits from one room to another."""


class Plan(NamedTuple):
    """Room 0 is the entrance, and the last room wins."""

    places: tuple[Place, ...]
    going_back: bool = False
    prize: str | None = None
    """The party must have it to win."""


def text_of(plan, last_turn=200):
    places = plan.places
    doors = [door for place in places for door in place.doors]
    items = {it for place in places for it in place.contains} | {plan.prize}
    items |= {it for door in doors for it in (door.needs, door.spends)}
    lines = [f'treasure "{item}"' for item in sorted(items - {None})]
    for at, place in enumerate(places):
        exits = [
            f'0 to "R{door.to}"'
            + f' if the party has "{door.needs}"' * bool(door.needs)
            + f' spending "{door.spends}"' * bool(door.spends)
            + " closed" * door.closed
            for door in place.doors
        ]
        lines += [
            f'{"room" if at else "entrance"} "R{at}" {{',
            f"exits: {', '.join(exits) or 'none'}",
        ]
        if at and place.contains:
            lines.append("contains: " + ", ".join(f'"{it}"' for it in place.contains))
        if at and place.one_way:
            lines.append("one way: yes")
        if at and place.opens:
            lines.append('hazard: open the exit from "R{}" to "R{}"'.format(*place.opens))
        lines.append("}")
    win = f'room is "R{len(places) - 1}"' + f' and the party has "{plan.prize}"' * bool(plan.prize)
    back = "yes" if plan.going_back else "no"
    lines += ['hero "Scout" { attack: 5 }', 'mission "Heist" {', f"win: {win}"]
    return "\n".join([*lines, f"going back: {back}", f"last turn: {last_turn}", "}", ""])


class Solution(NamedTuple):
    win_turn: int | None
    first_turns: dict[int, int]
    """For each room that can be entered."""
    trap_turn: int | None


def solved(plan):
    """From every state of the game, one move at a time."""
    places, won = plan.places, "won"

    def moves(state):
        room, held, paid, parents = state
        opened = {places[it].opens for it, _ in parents}
        for at, door in enumerate(places[room].doors):
            left, now_paid = list(held), set(paid)
            if (door.closed and (room, door.to) not in opened) or (
                door.needs and door.needs not in held
            ):
                continue
            if door.spends and (room, at) not in paid:
                if door.spends not in held:
                    continue
                left.remove(door.spends)
            if door.spends:
                facing = enumerate(places[door.to].doors)
                now_paid |= {
                    (door.to, n) for n, it in facing if (it.to, it.spends) == (room, door.spends)
                }
                now_paid.add((room, at))
            yield arrival(room, door.to, left, now_paid, parents)
        if plan.going_back and room and not places[room].one_way:
            yield arrival(room, dict(parents)[room], held, paid, parents)

    def arrival(left, room, held, paid, parents):
        if room == len(places) - 1 and (not plan.prize or plan.prize in held):
            return room, won
        if room and room not in dict(parents):
            held = [*held, *places[room].contains]
            parents = parents | {(room, left if plan.going_back else 0)}
        return room, (room, tuple(sorted(held)), frozenset(paid), parents)

    start = (0, (), frozenset(), frozenset())
    turns, first_turns, before, waiting = {start: 0}, {}, {}, deque([start])
    while waiting:
        state = waiting.popleft()
        for room, after in moves(state):
            first_turns.setdefault(room, turns[state] + 1)
            before.setdefault(after, []).append(state)
            if after not in turns:
                turns[after] = turns[state] + 1
                waiting += [after] * (after != won)
    alive, waiting = {won}, deque([won])
    while waiting:
        fresh = set(before.get(waiting.popleft(), ())) - alive
        alive |= fresh
        waiting += fresh
    traps = [turn for state, turn in turns.items() if state not in alive and won in turns]
    first_turns.pop(0, None)
    return Solution(turns.get(won), first_turns, min(traps, default=None))


def dungeon(seed, size):
    """In the style of a console adventure: small keys, tools, a boss key, switches and drops."""
    lot = Random(seed)
    doors, contains, opens = [[] for _ in range(size)], [[] for _ in range(size)], {}
    locks, drops, loops = lot.uniform(0.08, 0.25), lot.choice((0, 0.04, 0.1)), lot.uniform(0.1, 0.5)
    spare, tools = lot.choice((0, 0, 0.2, 1)), []

    def join(here, there, back=True, **kind):
        doors[here].append(Door(there, **kind))
        doors[there] += [Door(here, **kind)] * back

    def hide(item, before):
        contains[lot.randrange(max(1, before - lot.choice((6, 15, size))), before)].append(item)

    def near(room):
        free = [it for it in range(room) if len(doors[it]) < 4]
        return lot.choice(free[-lot.choice((2, 5, 12)) :])

    for room in range(1, size):
        parent, roll = near(room), lot.random() if room > 2 else 1
        if room == size - 1:
            hide("Boss Key", room)
            join(parent, room, needs="Boss Key")
        elif roll < locks:
            for _ in range(1 + (lot.random() < spare)):
                hide(KEY, room)
            join(parent, room, spends=KEY)
        elif roll < locks + 0.08:
            if not tools or lot.random() < 0.5:
                tools.append(f"Tool {len(tools) + 1}")
                hide(tools[-1], room)
            join(parent, room, needs=lot.choice(tools))
        elif roll < locks + 0.11 and (switch := lot.randrange(1, room)) not in opens:
            opens[switch] = (parent, room)
            join(parent, room, back=False, closed=True)
            join(room, parent, back=False)
        elif roll < locks + 0.11 + drops:
            join(parent, room, back=False)
            join(room, near(room), back=False)
        else:
            join(parent, room)
        if 2 < room < size - 1 and lot.random() < loops and (other := near(room)) != parent:
            kind = lot.choice(
                ({}, {"back": False}, {"spends": KEY}, {"needs": lot.choice(tools or [None])})
            )
            join(room, other, **kind)
            if kind.get("spends") and lot.random() < 0.7:
                hide(KEY, room)
    places = (
        Place(tuple(doors[at]), tuple(contains[at]), False, opens.get(at)) for at in range(size)
    )
    return Plan(tuple(places), going_back=lot.random() < 0.15)


def labyrinth(seed, size):
    """On a grid, as the first such adventures were, with many loops and shutters."""
    lot, spots, links = Random(seed), [(0, 0)], []
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    while len(spots) < size:
        here = lot.randrange(max(0, len(spots) - lot.choice((3, 10, size))), len(spots))
        (x, y), (dx, dy) = spots[here], lot.choice(steps)
        if (x + dx, y + dy) not in spots:
            links.append((here, len(spots)))
            spots.append((x + dx, y + dy))
    loops, locks, shutters = lot.uniform(0.1, 0.7), lot.uniform(0.08, 0.25), lot.uniform(0, 0.3)
    extra = [
        (here, there)
        for there, (x, y) in enumerate(spots[:-1])
        for here, (a, b) in enumerate(spots[:there])
        if abs(x - a) + abs(y - b) == 1 and (here, there) not in links and lot.random() < loops
    ]
    doors, contains = [[] for _ in spots], [[] for _ in spots]
    keys, tools = lot.uniform(0.8, 1.6), {}
    for here, there in links + extra:
        roll, kind, is_loop = lot.random() if there > 2 else 1, {}, (here, there) in extra
        if there == size - 1:
            kind = {"needs": "Boss Key"}
        elif roll < locks:
            kind = {"spends": KEY}
            for _ in range(max(not is_loop, int(keys + lot.random()))):
                contains[lot.randrange(1, there)].append(KEY)
        elif roll < locks + 0.07:
            kind = {"needs": lot.choice(("Ladder", "Bow", "Switch"))}
        if tool := kind.get("needs"):
            tools[tool] = min(there, tools.get(tool, size))
        ways = [(here, there), (there, here)]
        if not kind and lot.random() < shutters * (1 if is_loop else 0.3):
            ways = [lot.choice(ways) if is_loop else ways[0]]
        for start, end in ways:
            doors[start].append(Door(end, **kind))
    for tool, before in tools.items():
        contains[lot.randrange(1, before)].append(tool)
    return Plan(
        tuple(Place(tuple(it), tuple(held)) for it, held in zip(doors, contains, strict=True))
    )


def warren(seed, size):
    """Anything goes: two kinds of key, one-sided locks, one-way rooms, going back and a prize."""
    lot, doors = Random(seed), [[] for _ in range(size)]
    kinds = [*[{}] * 4, *[{"spends": KEY}] * 3, {"needs": "Lamp"}, {"closed": True}]
    kinds += lot.choice([[], [{"spends": "Rope"}], [{"needs": "Lamp", "spends": KEY}]])
    pairs = [(lot.randrange(max(0, room - 3), room), room) for room in range(1, size)]
    for here, there in pairs + [lot.sample(range(size), 2) for _ in range(lot.randrange(size))]:
        doors[here].append(Door(there, **(kind := lot.choice(kinds))))
        doors[there] += [Door(here, **it) for it in lot.choice([*[[kind]] * 4, [{}], []])]
    closed = [(at, door.to) for at, own in enumerate(doors) for door in own[:6] if door.closed]
    places = (
        Place(
            tuple(own[:6]),
            tuple(lot.choices([KEY, KEY, KEY, "Lamp", "Rope"], k=lot.randrange(3))),
            lot.random() < 0.2,
            lot.choice([None, *closed]) if at else None,
        )
        for at, own in enumerate(doors)
    )
    return Plan(tuple(places), lot.random() < 0.3, lot.choice([None, None, "Lamp"]))


def varied(seed, size):
    """With one twist: going back past one-way rooms, a prize to fetch, or two kinds of key."""
    lot, plan = Random(seed), (dungeon, labyrinth)[seed % 2](seed, size)
    places = list(plan.places)
    if seed % 3 == 0:
        places = [it._replace(one_way=lot.random() < 0.1) for it in places]
        return Plan(tuple(places), going_back=True)
    if seed % 3 == 1:
        at = lot.randrange(1, size - 1)
        places[at] = places[at]._replace(contains=(*places[at].contains, "Prize"))
        return Plan(tuple(places), plan.going_back, "Prize")

    def key_for(*rooms):
        return KEY if max(rooms) < size // 2 else "Iron Key"

    for at, place in enumerate(places):
        doors = (it._replace(spends=it.spends and key_for(at, it.to)) for it in place.doors)
        held = (key_for(at + 3) if it == KEY else it for it in place.contains)
        places[at] = place._replace(doors=tuple(doors), contains=tuple(held))
    return plan._replace(places=tuple(places))


SHAPES = (dungeon, labyrinth, varied, warren)
