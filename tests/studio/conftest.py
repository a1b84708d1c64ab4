"""One browser and one server for all of a module's tests, each of which has a pack of its own."""

import pytest

from tests.helpers import write_files
from tests.report.browser import CHROMIUM
from tests.studio.running import Studio, chromium, visit


@pytest.fixture(scope="module")
def window():
    """No wider, as Playwright's event loop must be gone before any asynchronous test runs."""
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed.")
    with chromium() as browser:
        yield browser.new_context(viewport={"width": 1000, "height": 640}, reduced_motion="reduce")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("packs")


@pytest.fixture(scope="module")
def studio(home):
    with Studio(folder=home) as studio:
        yield studio


@pytest.fixture
def new_tab(studio, window):
    """Opens a page of the studio. No page may raise an error or fetch from anywhere else."""
    complaints = []
    yield lambda page="": visit(window, studio.address + page, complaints)
    for tab in window.pages:
        tab.close()
    assert complaints == []


@pytest.fixture
def open_pack(new_tab, home):
    """Saves a text as the pack in a folder, and opens that from the start page."""

    def open_pack(folder, text):
        write_files(home / folder, {"pack.lu": text})
        tab = new_tab("start")
        tab.get_by_label(f"Open {folder}").press("Enter")
        tab.locator(".cm-focused .lu-kind").first.wait_for()
        return tab

    return open_pack
