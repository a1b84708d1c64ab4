"""Work for `bench_bots`, in a process of its own so that any release can be timed.

It takes the folder of the packs. For each mission's position, number of games and options that
it reads, it prints the outcomes and the processor's seconds.
"""

import json
import sys
import time

import lu_lang

if __name__ == "__main__":
    pack = lu_lang.load(f"{sys.argv[1]}/london-underground")
    for at, games, options in map(json.loads, sys.stdin):
        mission, start = pack.missions[at].name, time.process_time()
        played = lu_lang.simulate(pack, mission, outcomes=True, games=games, seed=at + 1, **options)
        print(json.dumps([played.outcomes, time.process_time() - start]), flush=True)
