"""The studio on London Underground, timed inside Chromium from an event to the changed page."""

import os
import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lu_lang.workspace.finding import bundled_packs
from tests.benchmarks.timing import Row, duration
from tests.studio.running import Studio, chromium, find_card, visit

REPEATS = 5
_STOPWATCH = """selector => {
  const state = () => [...document.querySelectorAll(selector)].map((it) => it.outerHTML).join();
  const before = state();
  window.taken = new Promise((resolve, fail) => addEventListener("keydown", ({ timeStamp }) => {
    setTimeout(fail, 30000, `${selector} didn't change.`);
    const look = () => state() !== before && resolve((performance.now() - timeStamp) / 1000);
    new MutationObserver((_, watcher) => look() !== false && watcher.disconnect())
      .observe(document.body, { childList: true, subtree: true });
  }, { once: true, capture: true }));
}"""


def run():
    with (
        TemporaryDirectory() as scratch,
        patch.dict(os.environ, XDG_STATE_HOME=scratch),
        chromium() as browser,
    ):
        pack = shutil.copytree(bundled_packs()["london-underground"], Path(scratch, "pack"))
        starts = [_start(browser, pack) for _ in range(3)]
        yield Row("From the command to an editor with the text in it", duration(median(starts)))
        with Studio(pack, folder=pack) as studio:
            tab = visit(browser.new_context(), studio.address, [])
            for what, times in (*_writing(tab).items(), ("A move in play", _moves(tab))):
                yield Row(what, f"{duration(median(times))} (at worst {duration(max(times))})")


def _start(browser, pack):
    window, began = browser.new_context(), time.perf_counter()
    with Studio(pack, folder=pack) as studio:
        visit(window, studio.address, []).wait_for_selector(".lu-kind", state="attached")
        taken = time.perf_counter() - began
        window.close()
    return taken


def _after(tab, key, selector):
    tab.evaluate(_STOPWATCH, selector)
    tab.keyboard.press(key)
    return tab.evaluate("taken")


def _writing(tab):
    tab.locator(".lu-kind").first.wait_for()
    find_card(tab, "Handgun")
    tab.get_by_alt_text("Handgun, as it will print").wait_for()
    tab.get_by_text("Nothing to mend").wait_for()
    for key in ["ArrowDown"] * 7 + ["End"] + ["ArrowLeft"] * len(" white"):
        tab.keyboard.press(key)
    # More dice make the pack's scenarios fail.
    edits = {
        "From a keystroke to its mistake": ("?", ".finding"),
        "From a keystroke to what the checks and scenarios find": ("0", ".finding"),
        "From a keystroke to the printed card": ("0", ".proof img"),
    }
    return {what: [_edit(tab, *edit) for _ in range(REPEATS)] for what, edit in edits.items()}


def _edit(tab, key, selector):
    taken = _after(tab, key, selector)
    tab.keyboard.press("Backspace")
    tab.get_by_role("button", name="Saved").wait_for()
    tab.get_by_text("Nothing to mend").wait_for()
    time.sleep(0.3)
    return taken


def _moves(tab):
    tab.keyboard.press("Alt+3")
    tab.get_by_label("Seed").fill("1")
    tab.get_by_role("button", name="New game").click()
    tab.locator(".option").first.wait_for()
    times = []
    while len(times) < 60 and tab.locator(".option").count():
        times.append(_after(tab, "1", ".steps"))
        time.sleep(0.2)
    return times
