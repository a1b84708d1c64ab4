import pytest

from tests.report.browser import CHROMIUM
from tests.studio.running import chromium


@pytest.fixture
def window():
    """Playwright's event loop must be gone before any asynchronous test runs."""
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed.")
    with chromium() as browser:
        yield browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")


@pytest.fixture
def complaints():
    found = []
    yield found
    assert found == []
