"""The same work in this tree and in the first release, each in a process of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.timing import first_release
from tests.helpers import ROOT


@contextmanager
def workers(script):
    """Ours and that release's. Both have its cards, and should take turns on a busy machine."""
    with (
        first_release() as folder,
        _process(script, ROOT, folder) as ours,
        _process(script, folder, folder) as first,
    ):
        yield _asking(ours), _asking(first)


def _process(script, tree, folder):
    return subprocess.Popen(
        [sys.executable, Path(__file__).with_name(script), f"{folder}/content"],
        env=os.environ | {"PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _asking(process):
    def ask(*question):
        print(json.dumps(question), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return ask
