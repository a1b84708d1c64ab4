"""`lu check` as a real process, in pipes and terminals."""

import os
import signal
import subprocess
import sys

import pytest

from tests.helpers import ROOT, lu, write_files

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs terminals and signals")


@pytest.fixture
def start(here):
    write_files(here, {"a.lu": "rooom"})

    def run(*arguments, stdout, **variables):
        unset = {"PYTHONUNBUFFERED": "", "NO_COLOR": "", "TERM": "xterm", "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "lu_lang", "check", "a.lu", *arguments]
        environment = os.environ | unset | variables
        return subprocess.Popen(
            command, stdout=stdout, stderr=subprocess.PIPE, env=environment, preexec_fn=heed_ctrl_c
        )

    return run


def test_a_closed_pipe_ends_it_quietly(start):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(stdout=writing)
    os.close(writing)
    assert (process.communicate()[1], process.returncode) == (b"", 141)


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_in_a_terminal(no_color, coloured, start):
    screen, terminal = os.openpty()
    start(stdout=terminal, NO_COLOR=no_color).communicate()
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"syntax-error" in shown, b"\x1b" in shown) == (True, coloured)


def test_watching_into_a_pipe_is_plain_and_prompt_and_ctrl_c_ends_it(start):
    with start("--watch", stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"error[syntax-error] a.lu:1:1\n"
            assert b"Watching" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 0
        finally:
            process.kill()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("typed", "offered"), [("lu imp", "import"), ("lu check --format sa", "sarif")]
)
def test_completion(typed, offered, monkeypatch):
    monkeypatch.setenv("_LU_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert lu().stdout.split() == [offered]


def test_a_plain_check_imports_nothing_for_the_flags(start):
    _, imported = start(stdout=subprocess.DEVNULL, PYTHONPROFILEIMPORTTIME="1").communicate()
    assert b"lu_lang.ci.checking" in imported
    for module in (b"watchfiles", b"baseline", b"sarif", b"lu_lang.sheets", b"openpyxl"):
        assert module not in imported


def heed_ctrl_c():
    """A test run that was started in the background hands down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
