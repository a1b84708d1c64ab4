"""Work for `bench_engine`, in a process of its own so that any release can be timed.

It takes the folder of the packs. For each name that it reads, it prints actions a second.
"""

import random
import sys
import time

import lu_lang
from lu_lang.api.games import Game, prepare


def called_back(setups, player):
    """Only the players' choices count. What the monsters do in between is thrown in."""
    actions = 0

    def counted(table, decision):
        nonlocal actions
        actions += 1
        return choose(table, decision)

    for seed, setup in enumerate(setups):
        choose = player(setup)
        setup.play(counted, seed)
    return actions


def stepped(setups, player):
    actions = 0
    for seed, setup in enumerate(setups):
        game, choose = Game(setup, seed), player(setup)
        while not game.outcome:
            game.legal_actions()
            game.apply(choose(game.state, game.decision))
        actions += len(game.choices)
    return actions


def at_random(setup):
    pick = random.Random(0).choice
    return lambda table, decision: pick(decision.options)


if __name__ == "__main__":
    london = lu_lang.load(f"{sys.argv[1]}/london-underground")
    city = lu_lang.load(f"{sys.argv[1]}/tomorrow-city")
    missions = [prepare(london, it.name) for it in london.missions]
    scenes = [prepare(city, it.name) for it in city.scenes]
    works = {
        "Random choices, `Setup.play`": (called_back, missions * 2, at_random),
        "Random choices, `Game.apply`": (stepped, missions * 2, at_random),
        "Random choices in scenes, `Game.apply`": (stepped, scenes * 10, at_random),
    }
    print(*works, sep="|", flush=True)
    for name in sys.stdin:
        work, *arguments = works[name.strip()]
        start = time.process_time()
        actions = work(*arguments)
        print(actions / (time.process_time() - start), flush=True)
