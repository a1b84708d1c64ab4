"""The studio on London Underground, timed inside Chromium from an event to the changed page."""

import os
import shutil
import time
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lu_lang.workspace.finding import bundled_packs
from tests.benchmarks.timing import Row, duration
from tests.studio.running import Studio, chromium, find_card, visit

REPEATS = 5
_CHECKED = "body:not(:has(.checking)) [data-unsaved=true]"
"""The server has the edit, and every check has answered."""
_STOPWATCH = """selector => {
  const state = () => [...document.querySelectorAll(selector)].map((it) => it.outerHTML).join();
  const before = state();
  window.taken = new Promise((resolve, fail) => addEventListener("keydown", ({ timeStamp }) => {
    setTimeout(fail, 30000, `${selector} didn't change.`);
    new MutationObserver((_, watcher) => {
      if (before === state()) return;
      watcher.disconnect();
      resolve((performance.now() - timeStamp) / 1000);
    }).observe(document.body, { childList: true, subtree: true, attributes: true });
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
            for what, times in chain(_writing(tab), _exploring(tab), _moves(tab)):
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
    tab.get_by_text("Nothing to mend").wait_for()
    # More dice make 13 of the pack's scenarios fail.
    _go_to(tab, "Handgun", "attack:", len(" white"))
    yield "From a keystroke to its mistake", _edits(tab, "?", ".finding")
    yield "From a keystroke in an attack to all the findings", _edits(tab, "0", _CHECKED)
    yield "From a keystroke to the printed card", _edits(tab, "0", ".proof img")
    yield "From a keystroke to the odds that it moves", _edits(tab, "0", ".moved")
    _go_to(tab, "Boiler Room", "flavour:", len('"'))
    yield "From a keystroke in flavour to all the findings", _edits(tab, "0", _CHECKED)
    _go_to(tab, "Boiler Room", "copies:", len("2"))
    yield "From a keystroke that needs every proof again", _edits(tab, "1", _CHECKED)


def _go_to(tab, card, field, from_the_end):
    find_card(tab, card)
    tab.get_by_alt_text(f"{card}, as it will print").wait_for()
    while field not in tab.locator(".cm-activeLine").inner_text():
        tab.keyboard.press("ArrowDown")
    for key in ["End"] + ["ArrowLeft"] * from_the_end:
        tab.keyboard.press(key)


def _edits(tab, key, selector):
    times = []
    for _ in range(REPEATS):
        tab.get_by_text("Working out its odds").wait_for(state="detached")
        times.append(_after(tab, key, selector))
        tab.keyboard.press("Backspace")
        tab.get_by_role("button", name="Saved").wait_for()
        tab.get_by_text("Nothing to mend").wait_for()
    return times


def _exploring(tab):
    taken = _after(tab, "Alt+2", ".explore iframe:not([inert])")
    yield "From opening Explore to its first page", [taken]


def _moves(tab):
    tab.keyboard.press("Alt+3")
    tab.get_by_label("Seed").fill("1")
    tab.get_by_role("button", name="New game").click()
    tab.locator(".option").first.wait_for()
    times = []
    while len(times) < 60 and tab.locator(".option").count():
        times.append(_after(tab, "1", ".steps"))
        time.sleep(0.2)
    yield "A move in play", times
