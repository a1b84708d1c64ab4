"""Work for `bench_simulate`, in a process of its own so that any release can be timed.

It takes a pack, a number of games for each mission and perhaps a bot. It prints each mission's
outcomes, and the processor's seconds for a game.
"""

import json
import sys
import time

import lu_lang

if __name__ == "__main__":
    pack, games = lu_lang.load(sys.argv[1]), int(sys.argv[2])
    bot = {"bot": sys.argv[3]} if sys.argv[3:] else {}
    start = time.process_time()
    outcomes = {
        it.name: lu_lang.simulate(
            pack, it.name, outcomes=True, games=games, seed=at, **bot
        ).outcomes
        for at, it in enumerate(pack.missions, 1)
    }
    print(json.dumps([outcomes, (time.process_time() - start) / games / len(outcomes)]))
