"""Every code that a command can print is one that `lu explain` knows."""

import ast
import re
import shlex

import pytest

from lu_lang.checks.command_codes import COMMAND_CODES
from lu_lang.checks.registry import all_codes
from tests.helpers import ROOT, lu, lu_json

CODE_POSITIONS = {"Diagnostic": 0, "Remark": 0, "Fault": 2, "refusal": 3}


def run_example(text, folder):
    files, command = text.split("# run: lu ")
    parts = re.split(r"^# file: ([^,\n]+)(?:, saved as (.+))?\n", files, flags=re.MULTILINE)
    for name, encoding, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        (folder / name).write_text(body, encoding or "utf-8")
    result = lu_json(*shlex.split(command))
    return [(found["code"], found["severity"]) for found in result.get("diagnostics", ())], result


@pytest.mark.parametrize("check", COMMAND_CODES, ids=lambda check: check.code)
def test_the_bad_example_raises_the_code_and_the_mended_one_nothing(check, here):
    assert run_example(check.bad, here)[0] == [(check.code, check.severity)]
    left, result = run_example(check.mended, here)
    assert not left and "error" not in result
    assert check.summary in lu("explain", check.code).stdout


def codes_in(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            at = CODE_POSITIONS.get(getattr(call.func, "id", None))
            given = [] if at is None else call.args[at : at + 1]
            given += [keyword.value for keyword in call.keywords if keyword.arg == "code"]
            yield from (it.value for it in given if isinstance(it, ast.Constant))


def test_the_source_reports_no_other_code():
    sources = (path.read_text("utf-8") for path in (ROOT / "lu_lang").rglob("*.py"))
    assert {code for source in sources for code in codes_in(source)} == set(all_codes())


def test_a_kind_is_explained_by_its_plural_too():
    assert lu("explain", "Rooms").stdout == lu("explain", "room").stdout
