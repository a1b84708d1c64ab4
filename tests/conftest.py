import gc

import pytest
from hypothesis import HealthCheck, settings

import lu_lang

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _own_ledger(tmp_path_factory):
    """Keeps the tests' files out of the developer's own ledger."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def london():
    return lu_lang.load("london-underground")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty folder that is also the current one."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_collection_finish():
    """As `lu` itself does. Otherwise the collector walks every pack again and again."""
    gc.freeze()
    gc.set_threshold(200_000)
