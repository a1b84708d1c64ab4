import json
import re

import pytest

import lu_lang
from lu_lang.api.ci import sarif
from lu_lang.checks.registry import all_checks
from lu_lang.ci import sarif as rendering
from lu_lang.ci.github import annotation
from lu_lang.diagnostics import Diagnostic
from lu_lang.source import Source, Span
from tests.helpers import lu, write_files

ROOMS = 'room "👻 Hall" { traits: stem }\nroom "👻 hall"\n'


@pytest.fixture
def repository(here, monkeypatch):
    files = {".git/HEAD": "", "my game/pack.lu": 'pack "G"\ntrait steam\ndie d { faces: 1 dot }'}
    write_files(here, files | {"my game/rooms, 50%.lu": ROOMS, "my game/a.lu": 'weapon "Cudgel"'})
    (here / "my game" / "z.lu").write_bytes(b"")
    monkeypatch.chdir(here / "my game")
    return here


def test_sarif_has_all_that_code_scanning_needs(repository):
    result = lu("check", "--format", "sarif")
    log = json.loads(result.stdout)
    assert (result.exit_code, log["version"], log) == (1, "2.1.0", sarif())
    assert log["$schema"].endswith("sarif-2.1.0.json")
    [run] = log["runs"]
    assert (run["tool"]["driver"]["name"], run["columnKind"]) == ("lu", "unicodeCodePoints")
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert rules.keys() == all_checks().keys()
    for rule in rules.values():
        assert rule["help"]["text"]
        assert all(0 < len(rule[f"{d}Description"]["text"]) <= 1024 for d in ("short", "full"))
    assert len(run["results"]) == len(lu_lang.check())
    assert all(each["ruleId"] in rules and each["message"]["text"] for each in run["results"])
    first, second = run["results"][:2]
    place = first["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "my%20game/rooms%2C%2050%25.lu"
    assert place["region"] == {"startLine": 1, "startColumn": 25, "endLine": 1, "endColumn": 29}
    assert second["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 1
    [other] = second["relatedLocations"]
    assert f"[{other['message']['text']}]({other['id']})" in second["message"]["text"]


def test_sarif_of_a_file_with_no_text_to_mark(here):
    write_files(here, {"pack.lu": 'pack "G"'})
    (here / "gone.lu").symlink_to("nowhere.lu")
    [result] = sarif()["runs"][0]["results"]
    assert set(result["locations"][0]["physicalLocation"]["region"].values()) == {1}


def test_sarif_keeps_the_worst_results(repository, monkeypatch):
    monkeypatch.setattr(rendering, "MOST_RESULTS", 1)
    [run] = sarif()["runs"]
    assert [result["level"] for result in run["results"]] == ["error"]
    assert "Only the worst 1 " in json.dumps(run["invocations"])


def test_a_name_in_sarif_is_neither_link_nor_placeholder(here):
    write_files(here, {"a.lu": 'mission "M" { boss: "[a](b) {0}" }'})
    assert r'"\[a\](b) {{0}}"' in sarif("a.lu")["runs"][0]["results"][0]["message"]["text"]


def test_a_finding_in_a_base_outside_the_repository_goes_on_extends(here, monkeypatch):
    manifest = 'pack "More" {\n  extends: "../base"\n}'
    base = 'pack "Base"\nroom "A" { copies: many }'
    write_files(here, {"base/pack.lu": base, "more/pack.lu": manifest, "more/.git": ""})
    monkeypatch.chdir(here / "more")
    first = lu("check", "--format", "github").stdout.splitlines()[0]
    assert first.startswith("::error file=pack.lu,line=2,col=12,")
    assert "base/pack.lu:2" in first
    assert str(here) not in first


def test_annotations(repository):
    result = lu("check", "--format", "github")
    lines = result.stdout.splitlines()
    assert result.exit_code == 1
    assert lines[0].startswith(
        "::error file=my game/rooms%2C 50%25.lu,line=1,col=25,endLine=1,endColumn=29,"
        "title=unknown-name::There is no trait called `stem`.%0AHint: Did you mean `steam`?"
    )
    levels = [re.match(r"::(\w+) ", line)[1] for line in lines]
    assert "warning" in levels
    assert levels == sorted(levels, key=["error", "warning", "notice"].index)


def test_an_annotation_is_one_line_and_has_no_columns_over_several():
    span = Span(Source("a:\nb.lu", "one\ntwo"), 1, 6)
    line = annotation(Diagnostic("code", "%0A\r\n::stop::\x1b", span, severity="note"))
    assert line.startswith(
        "::notice file=a%3A%0Ab.lu,line=1,endLine=2,title=code::%250A%0D%0A::stop::\ufffd"
    )
    assert line.isprintable()
