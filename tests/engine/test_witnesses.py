"""The routes that `lu quests` gives can be walked in the engine."""

import pytest

import lu_lang
from lu_lang.api.routes import quests
from lu_lang.engine.log import Recorder
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules import finds, turns
from lu_lang.engine.setup import Setup, starting_decks
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.table import Table
from lu_lang.model.base import construct
from lu_lang.model.figures import Hero
from lu_lang.model.items import Quest
from lu_lang.rules.exploration import entrance_of
from tests.helpers import CASES

# The analyses assume that the party survives.
WALKER = construct(Hero, {"name": "Walker"})
PACKS = [
    ("beyond-the-veil", ["The Pumping Station"]),
    *((path, [None]) for path in (CASES / "tour.lu", *sorted((CASES / "decks").glob("*.lu")))),
]


class Luck(Chance):
    """Shuffles nothing, and rolls low, which keeps every boss here away if anything can."""

    def __init__(self):
        super().__init__(0)
        self.of_boss = self

    def number(self, sides):
        return 1

    def shuffle(self, deck, cards):
        pass


def walk(book, mission, quest, witness):
    decks = starting_decks(book.pack, mission)
    assert quest in decks["treasure"]
    tiles = []
    for step in witness:
        if step.is_new:
            names = [tile.name for tile in decks["room"]]
            tiles.append(decks["room"].pop(names.index(step.room)))
    decks = {"room": tiles[::-1], "encounter": [], "treasure": []}
    setup = Setup(book, mission, [WALKER], entrance_of(book.pack, mission), decks)
    recorder = Recorder()
    table = Table(setup, lambda table, decision: decision.options[0], Luck(), recorder)
    turns.seat_heroes(table)
    for step in witness:
        table.heroes[0].health = 15
        turns.move_party(table, way_for(table, step))
        assert (table.room.name, table.darkness) == (step.room, step.darkness)
        if step is not witness[-1]:
            assert turns.why_boss_comes(table) is None
            if step.meets == 0:
                table.decks["treasure"].pile.append(quest)
                finds.draw(table, "treasure", 1)
            turns.end_turn(table)
    assert table.turn == len(witness)
    return [entry["how"] for entry in recorder.entries if entry["event"] == "quest_changed"]


def way_for(table, step) -> Action:
    verb = "back" if step.exit == "back" else "again" if step.again else "exit"
    return next(
        way
        for way in turns.ways_on(table)
        if way.verb == verb
        and (verb == "back" or table.room.exits[way.number].number == step.exit)
        and (verb != "again" or way.target.name == step.room)
    )


def test_every_witness_replays():
    walked = 0
    for path, missions in PACKS:
        pack = lu_lang.load(path)
        book = Rulebook(pack)
        for mission, name, answer in (row for it in missions for row in quests(pack, it)):
            if answer.verdict == "possible":
                quest = pack.find(Quest, name)
                try:
                    news = walk(book, pack.mission(mission), quest, answer.witness)
                except lu_lang.LuError as error:
                    pytest.fail(f"{name} in {mission}: {error}")
                assert news == ["taken", *["advanced"] * (len(quest.find) - 1), "completed"]
                walked += 1
    assert walked >= 16
