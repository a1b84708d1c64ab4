"""A game in progress, drawn for the terminal."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import cast

from rich.text import Text

from lu_lang import limits
from lu_lang.engine.rules.abilities import hook_of
from lu_lang.engine.rules.doors import obstacle
from lu_lang.engine.rules.previews import preview
from lu_lang.engine.rules.standing import full_health, range_of, rules
from lu_lang.engine.scenes.challenges import PoolQuestion
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.profiles import may_use, works
from lu_lang.engine.state.table import Table
from lu_lang.english import capitalised, counted, listed
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.exits import EXIT_LETTERS
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.rules.attack import total_of
from lu_lang.rules.hexes import Hex, neighbour
from lu_lang.terminal.dice_check_view import check_note, check_question, track_lines
from lu_lang.terminal.plot_view import new_room_note, plot_lines, quest_note
from lu_lang.wording.card_text import Voice
from lu_lang.wording.glossary import rules_with_meanings

_SIDE_STYLES = ("bold cyan", "bold red")
_BAR = 10
_FACTS = (
    *("health", "attack", "deals", "range", "hands", "reload", "slot", "slots", "uses"),
    *("faces", "die", "limit", "rolls", "against"),
)


def table_lines(table: Table) -> list[Text]:
    """The tracks, the room, the map of the fight or of the dungeon, and the figures."""
    if table.setup.scene:
        return _scene_lines(table)
    scale = table.settings.darkness_scale
    track = "".join("█" if level <= table.darkness else "░" for level in scale.numbers())
    tracks = "".join(f"   {capitalised(name)} {value}" for name, value in table.tracks.items())
    lines = [
        Text(heading(table), "bold"),
        Text(f"Darkness {track} {table.darkness}{tracks}"),
        Text(),
    ]
    lines += [*(_fight_map(table) if table.round else dungeon_map(table)), Text()]
    marks = marks_of(table)
    width = max((len(figure.name) for figure in table.figures), default=0)
    lines += [_figure_line(table, figure, marks[figure], width) for figure in marks]
    return lines + reminders(table)


def heading(table: Table) -> str:
    room = table.room
    facts = [
        *sorted(room.labels),
        *["one way"] * ((isinstance(room.tile, Room) and room.tile.one_way) or room.is_cut_off),
    ]
    place = room.name + (f" ({', '.join(facts)})" if facts else "")
    now = f"Turn {table.turn} of {rules(table).last_turn}" + f", round {table.round}" * bool(
        table.round
    )
    return f"{now}: {place}"


def reminders(table: Table) -> list[Text]:
    """Of what the party is after, and what bars its way."""
    lines = [] if table.round else plot_lines(table)
    boss = table.coming_boss
    if boss and boss.appears and not table.round:
        lines.append(Text(f"{boss.name} appears when {Voice().spell(boss.appears)}.", "dim"))
    for quest in table.quests:
        card = cast(Quest, quest.card)
        where = quest_note(quest)
        when = f", by turn {quest.drawn_on + card.within}" if card.within else ""
        lines.append(Text(f"Quest: {quest.name}{where}{when}", "yellow"))
    return lines


def _scene_lines(table: Table) -> list[Text]:
    width = max((len(figure.name) for figure in table.figures), default=0)
    figures = [_figure_line(table, it, mark, width) for it, mark in marks_of(table).items()]
    return [Text(table.setup.mission.name, "bold"), *map(Text, track_lines(table)), *figures]


def marks_of(table: Table) -> dict[Figure, str]:
    """Heroes go by seat number, and the others by a letter that they keep."""
    others = [figure for figure in table.figures if not figure.is_hero]
    marks = {hero: str(seat) for seat, hero in enumerate(table.heroes, 1) if not hero.gone}
    return marks | {it: ascii_lowercase[(it.seat - len(table.heroes) - 1) % 26] for it in others}


def _fight_map(table: Table) -> list[Text]:
    board, marks = table.board, marks_of(table)
    cells = {}
    for at, place in enumerate(board.hexes):
        figure = table.occupants[at]
        cells[place] = Text(board.name(at), "dim")
        if figure:
            style = "strike" if figure.down else _SIDE_STYLES[figure.side]
            cells[place] = Text(f"[{marks[figure]}]", style)
    return _hex_rows(cells)


def hexes_beyond(table: Table) -> dict[int, Hex]:
    """Where to show each exit here that has no room yet, by its position among the exits.

    Two exits can share a side, and then the later one stands further out.
    """
    taken, places = {room.hex for room in table.dungeon.rooms}, {}
    for at, way in enumerate(table.room.exits):
        if way.leads_to is None:
            place = table.dungeon.hex_beyond(table.room, way)
            while place in taken:
                place = neighbour(place, way.direction)
            places[at] = place
            taken.add(place)
    return places


def dungeon_map(table: Table) -> list[Text]:
    """Each tile shows its Darkness, and the hex beyond each unused exit here shows its letter."""
    from_here = {}
    for at, place in hexes_beyond(table).items():
        is_barred = obstacle(table, table.room, table.room.exits[at])
        from_here[place] = Text(EXIT_LETTERS[at], "red" if is_barred else "yellow")
    tiles = {room.hex: Text(f"({room.darkness})") for room in table.dungeon.rooms}
    tiles[table.room.hex] = Text(f"[{table.darkness}]", _SIDE_STYLES[0])
    return _hex_rows(tiles | from_here)


def _hex_rows(cells: Mapping[Hex, Text]) -> list[Text]:
    left = min(2 * q + r for q, r in cells)
    rows = [r for _, r in cells]
    lines = []
    for row in range(min(rows), max(rows) + 1):
        line = Text()
        for q in sorted(q for q, r in cells if r == row):
            cell = cells[q, row]
            line.append(" " * (4 + 2 * (2 * q + row - left) - len(cell) // 2 - len(line)))
            line.append_text(cell)
        lines.append(line)
    return lines


def _figure_line(table: Table, figure: Figure, mark: str, width: int) -> Text:
    full = full_health(table, figure)
    filled = -(-_BAR * figure.health // full)
    line = Text.assemble((f"{mark:>2} ", _SIDE_STYLES[figure.side]), f"{figure.name:<{width}} ")
    line.append("█" * filled, "green" if 2 * figure.health > full else "red")
    line.append("░" * (_BAR - filled) + f" {figure.health:>2}/{full}")
    notes = ["down"] * figure.down + state_of(figure)
    return line.append(f"  {', '.join(notes)}" * bool(notes), "yellow")


def state_of(piece: Piece) -> list[str]:
    known = [spell(it) for it in (piece.memory.dice, piece.memory.damage_type) if it]
    counters = [f"remembers {listed(known)}"] * bool(known)
    counters += [f"{name} {count}" for name, count in piece.counters.items() if count]
    return [it.name + f" ×{it.count}" * (it.count > 1) for it in piece.statuses] + counters


def gear_lines(table: Table) -> Iterator[str]:
    for hero in table.heroes:
        if not hero.gone:
            yield f"{hero.name}:"
            yield from (f"  {item_text(hero, item)}" for item in hero.items if item.host is None)


def item_text(hero: Figure, item: Piece) -> str:
    notes = state_of(item) + ["worn"] * (hero.worn is item) + ["empty"] * bool(item.wait)
    notes += [counted(item.uses, "use")] if item.uses else []
    if not works(item):
        notes.append("not in use" if may_use(hero, item) else "can't use it")
    parts = f" with {listed(item_text(hero, part) for part in item.parts)}" if item.parts else ""
    return item.name + (f" ({', '.join(notes)})" if notes else "") + parts


def _written(value: object) -> str:
    return listed(map(spell, value)) if isinstance(value, tuple) else spell(value)


def card_lines(card: Declared) -> list[str]:
    fields = card.__dict__
    facts = [f"{name} {_written(fields[name])}" for name in _FACTS if fields.get(name)]
    facts += [*fields.get("traits", ()), *fields.get("tags", ())]
    steps = [line for name in ("cancelling", "outcomes", "counts") for line in fields.get(name, ())]
    return [
        f"{card.name} ({', '.join([card.keyword, *facts])})",
        *(f"  {spell(it)}" for it in steps),
        *(f"  {it}" for it in rules_with_meanings(card)),
    ]


def question_lines(decision: Decision) -> list[str]:
    who = decision.figure.name if decision.figure else "The party"
    card, step = decision.card, decision.phrase
    if isinstance(step, PoolQuestion):
        return check_question(step, decision.figure)
    if decision.kind == "place" and card:
        return [*card_lines(card.card), "Where does it go?"]
    if card and decision.kind == "order":
        what = "do you keep" if isinstance(step, s.Draw) else "is drawn first"
        return [f"{who}, {card.name}: which of these {what}?"]
    if card and isinstance(step, s.Operation):
        return [f"{who}, {card.name}: {Voice(card.card).spell(step)}."]
    questions = {
        "start": "{}, pick your gear.",
        "act": "{}, what do you do?",
        "gear": "Move which item?",
    }
    return [questions.get(decision.kind, "Which way?").format(who)]


def option_text(table: Table, decision: Decision, action: Action) -> str:
    return ": ".join(filter(None, option_parts(table, decision, action)))


def option_parts(table: Table, decision: Decision, action: Action) -> tuple[str, str]:
    """An option, and what a player would look up before taking it."""
    card, figure, step = action.card, decision.figure, decision.phrase
    note = ""
    if isinstance(step, s.Choice) and decision.card:
        steps = step.alternatives[action.number].steps
        return capitalised(Voice(decision.card.card).steps(steps)), ""
    if isinstance(step, PoolQuestion):
        note = check_note(table, step, action)
    elif action.verb == "exit":
        note = new_room_note(table, action)
    elif isinstance(action.target, PlacedRoom):
        note = f"Darkness {action.target.darkness}"
    elif action.verb == "attack" and card and figure and isinstance(action.target, Figure):
        gap = table.board.apart[figure.hex][action.target.hex]
        note = _attack_note(table, figure, card, action.target)
        note += ", walking first" * (gap > range_of(table, figure, card))
    elif action.verb == "use" and card and card.script.actions:
        note = Voice(card.card).steps(hook_of(action).phrase.steps)
        note += f" ({counted(card.uses, 'use')} left)" if card.uses else ""
    elif decision.kind == "start":
        note = " ".join(rules_with_meanings(table.book.pack.named(Item)[action.text]))
    return str(action), note


def _attack_note(table: Table, figure: Figure, source: Piece, target: Figure) -> str:
    coming = preview(table, figure, source, target)
    if coming is None:
        return f"{spell(source.card.__dict__['attack'])}, before changes that hang on a roll"
    roll = coming.roll
    is_usual = coming.damage_type in (None, table.settings.default_damage)
    notes = [spell(total_of(roll)) + f" ({coming.damage_type})" * (not is_usual)]
    notes += [f"the {'higher' if roll.keep is max else 'lower'} of two rolls"] * bool(roll.keep)
    for symbol, count in roll.rerolls:
        notes.append(f"reroll {'all' if count >= limits.DICE else count} {symbol}")
    notes += [f"+{spell(it.amount)} {spell(it.damage_type)} on a hit" for it in roll.extras]
    if coming.may_change:
        notes.append(f"{listed(it.name for it in coming.may_change)} may change it")
    return ", ".join(notes)
