"""Real processes: a Dask cluster on loopback, and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys

import pytest
from distributed import LocalCluster

from lu_lang.api.simulation import sweep
from tests.helpers import ROOT, write_files
from tests.playtest.toys import COIN, STARTER, toy


def test_a_cluster_that_loses_a_worker_gives_the_same_results():
    question = {"parties": [1], "policies": ["best", "random"], "games": 200, "outcomes": True}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        # Even with no dashboard it serves a health page, by default on a fixed port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    ) as cluster:
        victim, work_lost = next(iter(cluster.workers.values())), []

        def kill_one(done, total):
            worker = cluster.scheduler.workers.get(victim.worker_address)
            if not work_lost and worker and worker.processing:
                work_lost.append(len(worker.processing))
                os.kill(victim.pid, signal.SIGKILL)

        address = cluster.scheduler_address
        scores = sweep(toy(STARTER), **question, scheduler=address, progress=kill_one)
    assert work_lost
    assert scores == sweep(toy(STARTER), **question)


_PRESS_CTRL_C = """
import contextlib, os, signal
from lu_lang.cli import app, batches

@contextlib.contextmanager
def bar():
    yield lambda done, total: done == 200 and os.killpg(0, signal.SIGINT)

if __name__ == "__main__":
    batches.progress_bar = bar
    app.main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")
def test_ctrl_c_at_the_command_line_reports_what_is_done(tmp_path):
    write_files(tmp_path, {"coin.lu": COIN, "press.py": _PRESS_CTRL_C})
    words = ["simulate", "-p", "coin.lu", "--games", "1000000", "--jobs", "2", "--format", "json"]
    ended = subprocess.run(
        [sys.executable, "press.py", *words],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=120,
    )
    assert (ended.returncode, ended.stderr) == (130, "Stopped after 200 of 1,000,000 games.\n")
    result = json.loads(ended.stdout)
    assert (result["games"], result["interrupted"]) == (200, True)
