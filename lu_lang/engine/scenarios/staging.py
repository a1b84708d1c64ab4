"""A table laid out for a scenario, with fixed dice and fixed choices."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.activations import WAIT
from lu_lang.engine.rules.fights import bring_on
from lu_lang.engine.rules.presence import place_figure, put, roll_health
from lu_lang.engine.setup import NOWHERE, Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.dungeon import unprinted_exit
from lu_lang.engine.state.pieces import PARTY, Figure, Piece
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.english import a, listed
from lu_lang.model.figures import Hero, Monster
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Room
from lu_lang.model.scenarios import FixDice, Scenario, ScriptedAnswer
from lu_lang.model.spelling import spell
from lu_lang.rules.attack import Face
from lu_lang.rules.decks import DECKS
from lu_lang.rules.dice_checks import side_of
from lu_lang.rules.exploration import entrance_of


class Failed(Exception):
    def __init__(self, message: str, *hints: str) -> None:
        self.message, self.hints = message, hints


def set_stage(
    book: Rulebook, scenario: Scenario, choices: "FixedChoices", chance: Chance, watcher: Watcher
) -> Table:
    pack = book.pack
    mission = pack.named(Mission)[scenario.mission] if scenario.mission else book.plain_mission
    heroes = [pack.named(Hero)[name] for name in scenario.heroes]
    entrance = entrance_of(pack, mission) or NOWHERE
    setup = Setup(book, mission, heroes, entrance, {it: [] for it in DECKS})
    table = Table(setup, choices, chance, watcher)
    if scenario.effect:
        table.rule_cards.append(table.maker.make(Piece, book.script(scenario), scenario.name))
    table.turn = scenario.turn
    table.health_may_change = True
    darkness = table.darkness if scenario.darkness is None else scenario.darkness
    table.room.darkness = darkness
    if scenario.room:
        tile = book.script(pack.named(Room)[scenario.room])
        table.room = table.dungeon.lay(tile, table.room, unprinted_exit())
        table.room.darkness = darkness
    for hero in heroes:
        if not place_figure(table, book.script(hero), PARTY, row(table, monsters=False)):
            raise Failed("The heroes don't fit on the map.")
    for figure in table.heroes:
        roll_health(table, figure)
    table.round = 1 if scenario.monsters else 0
    with suppress(GameOver):
        for name in scenario.monsters:
            bring_on(table, pack.named(Monster)[name], places=row(table, monsters=True))
    return table


def row(table: Table, monsters: bool) -> list[int]:
    """A side's places: along the middle row from the centre, and then the nearest others."""
    board = table.board
    along = range(board.radius + 1) if monsters else range(-1, -board.radius - 1, -1)
    places = [board.index[q, 0] for q in along]
    return [*places, *board.around(places[-1], 2 * board.radius)]


def stand_apart(table: Table, figure: Figure, other: Figure, hexes: int) -> None:
    board = table.board
    outward = 1 if board.hexes[figure.hex] > board.hexes[other.hex] else -1
    for anchor in board.around(other.hex, 2 * board.radius):
        r = board.hexes[anchor][1]
        free = [
            at
            for at, gap in enumerate(board.apart[anchor])
            if gap == hexes and table.occupants[at] in (None, figure, other)
        ]
        if free and figure is not other and table.occupants[anchor] in (None, figure, other):
            place = min(
                free, key=lambda at: (abs(board.hexes[at][1] - r), -outward * board.hexes[at][0])
            )
            put(table, other, anchor)
            put(table, figure, place)
            return
    raise Failed(f"The map has no free hexes that are {hexes} apart for these two.")


class FixedChance(Chance):
    def __init__(self) -> None:
        self._next: deque[Face | int] = deque()
        self._remaining: list[Face | int] = []
        self.of_boss = self

    def fix(self, line: FixDice) -> None:
        results: list[Face | int] = []
        for face in line.faces:
            results += [face.symbols] * (face.number or 1) if face.symbols else [face.number or 0]
        if line.standing:
            self._remaining = results
        else:
            self.see_all_rolled()
            self._next.extend(results)

    def see_all_rolled(self) -> None:
        if self._next:
            left = ", ".join(map(_shown, self._next))
            raise Failed(f"Fewer dice were rolled than were fixed. Still waiting: {left}.")

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        return [self._result(a(f"{die.name} die"), die.sides) for die in dice]

    def number(self, sides: int) -> int:
        number: int = self._result(f"a d{sides}", range(1, sides + 1))
        return number

    def _result(self, die: str, sides: Sequence[Face | int]) -> Any:
        wanted = [self._next[0]] if self._next else self._remaining
        for result in wanted:
            for side in sides:
                if _same(side, result):
                    if self._next:
                        self._next.popleft()
                    return side
        if self._next:
            raise Failed(f"The next roll is {die}, which can't show `{_shown(self._next[0])}`.")
        hint = "Add it to `the dice show ...`, or write `remaining dice show ...` before this line."
        raise Failed(f"This rolls {die}, and no line says what it shows.", hint)

    def pick(self, count: int) -> int:
        return 0

    def shuffle(self, deck: str, cards: list[Any]) -> None:
        pass


def _same(one: Face | int, other: Face | int) -> bool:
    first, second = (it if isinstance(it, int) else side_of(it) for it in (one, other))
    return first == second


def _shown(result: Face | int) -> str:
    return " and ".join(result) if isinstance(result, tuple) else str(result)


class FixedChoices:
    def __init__(self) -> None:
        self._next: deque[ScriptedAnswer] = deque()

    def fix(self, answers: Sequence[ScriptedAnswer]) -> None:
        self.see_all_made()
        self._next.extend(answers)

    def see_all_made(self) -> None:
        if self._next:
            raise Failed(f"No choice came up for {listed(map(spell, self._next))}.")

    def __call__(self, table: Table, decision: Decision) -> Action:
        if decision.kind == "act":
            return WAIT
        if not self._next:
            return decision.options[0]
        answer = self._next.popleft()
        for at, option in enumerate(decision.options):
            target = option.target
            if (
                answer.number == at + 1
                or (decision.kind == "order" and answer.name == option.text)
                or (decision.kind == "may" and answer.yes is (at == 0))
                or (
                    target
                    and target.holder
                    and answer.name in (target.card.name, target.holder.card.name)
                )
            ):
                return option
        options = listed(map(str, decision.options), "or")
        raise Failed(f"{spell(answer)} isn't one of the choices here, which are {options}.")
