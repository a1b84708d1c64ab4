import pytest

from lu_lang.diagnostics import UsageError
from lu_lang.studio.desk import Desk, Workers
from lu_lang.studio.drafts import Drafts
from lu_lang.studio.files import Files
from lu_lang.workspace.ownership import ChangedMeanwhile
from tests.helpers import write_files


@pytest.fixture
def files(here):
    write_files(here, {"game/pack.lu": 'pack "G"\n', "base/pack.lu": 'pack "B"\n'})
    return Files(here / "game")


def test_line_ends_and_the_byte_order_mark_are_kept(files):
    path = files.root / "a.lu"
    path.write_bytes("\ufefftag é\r\n".encode())
    file = files.open(path)
    assert file.text == "tag é\n" and not files.unsaved
    file.text += "tag b\n"
    files.save()
    assert path.read_bytes() == "\ufefftag é\r\ntag b\r\n".encode() and not files.unsaved


def test_a_change_that_nobody_has_noticed_yet_stops_the_whole_save(files):
    new, old = files.open(files.root / "new.lu"), files.open(files.root / "pack.lu")
    new.text = old.text = "# Mine.\n"
    old.path.write_text("# Theirs.\n")
    with pytest.raises(ChangedMeanwhile):
        files.save()
    assert old.path.read_text() == "# Theirs.\n" and not new.path.exists()
    files.look_at_disk()
    assert old.is_in_conflict and old.text == "# Mine.\n"


def test_a_file_without_edits_follows_the_disk(files):
    file = files.open(files.root / "pack.lu")
    file.path.write_text("# Theirs.\n")
    files.look_at_disk()
    assert file.text == "# Theirs.\n" and not (file.is_in_conflict or file.is_unsaved)


@pytest.mark.parametrize("name", ["game/latin.lu", "game/link.lu", "base/pack.lu"])
def test_what_cant_be_saved_safely_is_locked(files, here, name):
    (here / "game/latin.lu").write_bytes("tag é".encode("latin-1"))
    (here / "game/link.lu").symlink_to(here / "base/pack.lu")
    before, file = (here / name).read_bytes(), files.open(here / name)
    assert file.lock and (name == "base/pack.lu" or "pack" not in file.text)
    file.text = "# Mine.\n"
    with pytest.raises(UsageError, match="can't be saved"):
        files.save()
    assert (here / name).read_bytes() == before


def test_drafts_come_back_until_they_are_saved(files):
    files.open(files.root / "new.lu").text = "tag é\n"
    Drafts(files.root).keep(files.drafts())
    later, drafts = Files(files.root), Drafts(files.root)
    for draft in drafts.read():
        later.restore(draft)
    later.save()
    drafts.keep(later.drafts())
    assert (files.root / "new.lu").read_text("utf-8") == "tag é\n"
    assert list(Drafts(files.root).read()) == []


def test_a_bundled_pack_is_never_saved(files):
    desk = Desk(files.root, Workers(), may_save=False)
    desk.files.open(files.root / "pack.lu").text = "# Mine.\n"
    with pytest.raises(UsageError, match="bundled"):
        desk.save()
    assert (files.root / "pack.lu").read_text() == 'pack "G"\n'
