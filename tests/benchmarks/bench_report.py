"""`lu report` and `lu diff` as whole processes, with their default games and with none.

The first rows have the first release beside them, and both work on that release's content.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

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
from tests.helpers import ROOT

SHIPPED = "london-underground"
EDIT = (
    'change room "Boiler Room" { exits: -1, +3 }\nchange encounter "Eel Monster" { health: 30 }\n'
)


def run():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from beside_the_first_release(folder)
        yield from _both("the shipped game", SHIPPED, folder)
        yield from _both("the shipped game, no games", SHIPPED, folder, "--games", 0)
        pack = times(folder / "larger", 10)
        yield from _both("10 times the game, no games", pack, folder, "--games", 0)
        yield Row("`lu diff`, nothing changed", _cost("diff", SHIPPED, SHIPPED))


def beside_the_first_release(folder):
    with first_release() as first:
        pack = Path(first, "content", SHIPPED)
        commands = {
            "report": ["report", "-p", pack, "-o", "both.html", "--force"],
            "diff": ["diff", pack, _edited(pack, folder)],
            "check --thorough": ["check", "--thorough", pack],
        }
        for name, command in commands.items():
            theirs, ours = (
                process(
                    [*LU, *command], 1, (0, 1), cwd=folder, env=os.environ | {"PYTHONPATH": tree}
                )[0]
                for tree in (first, str(ROOT))
            )
            what = f"`lu {name}`, the first release's game"
            yield Row(what, duration(ours), against(FIRST_RELEASE, theirs, ours))


def _edited(pack, folder):
    edited = folder / "edited"
    edited.mkdir(exist_ok=True)
    manifest = f'pack "Edited" {{ extends: "{Path(pack).as_posix()}" }}\n'
    (edited / "pack.lu").write_text(manifest + EDIT, "utf-8")
    return edited


def _both(what, pack, folder, *options):
    file = folder / "report.html"
    cost = _cost("report", "-p", pack, "-o", file, *options)
    yield Row(f"`lu report`, {what}", f"{cost}, a file of {file.stat().st_size / 1e6:.1f} MB")
    cost = _cost("diff", pack, _edited(pack, folder), *options)
    yield Row(f"`lu diff` of two cards, {what}", cost)


def _cost(*arguments):
    taken, peak = process([*LU, *arguments], repeats=1)
    return f"{duration(taken)}, {peak:.0f} MB"
