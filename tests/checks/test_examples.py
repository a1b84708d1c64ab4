"""The examples that `lu explain` shows."""

import re

import pytest

import lu_lang
from lu_lang.checks.registry import all_checks
from tests.helpers import lu, write_files


def check_example(text, folder):
    parts = re.split(r"^# (file|link): (.*)\n", text, flags=re.MULTILINE)
    write_files(folder, {"example.lu": parts[0]} if parts[0] else {})
    for how, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if how == "file":
            write_files(folder, {name: body})
        else:
            link, target = name.split(" -> ")
            (folder / link).symlink_to(target)
    return lu_lang.check(folder, thorough=True)


@pytest.mark.parametrize("check", all_checks().values(), ids=lambda check: check.code)
def test_the_bad_example_raises_the_code_and_the_mended_one_does_not(check, tmp_path):
    raised = [d for d in check_example(check.bad, tmp_path / "bad") if d.code == check.code]
    assert raised
    assert all(d.message.endswith((".", "?")) for d in raised)
    left = check_example(check.mended, tmp_path / "mended")
    assert [d.message for d in left if d.code == check.code or d.severity == "error"] == []


def test_explain_shows_both_examples():
    shown = lu("explain", "out-of-range").stdout
    assert "darkness: 9..3" in shown
    assert "darkness: 3..9" in shown


def test_explain_offers_near_codes():
    result = lu("explain", "darknes-gap")
    assert result.exit_code == 2
    assert "`darkness-gap`" in result.stderr
