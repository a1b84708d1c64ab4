from threading import Event, Timer

import pytest

from lu_lang import UsageError
from lu_lang.ci.checking import diagnostics_of
from lu_lang.ci.watching import runs
from tests.helpers import lu, write_files


@pytest.fixture
def stop():
    """Ends a watch that missed a save, so that the test fails rather than hangs."""
    event = Event()
    timer = Timer(30, event.set)
    timer.start()
    yield event
    timer.cancel()


def reaches(watching, errors):
    return any(
        not isinstance(run, UsageError)
        and [found.code for found in diagnostics_of(run) if found.severity == "error"] == errors
        for run in watching
    )


def test_saves_new_folders_bases_and_deletions(here, stop):
    write_files(
        here, {"game/pack.lu": 'pack "G" { extends: "../base" }', "base/pack.lu": 'pack "B"'}
    )
    watching = runs(["game"], False, stop=stop)
    assert reaches(watching, [])
    write_files(here, {"game/new/a.lu": 'room "A" { traits: damp }'})
    assert reaches(watching, ["unknown-name"])
    write_files(here, {"base/words.lu": "trait damp"})
    assert reaches(watching, [])
    write_files(here, {"game/new/a.lu": 'room "A" { size: 3 }'})
    assert reaches(watching, ["unknown-field"])
    (here / "game/new/a.lu").unlink()
    assert reaches(watching, [])
    watching.close()


def test_a_loose_file_that_goes_and_comes_back(here, stop):
    write_files(here, {"a.lu": "", "draft": "rooom"})
    watching = runs(["a.lu"], False, stop=stop)
    assert reaches(watching, [])
    (here / "a.lu").unlink()
    assert any(isinstance(run, UsageError) for run in watching)
    (here / "draft").rename("a.lu")
    assert reaches(watching, ["syntax-error"])
    watching.close()


def test_a_wrong_path_is_refused_at_once(here):
    assert lu("check", "--watch", "nowhere").exit_code == 2
