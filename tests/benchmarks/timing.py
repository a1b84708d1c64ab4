"""What every benchmark shares: one row of results, and ways to time a thing."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

LU = [sys.executable, "-m", "lu_lang"]


class Row(NamedTuple):
    what: str
    figure: str
    peer: str = ""
    """The peer's figure from the same run, and the ratio."""


def seconds(work, repeats=3):
    """The median wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def process(command, repeats=3, statuses=(0,), **options):
    """The median wall time of a whole process, and its peak memory in MB."""
    peak = 0

    def run():
        nonlocal peak
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        assert child.returncode in statuses, f"{command} ended with {child.returncode}"
        peak = max(peak, usage.ru_maxrss / 1024)

    return seconds(run, repeats), peak


def duration(time_taken):
    return f"{time_taken:.2f} s" if time_taken >= 0.1 else f"{time_taken * 1000:.3g} ms"


def against(peer, peer_time, our_time):
    return f"{peer}: {duration(peer_time)}, {peer_time / our_time:.1f} times as long"
