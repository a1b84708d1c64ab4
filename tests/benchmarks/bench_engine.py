"""Applied actions a second on one core, with random legal choices, beside Catanatron's."""

import random
import time

import lu_lang
from lu_lang.api.games import Game, SensibleBot, prepare
from tests.benchmarks.timing import Row

ROUNDS = 5


def run():
    pack = lu_lang.load("london-underground")
    setups = [prepare(pack, mission.name) for mission in pack.missions]
    bots = [SensibleBot(setup) for setup in setups]
    works = {
        "Random choices, `Setup.play`": lambda: _called_back(setups),
        "Random choices, `legal_actions` and `apply`": lambda: _stepped(setups),
        "The sensible bot's choices": lambda: _with_bots(setups, bots),
        "peer": _catanatron,
    }
    # Taking turns, and keeping each one's best round, evens out a busy machine.
    rates = dict.fromkeys(works, 0)
    for _ in range(ROUNDS):
        for what, work in works.items():
            start = time.process_time()
            actions = work()
            rates[what] = max(rates[what], actions / (time.process_time() - start))
    peer = rates.pop("peer")
    for what, rate in rates.items():
        beside = (
            f"Catanatron, random choices: {peer:,.0f}; lu makes {rate / peer:.1f} times as many"
        )
        yield Row(what, f"{rate:,.0f} actions a second", beside)


def _called_back(setups):
    """Only the players' choices count. What the monsters do in between is thrown in."""
    pick, actions = random.Random(0).choice, 0

    def player(table, decision):
        nonlocal actions
        actions += 1
        return pick(decision.options)

    for setup in setups:
        for seed in range(5):
            setup.play(player, seed)
    return actions


def _stepped(setups):
    pick, actions = random.Random(0).choice, 0
    for setup in setups:
        for seed in range(5):
            game = Game(setup, seed)
            while not game.outcome:
                game.apply(pick(game.legal_actions()))
            actions += len(game.choices)
    return actions


def _with_bots(setups, bots):
    actions = 0

    def player(table, decision):
        nonlocal actions
        actions += 1
        return bot(table, decision)

    for setup, bot in zip(setups, bots, strict=True):  # noqa: B007
        setup.play(player, 0)
    return actions


def _catanatron():
    from catanatron import Color, Game, RandomPlayer

    actions = 0
    for seed in range(1, 7):
        game = Game([RandomPlayer(color) for color in Color], seed=seed)
        game.play()
        actions += len(getattr(game.state, "action_records", None) or game.state.actions)
    return actions
