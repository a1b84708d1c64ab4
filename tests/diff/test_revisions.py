import os
import subprocess

import pytest

from lu_lang import limits
from lu_lang.api.comparing import diff
from tests.helpers import lu, write_files

BASE = 'pack "Base"\ndie bone { faces: 3 dot, 3 blank }\n'
TOP = 'pack "Top" { extends: "../base" }\n'
RAT = 'creature "Rat" { health: 1 }\n'
PLAIN_GIT = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}


def git(*arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    environment = PLAIN_GIT | {"GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.check_output(["git", *settings, *arguments], env=environment, text=True)


def commit():
    git("add", "--all")
    git("commit", "--quiet", "--message", "Work")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    top = tmp_path / "repository"
    write_files(top, {"base/pack.lu": BASE, "top [1]/pack.lu": TOP, "top [1]/é/rat.lu": RAT})
    monkeypatch.chdir(top)
    git("init", "--quiet", "--initial-branch", "main")
    commit()
    monkeypatch.chdir(top / "top [1]")
    return top


def changes(*versions, **options):
    found = diff(*versions, games=0, **options)
    return {card.name: [(it.old, it.new) for it in card.fields] for card in found.cards}


def test_a_revision_brings_its_own_version_of_the_base(repository):
    assert changes() == {}
    write_files(repository, {"base/pack.lu": BASE.replace("3 dot", "4 dot")})
    expected = {"bone": [(["3 dot, 3 blank"], ["4 dot, 3 blank"])]}
    assert changes() == expected
    commit()
    assert changes("main~1", "HEAD") == changes("HEAD^", ".") == expected
    os.chdir(repository)
    assert changes("HEAD^", "HEAD", pack="base") == changes("HEAD^", "top [1]") == expected


def test_a_file_as_windows_saves_it_is_the_same_in_a_revision(repository):
    rat = repository / "top [1]" / "é" / "rat.lu"
    rat.write_bytes(RAT.replace("\n", "\r\n").encode("utf-8-sig"))
    commit()
    assert changes("HEAD^", "HEAD") == {}
    rat.write_bytes(RAT.encode("utf-16"))
    commit()
    assert "isn't saved as UTF-8" in lu("diff", "HEAD^", "HEAD").stderr


def test_a_pack_that_moved_is_named_by_its_old_place(repository):
    os.chdir(repository)
    git("mv", "top [1]", "moved")
    assert "has no pack at moved" in lu("diff", "HEAD", "moved").stderr
    assert changes("HEAD:top [1]", "moved") == changes("HEAD:./top [1]/", "moved") == {}


def test_a_revision_has_the_files_that_a_checkout_has(repository):
    files = {".old/rat.lu": RAT, "inner/pack.lu": "nonsense", "more/Big.LU": 'creature "Mole"'}
    write_files(repository / "top [1]", files | {"notes.txt": 'creature "Vole"'})
    (repository / "top [1]" / "vole.lu").symlink_to("notes.txt")
    commit()
    assert changes() == {}
    assert changes("HEAD^").keys() == {"Mole", "Vole"}


def test_a_pack_at_the_top_can_extend_one_outside_the_repository(tmp_path, monkeypatch):
    write_files(tmp_path, {"base/pack.lu": BASE, "own/pack.lu": TOP + RAT})
    monkeypatch.chdir(tmp_path / "own")
    git("init", "--quiet")
    commit()
    write_files(tmp_path, {"own/pack.lu": TOP + RAT.replace("1", "2")})
    assert changes() == {"Rat": [(["1"], ["2"])]}


def test_reading_runs_and_changes_nothing(repository, tmp_path, monkeypatch):
    write_files(repository, {".gitattributes": "*.lu filter=mark export-ignore\n"})
    commit()
    mark = tmp_path / "mark.sh"
    mark.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    mark.chmod(0o755)
    for setting in ("filter.mark.smudge", "core.fsmonitor"):
        git("config", setting, str(mark))
    (repository / ".git" / "hooks").mkdir(exist_ok=True)
    (repository / ".git" / "hooks" / "post-checkout").symlink_to(mark)
    before = {path: path.stat().st_mtime_ns for path in repository.rglob("*")}
    monkeypatch.setenv("GIT_DIR", ".git")  # As in a hook.
    assert changes("HEAD^", "HEAD") == {}
    assert not (tmp_path / "ran").exists()
    assert before == {path: path.stat().st_mtime_ns for path in repository.rglob("*")}


@pytest.mark.parametrize("target", ["../base/pack.lu", "../../private.lu", "ABSOLUTE", "link.lu"])
def test_a_link_isnt_followed_out_of_the_pack(repository, tmp_path, target):
    write_files(tmp_path, {"private.lu": "private words"})
    link = repository / "top [1]" / "link.lu"
    link.symlink_to(target.replace("ABSOLUTE", str(tmp_path / "private.lu")))
    commit()
    link.unlink()
    refusal = lu("diff")
    assert refusal.exit_code == 1 and "HEAD:top [1]/link.lu is a link" in refusal.stderr
    assert "private words" not in refusal.output


def test_a_base_by_absolute_path_isnt_quietly_read_from_the_work_tree(repository):
    write_files(repository, {"top [1]/pack.lu": TOP.replace("..", repository.as_posix())})
    commit()
    assert "which git can't follow" in lu("diff").stderr


def test_mistakes_and_large_files_are_named_as_git_names_them(repository, monkeypatch):
    write_files(repository, {"top [1]/é/rat.lu": RAT.replace("health", "helth")})
    commit()
    refusal = lu("diff", "HEAD", "HEAD^")
    assert refusal.exit_code == 1 and "HEAD:top [1]/é/rat.lu:1:" in refusal.stderr
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert "larger than the limit" in lu("diff", "HEAD^").stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("--output=written", "no folder, bundled pack or git revision"),
        ("--all", "no folder, bundled pack or git revision"),
        ("HEAD\nHEAD", "no folder, bundled pack or git revision"),
        ("HEAD~5", "shallow clone"),
        ("main..HEAD", "Give the two ends apart"),
        ("london-undergrond", "Did you mean london-underground?"),
        ("HEAD:../..", "outside the repository"),
        ("é", "both a folder and a git revision"),
    ],
)
def test_what_names_no_one_version_is_refused(repository, name, words):
    git("branch", "é")
    refusal = lu("diff", "--", name)
    assert refusal.exit_code == 2 and words in refusal.stderr
    assert git("status", "--short") == ""


def test_with_no_repository_or_no_git(here, monkeypatch):
    write_files(here, {"pack.lu": BASE})
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(here.parent))
    assert "Git can't read" in lu("diff").stderr
    monkeypatch.setenv("PATH", "")
    assert "isn't installed" in lu("diff").stderr
    assert lu("diff", ".", ".").exit_code == 0
