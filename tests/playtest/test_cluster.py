"""Real processes: a Dask cluster on loopback, and Ctrl-C."""

import json
import os
import signal
import subprocess
import sys

import pytest
from distributed import LocalCluster, SchedulerPlugin

from lu_lang.api.simulation import sweep
from lu_lang.api.tuning import tune
from tests.helpers import ROOT, write_files
from tests.playtest.toys import COIN, STARTER, toy


class _KillsTheFirstToGetAJob(SchedulerPlugin):
    """Within the scheduler, so that the job can't be finished first."""

    def __init__(self, cluster):
        self.cluster, self.victim = cluster, None

    def transition(self, key, start, finish, *args, **kwargs):
        if finish == "processing" and not self.victim:
            worker = self.cluster.scheduler.tasks[key].processing_on
            self.victim = self.cluster.workers[worker.name].pid
            os.kill(self.victim, signal.SIGKILL)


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
        killer = _KillsTheFirstToGetAJob(cluster)
        cluster.scheduler.add_plugin(killer)
        address = cluster.scheduler_address
        scores = sweep(toy(STARTER), **question, scheduler=address)
        aim = {"vary": "health of Ogre", "wins": "20%..45%", "games": 40}
        assert tune(toy(COIN), **aim, scheduler=address) == tune(toy(COIN), **aim)
    assert killer.victim
    assert scores == sweep(toy(STARTER), **question)


_STOP_MIDWAY = """
import os, signal
from lu_lang.cli import app, progress_line

def hear(line, tasks, pressed=[]):
    if tasks and tasks[0].done == 200 and not pressed:
        pressed.append(True)
        {}

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    progress_line.ProgressLine.hear = hear
    progress_line._SECONDS_UNLOGGED = 1000
    app.main()
"""
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")


def stopped_by(call, folder):
    """It returns only once every worker has closed its copy of the pipes."""
    write_files(folder, {"coin.lu": COIN, "stop.py": _STOP_MIDWAY.format(call)})
    words = ["simulate", "-p", "coin.lu", "--games", "5000", "--jobs", "2", "--format", "json"]
    return subprocess.run(
        [sys.executable, "stop.py", *words],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=120,
    )


@needs_signals
def test_ctrl_c_at_the_command_line_reports_what_is_done(tmp_path):
    ended = stopped_by("os.killpg(0, signal.SIGINT)", tmp_path)
    # On a slow machine, progress comes first.
    assert ended.stderr.endswith("Stopped after 200 of 5,000 games.\n")
    assert ended.returncode == 130 and "Traceback" not in ended.stderr
    result = json.loads(ended.stdout)
    assert (result["games"], result["interrupted"]) == (200, True)


@needs_signals
def test_workers_do_not_outlive_a_command_that_is_killed(tmp_path):
    assert stopped_by("os.kill(os.getpid(), signal.SIGKILL)", tmp_path).returncode == -9
