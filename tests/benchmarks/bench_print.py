"""Printing the whole game beside the first release, a simulator's save, and a card's preview."""

import os
import resource
import subprocess
import tarfile
import time
from io import BytesIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lu_lang.printing.preview import Previewer
from lu_lang.workspace.loading import Workspace
from tests.benchmarks.bench_engine import FIRST_RELEASE
from tests.benchmarks.timing import LU, Row, against, duration, process
from tests.helpers import ROOT

GAME = "content/london-underground"
ROUNDS = 3


def run():
    with TemporaryDirectory() as scratch:
        first, out = Path(scratch, "first"), Path(scratch, "out")
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(first, filter="data")
        subprocess.run([*LU, "cost", "-p", GAME], capture_output=True, **_in(first))  # Warms it.
        runs = [
            [_printing(it, out / f"{it.name}{n}") for it in (ROOT, first)] for n in range(ROUNDS)
        ]
        for at, what in enumerate(("wall time", "CPU time")):
            ours, theirs = (median(pair[side][at] for pair in runs) for side in (0, 1))
            yield Row(
                f"`lu print`, the game, {what}",
                duration(ours),
                against("first release", theirs, ours),
            )
        yield Row("`lu print`, the game, memory", *(f"{side[2]:.0f} MB" for side in runs[0]))
        taken, _, memory = _printing(ROOT, out / "save", "--for", "tabletop-simulator")
        yield Row("`lu print --for tabletop-simulator`", f"{duration(taken)}, {memory:.0f} MB")
    yield from _previews()


def _in(tree):
    return {"cwd": tree, "env": os.environ | {"PYTHONPATH": str(tree)}}


def _printing(tree, out, *options):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    call = [*LU, "print", "-p", GAME, "-o", out, *options]
    taken, memory = process(call, repeats=1, stderr=subprocess.DEVNULL, **_in(tree))
    return taken, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, memory


def _previews():
    root, workspace, previewer = ROOT / GAME, Workspace(), Previewer()
    file = root / "encounters.lu"
    text = file.read_text("utf-8")
    for format in ("png", "svg"):
        times = []
        for edit in range(8):
            name = f"Rat {format} {edit}"
            workspace.buffers[file] = f'{text}\nencounter "{name}" {{ health: {edit + 1} }}\n'
            start = time.process_time()
            previewer.preview(workspace.compile(root), root, "encounter", name, format)
            times.append(time.process_time() - start)
        yield Row(f"From an edit to a card's {format.upper()}, CPU time", duration(median(times)))
    previewer.close()
