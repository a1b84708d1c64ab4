"""`lu tune` of a boss's health, and how near its value comes on seeds that it never saw."""

import json
import subprocess
import time

from tests.benchmarks.timing import LU, Row, duration

CASES = (("Defeat the Gnome Lord", "Gnome Lord", 50), ("Feet of Clay", "Golem", 35))


def run():
    for mission, boss, target in CASES:
        field, game = f'health of "{boss}"', ("-p", "london-underground", "-m", mission)
        start = time.perf_counter()
        found = _json("tune", *game, "--vary", field, "--wins", f"{target}%")
        taken = time.perf_counter() - start
        value = f"{field}={found['value']}"
        again = _json("simulate", *game, "--set", value, "--games", "4000", "--seed", "99")
        yield Row(
            f"`lu tune`, the {boss}'s health to {target}%",
            f"{duration(taken)}, {found['games']:,} games",
            f"{again['win_rate']['share']:.1%} in 4,000 other games",
        )


def _json(*arguments):
    return json.loads(subprocess.check_output([*LU, *arguments, "--format", "json"]))
