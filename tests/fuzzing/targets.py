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

_MAP, _PLOTS = CASES / "maps/wasted-key-1.lu", ROOT / "tests/doors/plots.lu"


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
        games.load_game(Path(folder, "game.log"))


def _sources():
    """Whole packs, whose checks run to the end, and the start of each bundled file."""
    packs = [CASES / "tour.lu", _PLOTS, ROOT / "tests/engine/crawler_cards.lu"]
    packs += [_MAP, CASES / "locks/spent-key-matters.lu"]
    starts = [file.read_bytes()[:3000] for file in sorted((ROOT / "content").rglob("*.lu"))]
    return [*(file.read_bytes() for file in packs), *starts]


def _sheets():
    with TemporaryDirectory() as folder:
        export_sheets(CASES / "tour.lu", Path(folder, "sheets"))
        return [file.read_bytes() for file in sorted(Path(folder, "sheets").iterdir())]


def _logs():
    """Of small packs, since a log holds its content. The last is in format 1, which doesn't."""
    with TemporaryDirectory() as folder:
        logs = [Path(folder, "map.log"), Path(folder, "plots.log")]
        for log, pack in zip(logs, map(lu_lang.load, (_MAP, _PLOTS)), strict=True):
            game = games.new_game(pack, pack.missions[0].name, seed=1)
            while game.decision and len(game.choices) < 12:
                game.apply(game.legal_actions()[0])
            games.save_game(game, log)
        return [log.read_bytes() for log in (*logs, ROOT / "tests/released/format-1/scene.log")]


TARGETS = {
    "checker": (checker, cache(_sources)),
    "formatter": (formatter, cache(_sources)),
    "importer": (importer, cache(_sheets)),
    "log": (log_reader, cache(_logs)),
}
"""Each with a function that gives sound inputs to start from."""
