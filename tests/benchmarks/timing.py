"""What every benchmark shares: one row of results, and ways to time a thing."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

LU = [sys.executable, "-m", "lu_lang"]
FIRST_RELEASE = "8a05276"


class Row(NamedTuple):
    what: str
    figure: str
    peer: str = ""
    """The peer's figure from the same run, and the ratio."""


@contextmanager
def first_release():
    """A folder that holds that commit."""
    with TemporaryDirectory() as folder:
        root = Path(__file__).parents[2]
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=root)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def seconds(work, repeats=3):
    """The median wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


# A child starts with its parent's peak memory, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(command, repeats=3, statuses=(0,), **options):
    """The median wall time of a whole process, and its peak memory in MB."""
    times, peak = [], 0
    for _ in range(repeats):
        measure = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
        status, taken, memory = subprocess.check_output(measure, **options).split()
        assert int(status) in statuses, f"{command} ended with {int(status)}"
        times.append(float(taken))
        peak = max(peak, int(memory) / 1024)
    return median(times), peak


def duration(time_taken):
    return f"{time_taken:.2f} s" if time_taken >= 0.1 else f"{time_taken * 1000:.3g} ms"


def against(peer, peer_time, our_time):
    return f"{peer}: {duration(peer_time)}, {peer_time / our_time:.1f} times as long"
