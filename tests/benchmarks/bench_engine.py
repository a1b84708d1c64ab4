"""Actions a second on one core, beside the first release and Catanatron, and the cost of a copy."""

import time
from statistics import median

import lu_lang
from lu_lang.api.games import Game, SensibleBot, prepare
from tests.benchmarks.engine_work import WORKS
from tests.benchmarks.side_by_side import workers
from tests.benchmarks.timing import FIRST_RELEASE, Row, duration

ROUNDS = 25


def run():
    yield from _copying()
    with workers("engine_work.py") as (ours, first):
        yield from _playing(ours, first)


def _playing(ours, first):
    for what in WORKS:
        rounds = [(ours(what), first(what)) for _ in range(ROUNDS)]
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
