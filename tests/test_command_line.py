"""What all the commands have in common."""

import re

import pytest
from typer.main import get_command

from lu_lang import limits
from lu_lang.cli.app import build_app
from tests.helpers import ROOT, lu, lu_json, write_files

COMMANDS = get_command(build_app()).commands
SHORT_FORMS = {"--pack": "-p", "--mission": "-m", "--output": "-o", "--jobs": "-j", "--quiet": "-q"}


def test_the_overview_has_each_summary_whole():
    shown = " ".join(lu("--help").stdout.split())
    for name, command in COMMANDS.items():
        summary = command.help.partition("\n")[0]
        assert f" {name} {summary}" in shown
    assert shown.index(" new ") < shown.index(" play ") < shown.index(" print ")


@pytest.mark.parametrize("name", COMMANDS)
def test_options_are_spelt_and_explained_alike(name):
    parameters = COMMANDS[name].params
    assert all(parameter.help.rstrip("\"'").endswith(".") for parameter in parameters)
    options = [it for it in parameters if it.opts[0].startswith("--")]
    for option in options:
        long, *short = option.opts
        assert short == ([SHORT_FORMS[long]] if long in SHORT_FORMS else [])
        assert option.multiple == option.help.endswith("Can be repeated."), long
    assert name in ("lsp", "studio") or "--format" in [option.opts[0] for option in options]
    assert not re.findall(r"<(?:str|int|float|path|list)", lu(name, "--help").stdout)


def test_a_pack_with_no_mission_has_no_quests(here):
    write_files(here, {"dice.lu": "die bone { faces: pip, blank }"})
    assert lu_json("quests", "-p", "dice.lu")["quests"] == []


def test_a_refusal_is_json_only_on_request(here):
    write_files(here, {"a.lu": "trait damp"})
    call = ("build", "-p", "a.lu", "-o", "a.lu")
    assert lu(*call).stdout == "" and "already exists" in lu_json(*call)["error"]


def test_an_everyday_word_for_a_kind_gets_the_right_hint():
    assert "Did you mean `encounter`?" in lu("list", "monsters").stderr


def test_the_page_of_limits_has_every_figure():
    page = (ROOT / "docs" / "guides" / "limits.md").read_text("utf-8")
    for name, limit in vars(limits).items():
        if name.isupper():
            figure = f"{limit // 10**6} MB" if name.endswith("BYTES") else f"{limit:,}"
            assert re.search(rf"(?<![\d,]){figure}(?!,?\d)", page), name
