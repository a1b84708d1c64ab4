"""`lu report` and `lu diff` as whole processes, with their default games and with none.

The first row has the first release beside it, and both report on that release's content.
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
        yield beside_the_first_release(folder)
        yield from _both("the shipped game", SHIPPED, folder)
        yield from _both("the shipped game, no games", SHIPPED, folder, "--games", 0)
        for factor in (10, 100):
            pack = times(folder / f"times-{factor}", factor)
            yield from _both(f"{factor} times the game, no games", pack, folder, "--games", 0)
        yield Row("`lu diff`, nothing changed", _cost("diff", SHIPPED, SHIPPED))


def beside_the_first_release(folder):
    with first_release() as first:

        def taken(tree):
            call = [
                *LU,
                "report",
                "-p",
                Path(first, "content", SHIPPED),
                "-o",
                "both.html",
                "--force",
            ]
            return process(call, 1, cwd=folder, env=os.environ | {"PYTHONPATH": str(tree)})[0]

        theirs, ours = taken(first), taken(ROOT)
    what = "`lu report`, the first release's game"
    return Row(what, duration(ours), against(FIRST_RELEASE, theirs, ours))


def _both(what, pack, folder, *options):
    file, edited = folder / "report.html", folder / "edited"
    cost = _cost("report", "-p", pack, "-o", file, *options)
    yield Row(f"`lu report`, {what}", f"{cost}, a file of {file.stat().st_size / 1e6:.1f} MB")
    edited.mkdir(exist_ok=True)
    manifest = f'pack "Edited" {{ extends: "{Path(pack).as_posix()}" }}\n'
    (edited / "pack.lu").write_text(manifest + EDIT, "utf-8")
    yield Row(f"`lu diff` of two cards, {what}", _cost("diff", pack, edited, *options))


def _cost(*arguments):
    taken, peak = process([*LU, *arguments], repeats=1)
    return f"{duration(taken)}, {peak:.0f} MB"
