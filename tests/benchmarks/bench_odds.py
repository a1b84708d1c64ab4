"""Dice against icepool, exact deck odds against Storm, and the width of brackets."""

import json
import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

from lu_lang.analysis.dice.distributions import distribution
from lu_lang.api.odds import odds
from lu_lang.api.packs import load
from lu_lang.api.routes import reach_odds
from lu_lang.rules.formulas import Place
from tests.benchmarks.decks import CARDS, GOAL, prism_model, tile_deck
from tests.benchmarks.packs import times
from tests.benchmarks.timing import (
    FIRST_RELEASE,
    LU,
    Row,
    against,
    duration,
    first_release,
    process,
)
from tests.helpers import pack_of

ROOT = Path(__file__).parents[2]
STORM_SECONDS = 120
"""Storm is stopped after this long: its sparse engine would soon run out of memory."""


def run():
    yield from dice()
    with tempfile.TemporaryDirectory() as folder:
        for count in (12, 16, 20):
            yield exact_deck(Path(folder), count)
        for count in (12, 16):
            yield exact_deck(Path(folder), count, with_cards=True)
    yield from brackets()
    yield from quests()
    yield from commands()


def cpu(work, repeats=1):
    """The least time of a call, and its result. CPU time counts unless threads inflate it."""
    taken = []
    for _ in range(repeats):
        start, wall = time.process_time(), time.perf_counter()
        result = work()
        taken.append(min(time.process_time() - start, time.perf_counter() - wall))
    return min(taken), result


def dice():
    from icepool import Die
    from icepool.evaluator import sum_evaluator

    def forget():
        """It also remembers the sums of kept dice, whichever die asks."""
        vars(sum_evaluator).pop("_cache", None)

    def white(star=1):
        return Die([1, 1, star, 0, 0, 0])

    def blue(star=1):
        return Die([1, 1, star, 2, 0, 0])

    def d(sides):
        return Die(range(1, sides + 1))

    # icepool remembers sums on each die, so every run makes its dice anew.
    rolls = {
        "2 white + 2 blue + 1 per bolt": lambda: 2 @ white() + 2 @ blue(),
        "max(0, 6 white + 4 blue + 1 per bolt + 1 per star - 3)": lambda: (
            6 @ white(2) + 4 @ blue(2) - 3
        ).clip(0, None),
        "3d6 + 2d8": lambda: 3 @ d(6) + 2 @ d(8),
        "30 white + 20 blue + 1 per bolt": lambda: 30 @ white() + 20 @ blue(),
        "100d6": lambda: 100 @ d(6),
    }
    rolls |= {
        "4d6kh3": lambda: d(6).highest(4, 3),
        "2d20kl1": lambda: d(20).lowest(2, 1),
        "10d10kh5 + 2": lambda: d(10).highest(10, 5) + 2,
        "40d20kl15": lambda: d(20).lowest(40, 15),
        "d6!": lambda: d(6).explode(depth=10),
        "3d6!": lambda: 3 @ d(6).explode(depth=10),
        "8d10!": lambda: 8 @ d(10).explode(depth=10),
        "5d10!kh3": lambda: d(10).explode(depth=10).highest(5, 3),
        "4dF": lambda: 4 @ Die([-1, 0, 1]),
        "8 house": lambda: 8 @ Die([0, 0, 1, 1, 2, 2]),
        "total bolt on 6 blue": lambda: 6 @ Die([0, 0, 0, 1, 0, 0]),
    }
    pack = pack_of("die house { faces: 0, 0, 1, 1, 2, 2 }", extends="london-underground")
    for text, roll in rolls.items():
        formula = odds(pack, text).duel.attack

        def theirs(roll=roll):
            forget()
            die = roll()
            whole = die.denominator()
            return {value: Fraction(weight, whole) for value, weight in die.items()}

        ours, found = cpu(lambda formula=formula: distribution(formula, pack, Place(1, 1)), 20)
        peer, expected = cpu(theirs, 20)
        assert found == expected
        yield Row(f"`{text}`", duration(ours), against("icepool", peer, ours))


def exact_deck(folder, count, with_cards=False):
    """Each side has a process of its own, and is timed from its parsed model to the chance."""
    (folder / "deck.lu").write_text(tile_deck(count) + CARDS * with_cards)
    (folder / "deck.nm").write_text(prism_model(count, with_cards=with_cards))
    ours = apart("lu", folder / "deck.lu")
    found = {engine: apart(engine, folder / "deck.nm") for engine in ("sparse", "dd")}
    engine = min(filter(found.get, found), key=lambda name: found[name]["seconds"], default=None)
    if engine:
        assert abs(found[engine]["chance"] - ours["chance"]) < 1e-6
        peer = against(f"Storm ({engine})", found[engine]["seconds"], ours["seconds"])
    else:
        peer = against("Storm, stopped unfinished", STORM_SECONDS, ours["seconds"])
    return Row(
        f"Exact chance, {count} tiles, 10 turns" + ", a doom track and a lantern" * with_cards,
        f"{duration(ours['seconds'])}, {ours['megabytes']:.0f} MB",
        peer,
    )


def apart(side, path):
    command = [sys.executable, "-m", __name__, side, str(path)]
    try:
        done = subprocess.run(command, capture_output=True, timeout=STORM_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        return None
    return json.loads(done.stdout.splitlines()[-1])


def lu_side(path):
    from lu_lang.analysis.exploration.chances.estimates import STUDY, estimates
    from lu_lang.analysis.exploration.explorer import Explorer
    from lu_lang.analysis.exploration.goals import Entering
    from lu_lang.questions.routes import condition_of

    pack = load(path)
    goal = condition_of(pack, GOAL)
    reach_odds(pack_of(tile_deck(10)), GOAL)  # Imports NumPy, as Storm is imported.

    def work():
        (found,) = estimates(Explorer(pack).games(pack.mission()), [Entering(goal)], STUDY)
        chance = found.odds.chance
        assert chance.exact
        return chance.low

    return work


def storm_side(engine, path):
    import stormpy

    program = stormpy.parse_prism_program(path)
    wanted = stormpy.parse_properties('Pmax=? [F "met"]', program)

    def sparse():
        model = stormpy.build_model(program, wanted)
        found = stormpy.model_checking(model, wanted[0], only_initial_states=True)
        return found.get_value(next(iter(model.initial_states)))

    def symbolic():
        environment = stormpy.Environment()
        environment.dd().sylvan().number_of_threads = 1  # lu has one thread too.
        model = stormpy.build_symbolic_model(program, wanted, environment=environment)
        found = stormpy.model_checking(model, wanted[0], only_initial_states=True)
        found.filter(stormpy.create_filter_initial_states(model))
        return found.get_max()

    return sparse if engine == "sparse" else symbolic


def brackets():
    for count, turns, boss in (
        (30, 20, 32),
        (48, 10, 24),
        (48, 30, 40),
        (100, 30, 30),
        (200, 30, 30),
    ):
        pack = pack_of(tile_deck(count, turns, seed=1, boss=boss))
        taken, found = cpu(lambda pack=pack: reach_odds(pack, GOAL).chance)
        width = f"{100 * (found.high - found.low):.2f} points wide"
        yield Row(f"Bracket, {count} tiles, {turns} turns", f"{duration(taken)}, {width}")


def quests():
    """Each release has its own game. Both have 100 pairs of a quest and a mission."""
    with first_release() as first, tempfile.TemporaryDirectory() as folder:

        def taken(pack, tree=ROOT, repeats=3, flags=()):
            options = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(tree)}}
            return process([*LU, "quests", "-p", pack, *flags], repeats, **options)[0]

        ours, theirs = taken("london-underground"), taken("london-underground", first)
        yield Row("`lu quests`, 100 pairs", duration(ours), against(FIRST_RELEASE, theirs, ours))
        closely = taken("london-underground", repeats=1, flags=["--thorough"])
        yield Row("With `--thorough`", duration(closely))
        yield Row("On 3 times the game", duration(taken(times(Path(folder, "x3"), 3), repeats=1)))


def commands():
    calls = {
        "`lu quests` for one quest": ["quests", "Demonbane's Journal"],
        "`lu reach`": ["reach", "room is electric and darkness >= 15", "-m", "Feet of Clay"],
        "`lu odds --best`": ["odds", "--best", "--against", "Golem"],
        "`lu boss`": ["boss", "Vampire"],
    }
    for what, call in calls.items():
        taken, peak = process([*LU, *call, "-p", "london-underground"], repeats=1)
        yield Row(f"{what}, whole process", f"{duration(taken)}, {peak:.0f} MB")


if __name__ == "__main__":
    import resource

    side, path = sys.argv[1:]
    seconds, chance = cpu(lu_side(path) if side == "lu" else storm_side(side, path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"seconds": seconds, "chance": chance, "megabytes": peak}))
