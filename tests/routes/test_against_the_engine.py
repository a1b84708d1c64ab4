"""Whatever happens in a played game, with cards that bend the rules, was not called impossible."""

import os
import random
from functools import partial

import pytest
from lu_lang.analysis.routes import goals

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.api import games
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from tests.helpers import pack_of

STEPS = [
    *(f"{way} {what} by 2" for way in ("raise", "lower") for what in ("darkness", "turn")),
    "set darkness to 9",
    "set turn to 1",
    "set rule last turn to 9",
    "set rule going back to yes",
    "set rule encounter widening to 5",
    "draw 1 from the treasure deck",
    "draw 1 from the encounter deck",
    'shuffle 2 "Room 0" into the room deck',
    'put "Hidden" on top of the room deck',
    'gain "Quest 0"',
    "lower the boss roll by 4",
    "raise the boss roll by 4",
    'complete "Quest 1"',
]
CARRIERS = [
    'gadget "Card {n}" {{\ndarkness: 1..20\nuses: 2\neffect: between rooms: {step}\n}}',
    'rule "Card {n}" {{ effect: once per turn, between rooms: {step} }}',
    'rule "Card {n}" {{ effect: once per game, after a turn ends: {step} }}',
    'rule "Card {n}" {{ effect: after the party enters a room: {step} }}',
    'rule "Card {n}" {{ effect: after the game starts: {step} }}',
    'rule "Card {n}" {{ effect: after a fight ends: {step} }}',
    'room "Card {n}" {{\nexits: 0, +1\nhazard: {step}\n}}',
]


def random_game(chance):
    def exits():
        return ", ".join(str(chance.randint(-2, 3)) for _ in range(chance.randint(1, 3)))

    def drawn():
        low = chance.randint(1, 12)
        return f"darkness: {low}..{low + chance.randint(0, 3)}"

    def find():
        test = chance.choice(["darkness >=", "darkness <=", "darkness =", "turn >=", "turn <="])
        return f"room is {chance.choice(['damp', 'dry'])} and {test} {chance.randint(1, 10)}"

    appears = chance.choice(["d6 + darkness > 10", "d6 + turn > 5", "d6 + darkness + turn > 19"])
    lines = [
        'trait damp\ntrait dry\ntreasure "Prize"\nhero "Hero" {\nhealth: 99\nattack: 9\n}',
        f'entrance "Stairs" {{ exits: {exits()} }}',
        'room "Hidden" {\ntraits: dry\nexits: +3\nset aside: yes\n}',
        f'boss "Boss" {{\nappears: {appears}\nhealth: 1\nattack: 0\n}}',
        f'mission "M" {{\nboss: "Boss"\nparty: "Hero"\nlast turn: {chance.randint(3, 6)}',
        f"start darkness: {chance.randint(1, 6)}\ngoing back: {chance.choice(['yes', 'no'])}\n}}",
    ]
    for n in range(4):
        trait, one_way = chance.choice(["damp", "dry"]), chance.choice(["yes", "no", "no"])
        lines += [
            f'room "Room {n}" {{\ntraits: {trait}\nexits: {exits()}\none way: {one_way}\n}}',
            f'quest "Quest {n}" {{\n{drawn()}\nfind: {find()}\nreward: "Prize"\n}}',
            f'encounter "Rat {n}" {{\n{drawn()}\ntraits: {trait}\nhealth: 1\nattack: 0\n}}',
        ]
    for n in range(chance.randint(1, 2)):
        lines.append(chance.choice(CARRIERS).format(n=n, step=chance.choice(STEPS)))
    return "\n".join(lines)


class Happenings(games.Watcher):
    def __init__(self):
        self.drawn, self.finished, self.boss_came = set(), set(), False

    def drew(self, deck, card, passed_over):
        if card and not isinstance(card, Room):
            self.drawn.add(card)

    def quest_changed(self, quest, how, stage):
        if how == "completed":
            self.finished.add(quest.card.name)

    def boss_rolled(self, boss, appears, why):
        self.boss_came |= appears and why == "roll"


@pytest.mark.parametrize("seed", [*range(int(os.environ.get("LU_RANDOM_PACKS", "20"))), 352])
def test_what_happens_was_not_impossible(seed):
    text = random_game(random.Random(seed))
    pack, seen = pack_of(text), Happenings()
    setup = games.prepare(pack)
    for game in range(60):
        setup.play(games.RandomBot(game), game, seen)
    explorer, mission = Explorer(pack, shortest=False), pack.mission()
    answers = {name: explorer.quest(mission, pack.named(Quest)[name]) for name in seen.finished}
    for card in seen.drawn:
        answers[f"draw {card.name}"] = explorer.answer(mission, partial(goals.drawing, card=card))
    if seen.boss_came:
        meeting = partial(goals.meeting_boss, appears=pack.bosses[0].appears)
        answers["boss"] = explorer.answer(mission, meeting)
    assert [name for name, answer in answers.items() if answer.verdict == "impossible"] == [], text
