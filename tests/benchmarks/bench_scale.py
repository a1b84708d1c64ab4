"""Every command on the shipped game, and on a pack of 10 times its size."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import packs
from tests.benchmarks.timing import LU, Row, duration, process

MISSION = ["--mission", "The Crypt Below"]
COMMANDS = {
    "check": ["check", "{pack}"],
    "fmt --check": ["fmt", "--check", "{pack}"],
    "build": ["build", "-p", "{pack}"],
    "list": ["list", "-p", "{pack}"],
    "show": ["show", "Greatsword", "-p", "{pack}"],
    "reach": ["reach", "room is electric and darkness >= 15", "-p", "{pack}", *MISSION],
    "quests, one mission": ["quests", "-p", "{pack}", *MISSION],
    "odds": ["odds", "Greatsword", "--against", "Golem", "-p", "{pack}"],
    "boss": ["boss", "-p", "{pack}", *MISSION],
    "draws": ["draws", "--darkness", "10", "-p", "{pack}", *MISSION],
    "graph darkness": ["graph", "darkness", "-p", "{pack}", *MISSION, "-o", "{out}.svg"],
    "play --auto": ["play", "--auto", "--seed", "1", "-p", "{pack}", *MISSION],
    "simulate, 100 games": ["simulate", "--games", "100", "--jobs", "1", "-p", "{pack}", *MISSION],
    "export": ["export", "-p", "{pack}", "-o", "{out}.xlsx", "--force"],
    "cost": ["cost", "-p", "{pack}"],
}


def run():
    with TemporaryDirectory() as folder:
        sizes = {1: "london-underground", 10: packs.times(Path(folder, "x10"), 10)}
        for name, command in COMMANDS.items():
            measured = [
                process(
                    [*LU, *(word.format(pack=pack, out=Path(folder, "out")) for word in command)],
                    repeats=3 if size == 1 else 1,
                    statuses=(0, 1) if name in ("check", "fmt --check") else (0,),
                )
                for size, pack in sizes.items()
            ]
            figures = [f"{duration(taken)}, {memory:.0f} MB" for taken, memory in measured]
            yield Row(f"`lu {name}`", figures[0], f"10 times: {figures[1]}")
        taken, _ = process([*LU, "quests", "-p", packs.times(Path(folder, "x3"), 3)], repeats=1)
        yield Row("`lu quests`, 3 times the game", duration(taken))
