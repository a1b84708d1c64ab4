"""Work for `bench_engine`, in a process of its own so that any release can be timed.

It takes the folder of the packs. For each name that it reads, it prints actions a second.
"""

import json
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


WORKS = {
    "Random choices, `Setup.play`": (called_back, "missions"),
    "Random choices, `Game.apply`": (stepped, "missions"),
    "Random choices in scenes, `Game.apply`": (stepped, "scenes"),
}

if __name__ == "__main__":
    london = lu_lang.load(f"{sys.argv[1]}/london-underground")
    city = lu_lang.load(f"{sys.argv[1]}/tomorrow-city")
    setups = {
        "missions": [prepare(london, it.name) for it in london.missions] * 2,
        "scenes": [prepare(city, it.name) for it in city.scenes] * 10,
    }
    for [name] in map(json.loads, sys.stdin):
        work, played = WORKS[name]
        start = time.process_time()
        actions = work(setups[played], at_random)
        print(actions / (time.process_time() - start), flush=True)
