"""The server as a bare process, and the editor as a pair of pipes."""

import json
import os
import subprocess
import sys

import pytest

from tests.helpers import ROOT, write_files
from tests.test_losing_nothing import GAME

BOTS = 'pack "G"\nclaim "Fair" { that: bots win 40% to 65% of the time }\n' + GAME
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


class Server:
    def __init__(self, process):
        self.process = process

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, wanted):
        while True:
            size = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            if wanted(message := json.loads(self.process.stdout.read(size))):
                return message

    def open(self, path):
        item = {"uri": path.as_uri(), "languageId": "lu", "version": 1, "text": path.read_text()}
        self.send("textDocument/didOpen", {"textDocument": item})

    def diagnostics(self, path):
        found = self.wait_for(lambda it: it.get("params", {}).get("uri") == path.as_uri())
        return found["params"]["diagnostics"]


@pytest.fixture
def server():
    command, pipe = [sys.executable, "-m", "lu_lang", "lsp"], subprocess.PIPE
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as process:
        started = Server(process)
        started.send("initialize", {"processId": None, "capabilities": WATCHING}, id=1)
        started.send("initialized", {})
        yield started
        process.kill()


def test_hover_plays_no_game_and_nothing_outlives_the_editor(server, here):
    write_files(here, {"pack.lu": BOTS})
    server.open(here / "pack.lu")
    place = {"line": 1, "character": 30}
    document = {"uri": (here / "pack.lu").as_uri()}
    server.send("textDocument/hover", {"textDocument": document, "position": place}, id=2)
    answer = server.wait_for(lambda message: message.get("id") == 2)
    assert "lu claims --thorough" in answer["result"]["contents"]["value"]
    if sys.platform == "linux":
        # NumPy must find no pipe there that a thread is reading.
        assert os.readlink(f"/proc/{server.process.pid}/fd/0") == os.devnull
    server.process.stdin.close()
    server.process.wait(30)
    # Each child has the server's output open, so this returns when the last has gone.
    server.process.stdout.read()


def test_a_renamed_folder_takes_its_diagnostics_along(server, here):
    write_files(here, {"pack.lu": 'pack "G"', "old/a.lu": "rooom\n" * 205})
    asked = server.wait_for(lambda message: message.get("method") == "client/registerCapability")
    watchers = asked["params"]["registrations"][0]["registerOptions"]["watchers"]
    assert {"globPattern": "**", "kind": 5} in watchers
    server.open(here / "pack.lu")
    shown = server.diagnostics(here / "old/a.lu")
    assert len(shown) == 200 and "This file has 5 more" in shown[-1]["message"]
    (here / "old").rename(here / "new")
    changes = [{"uri": (here / "old").as_uri(), "type": 3}]
    server.send("workspace/didChangeWatchedFiles", {"changes": changes})
    assert server.diagnostics(here / "new/a.lu")
    assert server.diagnostics(here / "old/a.lu") == []
