"""Each reader of outside input, as a function of bytes that may refuse but never crash."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import lu_lang
from lu_lang.api import games
from lu_lang.api.sheets import export_sheets, import_sheets
from lu_lang.checks.running import run_checks
from lu_lang.formatter import format_text
from lu_lang.terminal.diagnostics import diagnostic_text
from tests.helpers import CASES, ROOT, compiled


def checker(data):
    for diagnostic in run_checks(compiled(data.decode(errors="replace"))):
        assert "\x1b" not in diagnostic_text(diagnostic)


def formatter(data):
    text = data.decode(errors="replace")
    try:
        formatted = format_text(text)
    except lu_lang.ContentError:
        return
    assert format_text(formatted) == formatted
    if not (before := compiled(text)).diagnostics:
        assert compiled(formatted).pack == before.pack


def importer(data):
    with TemporaryDirectory() as folder, suppress(lu_lang.LuError):
        Path(folder, "sheet.csv").write_bytes(data)
        import_sheets(Path(folder, "sheet.csv"), kind="weapon")


def log_reader(data):
    with TemporaryDirectory() as folder, suppress(lu_lang.LuError):
        Path(folder, "game.log").write_bytes(data)
        games.replay(_london(), Path(folder, "game.log"))


@cache
def _london():
    return lu_lang.load("london-underground")


def _sources():
    files = [CASES / "tour.lu", *sorted((ROOT / "content").rglob("*.lu"))]
    return [file.read_bytes()[:3000] for file in files]


def _sheets():
    with TemporaryDirectory() as folder:
        export_sheets(CASES / "tour.lu", Path(folder, "sheets"))
        return [file.read_bytes() for file in sorted(Path(folder, "sheets").iterdir())]


def _logs():
    game = games.new_game(_london(), _london().missions[0].name, seed=1, record=True)
    for _ in range(12):
        game.apply(game.legal_actions()[0])
    with TemporaryDirectory() as folder:
        games.save_game(game, Path(folder, "game.log"))
        return [Path(folder, "game.log").read_bytes()]


TARGETS = {
    "checker": (checker, cache(_sources)),
    "formatter": (formatter, cache(_sources)),
    "importer": (importer, cache(_sheets)),
    "log": (log_reader, cache(_logs)),
}
"""Each with a function that gives sound inputs to start from."""
