import json
import os
import subprocess
import sys

from pre_commit.clientlib import load_manifest

from tests.helpers import ROOT, write_files


def test_the_hook_catches_a_commit_that_only_deletes_a_file(here):
    """The published hook, run with this lu, which saves installing another."""
    hooks = {hook["id"]: hook for hook in load_manifest(ROOT / ".pre-commit-hooks.yaml")}
    assert {hook["language"] for hook in hooks.values()} == {"python"}
    entry = hooks["lu-check"]["entry"].replace("lu", f'"{sys.executable}" -m lu_lang', 1)
    local = hooks["lu-check"] | {"language": "system", "entry": entry}
    files = {"game/pack.lu": 'pack "G"\nroom "A" { traits: damp }', "game/words.lu": "trait damp"}
    configuration = json.dumps({"repos": [{"repo": "local", "hooks": [local]}]})
    write_files(here, files | {".pre-commit-config.yaml": configuration})
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"PRE_COMMIT_HOME": str(here / ".cache"), "PYTHONPATH": str(ROOT)}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull}
    commit = "-c user.name=lu -c user.email=lu@example.invalid commit -qm Start"
    for step in ("init -q", "add .", commit, "rm -q game/words.lu"):
        subprocess.run(["git", *step.split()], check=True, env=environment)
    command = [sys.executable, "-m", "pre_commit", "run"]
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 1
    assert "There is no trait called `damp`" in result.stdout


def test_the_manual_shows_the_workflow_that_lu_new_writes():
    workflow = (ROOT / "lu_lang/authoring/templates/workflow.yml").read_text("utf-8")
    assert f"```yaml\n{workflow}```" in (ROOT / "docs/guides/ci.md").read_text("utf-8")
