"""What Windows and macOS do otherwise, as far as any machine can try it."""

import errno
import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

import lu_lang
from lu_lang.api.graphs import rooms_graph
from lu_lang.api.reports import report
from lu_lang.workspace.file_names import unportable
from tests.helpers import ROOT, lu, lu_json, pack_of, write_files
from tests.test_losing_nothing import GAME

ROOM = 'room "Café Ж" { exits: +1 }'
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="needs sh")


def in_a_shell(words, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    command = ["sh", "-c", f'"$0" -m lu_lang {words}', sys.executable]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)


@needs_a_shell
def test_redirected_output_is_utf_8(here):
    write_files(here, {"a.lu": f'{ROOM}\ntreasure "Ж" {{ copies: x }}'})
    done = in_a_shell('check a.lu nowhere-Ж; "$0" -m lu_lang check', PYTHONIOENCODING="cp1252")
    assert "Ж" in done.stdout and "Ж" in done.stderr


@needs_a_shell
@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("explain room >&-", 2, "standard output is closed"),
        ("explain room 1</dev/null", 2, "The result can't be written"),
        ("lsp <&-", 2, "standard input is closed"),
        ("explain rooom 2>&-", 2, ""),
        ("play -p game.lu <&-", 0, "no more input"),
    ],
)
def test_a_closed_stream_gets_a_message(words, status, said, here):
    write_files(here, {"game.lu": GAME})
    done = in_a_shell(words)
    assert (done.returncode, said in done.stderr) == (status, True)
    assert "Traceback" not in done.stdout + done.stderr


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    def write(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("builtins.print", write)
    result = lu("explain", "room")
    assert (result.exit_code, result.stderr) == (141, "")


def test_printed_files_have_names_that_windows_allows(here):
    cards = ["A.", "Nul", "ı", "i", "é " * 50 + "x"]
    components = ["Aux", "COM1", "con.", "LPT²", "é " * 50 + "y"]
    text = "".join(
        f'treasure "{card}"\ncomponent "{component}" {{ cards: "{card}" }}\n'
        for card, component in zip(cards, components, strict=True)
    )
    write_files(here, {"a.lu": text})
    fronts = [it["front"] for it in lu_json("print", "-p", "a.lu", "-o", "out")["pieces"]]
    parts = {part.upper() for front in fronts for part in front.split("/")}
    assert len(parts) == 2 * len(cards) + 1 and max(map(len, fronts)) < 130
    assert parts.isdisjoint(["AUX", "COM1", "CON", "LPT²", "LPT2"])


@pytest.mark.parametrize("name", ["aux", "Nul.lu", "com1 .x.lu", "game.", "a:b.lu", "é" * 130])
def test_lu_new_makes_no_name_that_windows_could_not_check_out(name, here):
    write_files(here, {"pack.lu": 'pack "G"'})
    refusal = lu("new", "room", "Hall", "--file", name) if ".lu" in name else lu("new", name)
    assert (refusal.exit_code, "can't be a name" in refusal.stderr) == (2, True)
    assert os.listdir() == ["pack.lu"]
    assert not any(map(unportable, ["auxiliary", "com10", "a.con", ".github"]))


@pytest.mark.parametrize("call", [["build"], ["print"], ["export"], ["graph", "rooms"]])
def test_an_output_name_that_is_too_long_gets_a_message(call, here):
    write_files(here, {"a.lu": 'room "A" { exits: +1 }'})
    refusal = lu(*call, "-p", "a.lu", "-o", "x" * 300 + ".svg" * (call[0] == "graph"))
    assert (refusal.exit_code, "too long" in refusal.stderr) == (2, True)


@pytest.mark.parametrize(
    "name", ["rooms.lu.txt", "a/Rooms.LU.RTF", "rooms.lu (1).txt", "rooms.lu.", ".rooms.lu.icloud"]
)
def test_a_file_that_was_meant_as_content_is_named(name, here):
    others = ["notes.txt", "old.lu.bak", "a.lua.txt", "pack.lu.json", "in/pack.lu", "in/b.lu.txt"]
    write_files(here, dict.fromkeys(others, "") | {"pack.lu": 'pack "G"', name: ROOM})
    [found] = lu_lang.check(".")
    assert (found.code, found.severity, found.file) == ("misnamed-file", "warning", name)


@pytest.mark.parametrize("call", [["check"], ["check", "pack.lu"], ["list"]])
def test_a_missing_file_is_traced_to_its_misnamed_twin(call, here):
    write_files(here, {"pack.lu.txt": 'pack "G"'})
    assert "There is a pack.lu.txt" in lu(*call).stderr


def test_everything_but_pictures_works_without_pygraphviz(here, monkeypatch):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [marker] = [it.marker for it in map(Requirement, needs) if it.name == "pygraphviz"]
    assert not marker.evaluate({"sys_platform": "win32", "platform_machine": "ARM64"})
    assert marker.evaluate({"sys_platform": "win32", "platform_machine": "AMD64"})
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    write_files(here, {"a.lu": ROOM})
    refusal = lu("graph", "rooms", "-p", "a.lu")
    assert (refusal.exit_code, "Windows on Arm" in refusal.stderr) == (2, True)
    assert lu("graph", "rooms", "-p", "a.lu", "-o", "a.dot").exit_code == 0
    assert "Pictures need pygraphviz" in report("a.lu").html


def test_macos_is_given_one_font_at_a_time(monkeypatch):
    import pygraphviz

    def fonts(graph, format):
        return {node.attr["fontname"] for node in graph}

    monkeypatch.setattr(pygraphviz.AGraph, "draw", fonts)
    picture = rooms_graph(pack_of(ROOM))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert picture.data("png") == {"Helvetica", "Helvetica-Bold"}
