"""From an edit to its answer, through a real client; and the formatter as a whole process."""

import asyncio
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lsprotocol import types

from lu_lang.workspace.finding import bundled_packs
from tests.benchmarks.packs import many_cards
from tests.benchmarks.timing import LU, Row, duration, process
from tests.lsp.editing import CURSOR, Editor

EDITS = 9


def run():
    with TemporaryDirectory() as scratch:
        shipped = shutil.copytree(bundled_packs()["london-underground"], Path(scratch, "shipped"))
        for name, folder, file in (
            ("London Underground", shipped, "encounters.lu"),
            ("10,000 cards in 100 files", many_cards(Path(scratch, "big"), 10_000), "cards-0.lu"),
        ):
            for what, time_taken in asyncio.run(session(folder / file)).items():
                yield Row(f"{what}, {name}", duration(time_taken))
            time_taken, peak = process([*LU, "fmt", "--check", folder], statuses=(0, 1))
            yield Row(f"`lu fmt --check`, {name}", f"{duration(time_taken)}, {peak:.0f} MB")


async def session(path):
    """Pauses of every length between edits, so that some arrive while the checks are running."""
    editor = await Editor.start(path.parent)
    text = path.read_text("utf-8")

    async def mistake(line, code):
        editor.type(path, f'{text}\nencounter "New" {{\n  {line}\n}}\n')
        await editor.diagnostics(path, lambda codes: code in codes)

    async def ask(request, params, line):
        place = editor.type(path, f'{text}\nencounter "New" {{\n  {line}\n}}\n')
        assert await request(params(**place))

    client = editor.client
    moves = {
        "Edit to `unknown-name`": lambda n: mistake(f"traits: stem{n}", "unknown-name"),
        "Edit to `syntax-error`": lambda n: mistake(f"health: {n} +", "syntax-error"),
        "Edit to completion": lambda n: ask(
            client.text_document_completion_async, types.CompletionParams, f"attack: {n} w{CURSOR}"
        ),
        "Edit to a pool's odds": lambda n: ask(
            client.text_document_hover_async, types.HoverParams, f"attack: {CURSOR}{n} white"
        ),
        "Edit to the checks' findings": lambda n: mistake(f"# lu-ignore c{n}", "unused-ignore"),
    }
    await mistake("health: 1", "unfinished")
    figures = {}
    for what, move in moves.items():
        times = []
        for number in range(1, EDITS + 1):
            if "findings" in what:
                # Otherwise the last finding would still be on show.
                await mistake("x: 1", "unknown-field")
            await asyncio.sleep(number * 0.06)
            start = time.perf_counter()
            await move(number)
            times.append(time.perf_counter() - start)
        figures[what] = median(times)
    await editor.quit()
    return figures
