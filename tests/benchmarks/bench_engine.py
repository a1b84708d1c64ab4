"""Actions a second on one core, beside the first release and Catanatron, and the cost of a copy."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import lu_lang
from lu_lang.api.games import Game, SensibleBot, prepare
from tests.benchmarks.timing import FIRST_RELEASE, Row, duration, first_release
from tests.helpers import ROOT

ROUNDS = 9


def run():
    yield from _copying()
    with first_release() as folder, _worker(ROOT, folder) as ours, _worker(folder, folder) as first:
        yield from _playing(ours, first)


def _worker(tree, folder):
    """Both trees play the first release's cards, so they play the very same games."""
    script = Path(__file__).with_name("engine_work.py")
    return subprocess.Popen(
        [sys.executable, script, f"{folder}/content"],
        env=os.environ | {"PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _rate(worker, what):
    print(what, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def _playing(ours, first):
    first.stdout.readline()
    for what in ours.stdout.readline().strip().split("|"):
        # Taking turns evens out a busy machine.
        rounds = [(_rate(ours, what), _rate(first, what)) for _ in range(ROUNDS)]
        rate, ratio = max(it for it, _ in rounds), median(new / old for new, old in rounds)
        beside = f"{ratio:.2f} times as many as commit {FIRST_RELEASE}"
        if what == "Random choices, `Game.apply`":
            beside += f"; {rate / max(_catanatron() for _ in range(3)):.1f} times Catanatron's"
        yield Row(what, f"{rate:,.0f} actions a second", beside)


def _copying():
    """At the start of every fifth activation of the bot's games, garbage collection included."""
    pack = lu_lang.load("london-underground")
    moves, actions = [], []
    for mission in pack.missions:
        game = Game(prepare(pack, mission.name), 1)
        bot = SensibleBot(game.setup)
        while decision := game.decision:
            action, hero = bot(game.state, decision), decision.figure
            is_fresh = decision.kind == "act" and not (hero.has_moved or hero.actions_taken)
            if is_fresh and game.state.clock["activation"] % 5 == 0:
                move = next((it for it in game.legal_actions() if it.verb == "move"), action)
                moves.append((game.state.turn, _copy_and_apply(game, move)))
                actions.append((game.state.turn, _copy_and_apply(game, action)))
            game.apply(action)
    for what, times in ("one move", moves), ("the bot's action, and the monsters' reply", actions):
        for first, last in (1, 5), (6, 12), (13, 30):
            taken = median(each for turn, each in times if first <= turn <= last)
            yield Row(f"A copy and {what}, turns {first} to {last}", duration(taken))


def _copy_and_apply(game, action):
    def four_times():
        # Enough to set off the collection of young garbage.
        start = time.process_time()
        for _ in range(4):
            game.copy().apply(action)
        return (time.process_time() - start) / 4

    return median(four_times() for _ in range(3))


def _catanatron():
    from catanatron import Color, Game, RandomPlayer

    actions, start = 0, time.process_time()
    for seed in range(1, 7):
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        actions += len(getattr(game.state, "action_records", None) or game.state.actions)
    return actions / (time.process_time() - start)
