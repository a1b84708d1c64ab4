"""The bot, in the real engine, against a search that knows only the rules of doors."""

from collections import deque
from random import Random

from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import prepare
from tests.helpers import pack_of

ROOMS = 7
LOCKS = {"": "", "Key": ' spending "Key"', "Lamp": ' if the party has "Lamp"'}


def random_map(random):
    doors = [{} for _ in range(ROOMS)]
    for room in [*range(1, ROOMS), *random.sample(range(1, ROOMS - 1), 2)]:
        other, lock = random.randrange(room), random.choice(["", "", "Key", "Key", "Lamp"])
        doors[other][room] = lock
        if random.random() < 0.75:
            doors[room][other] = random.choice([lock, lock, ""])
    contents = [[] for _ in range(ROOMS)]
    for item in ("Key", "Key", "Lamp"):
        contents[random.randrange(1, ROOMS - 1)].append(item)
    return doors, contents, random.random() < 0.4


def text_of(doors, contents, going_back):
    lines = ['treasure "Key"', 'treasure "Lamp"', 'hero "Scout" { attack: 1 }']
    for room, ways in enumerate(doors):
        exits = ", ".join(f'0 to "R{to}"{LOCKS[lock]}' for to, lock in ways.items()) or "none"
        items = ", ".join(f'"{item}"' for item in contents[room])
        head = f'{"room" if room else "entrance"} "R{room}"'
        lines.append(f"{head} {{\n exits: {exits}\n{f'contains: {items}' * bool(items)}\n}}")
    rules = f'win: room is "R{ROOMS - 1}"\n going back: {"yes" if going_back else "no"}'
    return "\n".join([*lines, f'mission "M" {{\n {rules}\n}}'])


def earliest_win(doors, contents, going_back):
    """A state is the room, where each room was first entered from, and the locks that are paid."""
    start = (0, frozenset({(0, None)}), frozenset())
    turns, waiting = {start: 0}, deque([start])
    while waiting:
        room, entered, paid = state = waiting.popleft()
        if room == ROOMS - 1:
            return turns[state]
        parents = dict(entered)
        held = [item for seen in parents for item in contents[seen]]
        moves = [(parents[room], paid)] if going_back and room else []
        for to, lock in doors[room].items():
            which = frozenset({room, to}) if doors[to].get(room) == "Key" else (room, to)
            if lock == "Key" and (which in paid or held.count("Key") > len(paid)):
                moves.append((to, paid | {which}))
            elif not lock or (lock == "Lamp" and lock in held):
                moves.append((to, paid))
        for to, now_paid in moves:
            after = (to, frozenset(({to: room} | parents).items()), now_paid)
            if after not in turns:
                turns[after] = turns[state] + 1
                waiting.append(after)
    return None


def test_the_bot_wins_a_small_map_as_early_as_it_can_be_won(count=60):
    answers = set()
    for seed in range(count):
        drawn = random_map(Random(seed))
        table = SensibleBot(prepare(Rulebook(pack_of(text_of(*drawn))))).play(seed)
        won_on = table.turn if table.outcome.result == "won" else None
        assert won_on == earliest_win(*drawn), text_of(*drawn)
        answers.add(won_on)
    assert None in answers and len(answers) > 4
