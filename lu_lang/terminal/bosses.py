"""A boss's odds, as text and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from lu_lang.analysis.bosses.arrival import Firsts, Point, room_words
from lu_lang.analysis.bosses.comings import Coming
from lu_lang.analysis.bosses.summary import BossOdds, RoomOdds, first_points, missions_of
from lu_lang.english import counted, listed, quoted, runs
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.model.variables import variables_in
from lu_lang.numerals import decimal, exact_decimal, per_hundred, percent
from lu_lang.terminal.text_charts import chart, fractions_json
from lu_lang.wording.plain_text import columns, paragraph


def boss_json(odds: BossOdds) -> dict[str, Any]:
    so_far, by_turn = Fraction(), {}
    for turn in range(1, max([odds.last_turn, *odds.arrival]) + 1):
        by_turn[turn] = so_far = so_far + odds.arrival.get(turn, 0)
    return {
        "boss": odds.boss.name,
        "mission": odds.mission.name or None,
        "appears": odds.boss.appears and spell(odds.boss.appears),
        "comings": [
            {"boss": boss, "how": how, "card": card}
            | {"verdict": it and it.verdict, "earliest_turn": it and it.earliest_turn}
            for boss, how, card, it in odds.comings
        ],
        "last_turn": odds.last_turn,
        "rooms": list(map(_room_json, odds.rooms)),
        "plan": {"text": spell(odds.plan), "darkness": odds.darkness},
        "arrival": {
            "distribution": fractions_json(odds.arrival),
            "by_turn": fractions_json(by_turn),
            "mean": str(_mean_turn(odds)) if odds.arrival else None,
        },
        "left_out": list(odds.left_out),
        "changed_by": list(odds.changed_by),
        "unused": list(odds.unused),
        "heroes": odds.heroes,
        "strength": [
            {
                "turn": turn,
                "health": None if health is None else str(health),
                "damage": None if damage is None else str(damage),
                "modifiers": {step: str(amount) for step, amount in modifiers.items()},
            }
            for turn, (health, damage, modifiers) in enumerate(odds.strength, 1)
        ],
    }


def _room_json(room: RoomOdds) -> dict[str, Any]:
    grid: dict[str, dict[str, str]] = {}
    for (darkness, turn), chance in room.grid.items():
        grid.setdefault(str(darkness), {})[str(turn)] = str(chance)
    firsts = {
        name: value._asdict() if isinstance(value, Point) else value
        for name, value in room.firsts._asdict().items()
    }
    return firsts | {"grid": grid}


def boss_text(odds: BossOdds) -> str:
    mission, comings = odds.mission, map(_coming_text, odds.comings)
    where = f" in {quoted(mission.name)}" if mission.name else ""
    if odds.boss.appears is None:
        opening = paragraph(f"{quoted(odds.boss.name)} comes{where} with no roll.", *comings)
        return "\n".join([opening, *_strength(odds)])
    room, name = odds.rooms[0], odds.boss.name
    is_chosen = any(it.boss == name and it.how == "chosen" for it in odds.comings)
    lines = [
        paragraph(
            f"{quoted(odds.boss.name)} appears{where} when {spell(odds.boss.appears)},",
            f"and on turn {odds.last_turn} whatever it rolls.",
            *comings,
            *["These odds take it to be the boss from the start."] * is_chosen,
            *_caveats(odds),
        ),
        "",
        *_firsts_lines([each.firsts for each in odds.rooms], mission),
        "",
        "The chance of one roll in percent, by Darkness (down) and turn (across)"
        + (
            f", in {room_words(room.firsts.traits)}:" if len(odds.rooms) > 1 or odds.traits else ":"
        ),
        "",
        *_grid(room, mission, odds.last_turn),
        "",
        *_arrival(odds),
        *_strength(odds),
    ]
    return "\n".join(lines)


def _coming_text(coming: Coming) -> str:
    boss, card, entering = quoted(coming.boss), quoted(coming.card), coming.entering
    if coming.how == "phase":
        return f"When {card} falls, {boss} takes its place."
    does = f"bring on {boss}" if coming.how == "brought" else f"make {boss} the boss"
    if entering and entering.verdict == "impossible":
        return f"{card} would {does}, but can't be entered."
    if entering and entering.earliest_turn:
        return f"{card} can {does}, on turn {entering.earliest_turn} at the earliest."
    if entering and entering.witness:
        return f"{card} can {does}, by turn {len(entering.witness)}."
    return f"{card} can {does}."


def _caveats(odds: BossOdds) -> Iterator[str]:
    if odds.changed_by:
        yield f"The odds include what {listed(map(quoted, odds.changed_by))} can do to that."
    if odds.unused:
        yield f"The party doesn't use {listed(map(quoted, odds.unused), 'or', most=6)}."
    if odds.left_out:
        yield f"These odds leave out what {listed(map(quoted, odds.left_out))} can do in play."
    if (comes := sum(odds.arrival.values(), Fraction())) < 1:
        yield f"With this plan, the game ends without it {percent(1 - comes)} of the time."


def _mean_turn(odds: BossOdds) -> Fraction:
    """In the games in which it comes."""
    return Fraction(sum(turn * p for turn, p in odds.arrival.items())) / sum(odds.arrival.values())


def first_points_text(pack: Pack, boss: Boss) -> list[str]:
    """A line or two for each kind of room. Raises `TooManyOutcomes`."""
    return _firsts_lines(first_points(pack, boss), missions_of(pack, boss)[0])


def _firsts_lines(rooms: list[Firsts], mission: Mission) -> list[str]:
    alike: dict[tuple[str, str], list[str]] = {}
    for room in rooms:
        possible = _first("possible", room.possible_soonest, room.possible_lightest, mission)
        certain = _first("certain", room.certain_soonest, room.certain_lightest, mission)
        alike.setdefault((possible, certain), []).append(room_words(room.traits))
    if len(alike) < 2:
        return [line for lines in alike for line in lines]
    return [
        line
        for (possible, certain), kinds in alike.items()
        for line in (f"In {listed(kinds, 'or', 3)}:", f"  {possible}", f"  {certain}")
    ]


def _first(word: str, soonest: Point | None, lightest: Point | None, mission: Mission) -> str:
    if soonest is None or lightest is None:
        return f"Never {word} by its roll."
    anywhere = soonest.darkness == mission.darkness_scale.low
    if soonest != lightest:
        return (
            f"First {word} on turn {soonest.turn} (at Darkness {soonest.darkness}), and no "
            f"lighter than Darkness {lightest.darkness} (on turn {lightest.turn})."
        )
    at = [f"on turn {soonest.turn}"] * (soonest.turn > 1 or anywhere)
    at += [f"at Darkness {soonest.darkness}"] * (not anywhere)
    return f"First {word} {' '.join(at)}."


def _grid(room: RoomOdds, mission: Mission, last_turn: int) -> list[str]:
    """Neighbouring rows that are the same are shown once, and so are such columns."""
    depths, turns = mission.darkness_scale.numbers(), range(1, last_turn + 1)

    def column(turn: int) -> list[Fraction]:
        return [room.grid[Point(darkness, turn)] for darkness in depths]

    spans = [list(same) for _, same in groupby(turns, column)]

    def row(darkness: int) -> list[Fraction]:
        return [room.grid[Point(darkness, span[0])] for span in spans]

    body = ([runs(same), *map(_cell, chances)] for chances, same in groupby(depths, row))
    return columns([["", *map(runs, spans)], *body])


def _cell(chance: Fraction) -> str:
    return per_hundred(chance) if chance else "."


def _arrival(odds: BossOdds) -> Iterator[str]:
    if not odds.arrival:
        return
    rooms = "Rooms come from the shuffled deck." if len(odds.rooms) > 1 else ""
    depths = ", ".join(map(str, odds.darkness[: max(odds.arrival)]))
    if "darkness" in variables_in(phrases(odds.boss.appears)):
        yield paragraph(f"With the plan `{spell(odds.plan)}`, Darkness goes {depths}.", rooms)
    elif rooms:
        yield rooms
    yield from ["The turn on which it comes:", "", *chart("Turn", odds.arrival, rising=True), ""]
    yield f"Mean: turn {exact_decimal(_mean_turn(odds))}"


def _strength(odds: BossOdds) -> Iterator[str]:
    first = odds.strength[0]
    heads = ["Health"] * (first.health is not None) + ["Damage"] * (first.damage is not None)
    heads += [f"({number})" for number, _ in enumerate(first.modifiers, 1)]
    if not heads:
        return

    def cells(turn: int) -> list[str]:
        health, damage, modifiers = odds.strength[turn - 1]
        values = [health] * (first.health is not None) + [damage] * (first.damage is not None)
        values += map(modifiers.get, first.modifiers)
        return ["?" if value is None else decimal(value) for value in values]

    turns = groupby(range(1, len(odds.strength) + 1), cells)
    yield ""
    yield f"Its strength against {counted(odds.heroes, 'hero')}, by the turn on which it comes:"
    yield ""
    yield from columns([["Turn", *heads], *([runs(same), *row] for row, same in turns)])
    notes = ["Damage is the mean of one attack."] * (first.damage is not None)
    notes += [f"({number}): {step}" for number, step in enumerate(first.modifiers, 1)]
    yield from ["", *notes] if notes else []
