import json
from functools import cache
from pathlib import Path

from typer.testing import CliRunner

from lu_lang import progress
from lu_lang.checks.running import run_checks
from lu_lang.cli.app import build_app
from lu_lang.compile.packs import compile_pack
from lu_lang.source import Source
from lu_lang.syntax.outline import parse_document
from lu_lang.terminal.diagnostics import diagnostic_text
from lu_lang.workspace.finding import bundled_packs
from lu_lang.workspace.loading import Workspace

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"


@cache
def _layers_of(name):
    return Workspace().compile(bundled_packs()[name]).layers


def compiled(text, extends=None):
    """The compilation of one file, alone or on top of a bundled pack."""
    bases = _layers_of(extends) if extends else []
    return compile_pack([*bases, [parse_document(Source("test.lu", text))]])


def pack_of(text, extends=None):
    compilation = compiled(text, extends)
    assert not compilation.diagnostics, "\n".join(map(diagnostic_text, compilation.diagnostics))
    return compilation.pack


def findings(text, code=None, extends=None, thorough=False):
    found = run_checks(compiled(text, extends), thorough)
    return [diagnostic for diagnostic in found if code in (None, diagnostic.code)]


def write_files(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def on_games(tell):
    """Meanwhile `tell` is given the games that are done, and their total, as each job ends."""

    class Games(progress.Listener):
        done = 0

        def hear(self, tasks):
            for task in tasks:
                if task.doing == "Playing games" and task.done != self.done:
                    self.done = task.done
                    tell(task.done, task.total)

    return progress.heard_by(Games())


def lu(*arguments, input=None):
    """Runs a command in this process. A traceback fails the test."""
    arguments = [str(argument) for argument in arguments]
    app = build_app(only=arguments[0] if arguments else None)
    return CliRunner().invoke(app, arguments, input=input, catch_exceptions=False, prog_name="lu")


def lu_json(*arguments):
    return json.loads(lu(*arguments, "--format", "json").stdout)
