"""`lu studio` as a process of its own, and Chromium to visit it on loopback."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.helpers import ROOT
from tests.report.browser import CHROMIUM

_FLAGS = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
)
PATIENCE = 60
expect.set_options(timeout=PATIENCE * 1000)


class Studio:
    def __init__(self, *arguments, folder):
        self._arguments, self._folder = [*map(str, arguments)], folder
        self.start()

    def start(self):
        # NiceGUI behaves differently where it sees pytest's variable.
        environment = {k: v for k, v in os.environ.items() if k != "PYTEST_CURRENT_TEST"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lu_lang", "studio", "--no-browser", *self._arguments],
            cwd=self._folder,
            env=environment | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.address = re.search(r"http\S+", self.process.stdout.readline())[0]

    def stop(self, how=signal.SIGINT):
        """Gives what it printed. Its workers have that pipe open too, so they have all ended."""
        self.process.send_signal(how)
        return self.process.communicate(timeout=PATIENCE)[0].partition("\n")[2]

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        if self.process.poll() is None:
            printed = self.stop()
            print(printed)
            assert error or not printed


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


def visit(window, address, complaints):
    """A new tab. Its errors, and its requests to anywhere else, go into `complaints`."""
    tab, home = window.new_page(), address[: address.rindex("/")]
    tab.set_default_timeout(PATIENCE * 1000)
    tab.on("pageerror", lambda error: complaints.append(error.stack))
    tab.on(
        "request",
        lambda it: it.url.startswith((home, "data:", "blob:")) or complaints.append(it.url),
    )
    tab.goto(address)
    tab.wait_for_function("window.did_handshake")
    return tab


def find_card(tab, name):
    tab.keyboard.press("Control+k")
    expect(tab.get_by_label("Find a card")).to_be_focused()
    tab.keyboard.insert_text(name)
    expect(tab.locator(".outline .entry").first).to_contain_text(name)
    tab.keyboard.press("Enter")
    expect(tab.locator(".cm-activeLine")).to_contain_text(f'"{name}" {{')
    expect(tab.locator(".cm-content")).to_be_focused()


def replace_line(tab, lines_down, text):
    for key in ["ArrowDown"] * lines_down + ["End", "Shift+Home"]:
        tab.keyboard.press(key)
    tab.keyboard.insert_text(text)
