"""Long work shows how far it has come, and stops when it is told to."""

import io
import multiprocessing
import sys
import threading
import time
from contextlib import nullcontext

import pytest

from lu_lang import progress
from lu_lang.api.simulation import simulate, study
from lu_lang.cli import progress_line
from lu_lang.cli.output import say
from lu_lang.playtest import workers
from tests.helpers import on_games
from tests.playtest.toys import COIN, toy


class Recorder(progress.Listener):
    def __init__(self):
        self.heard = []

    def hear(self, tasks):
        self.heard.append([(task.doing, task.done, task.total) for task in tasks])


def test_a_listener_hears_tasks_within_tasks():
    with progress.heard_by(recorder := Recorder()):
        for _ in progress.each("Missions", "ab"):
            list(progress.each("Quests", "x"))
    assert [("Missions", 1, 2), ("Quests", 1, 1)] in recorder.heard
    assert recorder.heard[-1] == []


def test_the_batches_of_a_study_count_toward_one_total():
    told = []
    with on_games(lambda *both: told.append(both)):
        study(toy(COIN), games=10)
    assert told == [(done, 50) for done in (10, 20, 30, 40, 50)]


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal


@pytest.mark.parametrize("is_terminal", [True, False])
def test_slow_work_is_shown_and_waiting_is_not(monkeypatch, is_terminal):
    def wait_for(words):
        for _ in range(2000):
            if words in screen.getvalue():
                return
            time.sleep(0.005)
        raise AssertionError(screen.getvalue())

    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    monkeypatch.setenv("TERM", "xterm")
    for name in ("BETWEEN_LOOKS", "UNSEEN", "UNLOGGED"):
        monkeypatch.setattr(progress_line, f"_SECONDS_{name}", 0.002)
    with progress_line.ProgressLine().shown():
        wait_for("Working (")
        with progress.task("Playing games", 1000) as games:
            games.advance(250)
            wait_for("Playing games: 250 of 1,000 (")
        say("Your move.", stderr=True)
        time.sleep(0.03)
    assert screen.getvalue().endswith(" \rYour move.\n" if is_terminal else " s)\nYour move.\n")


def test_under_threads_workers_are_spawned_and_play_the_same_games():
    threading.Thread(target=(release := threading.Event()).wait).start()
    try:
        assert workers._start_method() == "spawn"
        assert simulate(toy(COIN), games=100, jobs=2) == simulate(toy(COIN), games=100)
    finally:
        release.set()


def _never_ends(_):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize("method", ["spawn", "fork"] if sys.platform == "linux" else ["spawn"])
def test_cancelling_stops_workers_in_the_middle_of_a_job(monkeypatch, method):
    class Impatient(progress.Listener):
        def hear(self, tasks):
            raise progress.Cancelled

    monkeypatch.setattr(workers, "_start_method", lambda: method)
    others = multiprocessing.active_children()
    with (
        pytest.raises(KeyboardInterrupt),
        progress.heard_by(Impatient()),
        workers.open_workers(2, None, 2) as pool,
    ):
        list(workers.in_order(pool, _never_ends, iter(range(9))))
    assert set(multiprocessing.active_children()) <= set(others)


def test_windows_gets_at_most_61_workers(monkeypatch):
    monkeypatch.setattr(
        workers, "_processes", lambda count: nullcontext(workers.Workers(None, lambda: count))
    )
    monkeypatch.setattr(sys, "platform", "win32")
    with workers.open_workers(128, None, 1000) as pool:
        assert pool.size() == 61
