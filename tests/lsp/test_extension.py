import json
import runpy

from tests.helpers import ROOT

FOLDER = ROOT / "editors" / "vscode"


def test_highlighting_has_the_words_of_the_grammar():
    script = runpy.run_path(FOLDER / "syntaxes" / "generate.py")
    saved = json.loads(script["TARGET"].read_text("utf-8"))
    assert saved == script["highlighting"](), "Run `python editors/vscode/syntaxes/generate.py`."


def test_the_manifest_names_files_that_exist():
    parts = json.loads((FOLDER / "package.json").read_text("utf-8"))["contributes"]
    [language], [grammar] = parts["languages"], parts["grammars"]
    assert json.loads((FOLDER / language["configuration"]).read_text("utf-8"))["comments"]
    highlighting = json.loads((FOLDER / grammar["path"]).read_text("utf-8"))
    assert highlighting["scopeName"] == grammar["scopeName"]
