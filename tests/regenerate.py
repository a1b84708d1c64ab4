"""`python -m tests.regenerate` rewrites the files that are made from the code."""

import runpy

from tests.command_page import command_page
from tests.helpers import ROOT, lu

REFERENCE = ROOT / "docs" / "reference"


def explained(*topic):
    return lambda: lu("explain", *topic, "--format", "markdown").stdout


PAGES = {
    "checks.md": explained(),
    "commands.md": command_page,
    "kinds.md": explained("kinds"),
    "phrases.md": explained("phrases"),
}

if __name__ == "__main__":
    for name, text in PAGES.items():
        (REFERENCE / name).write_text(text(), "utf-8")
    runpy.run_path(str(ROOT / "editors/vscode/syntaxes/generate.py"), run_name="__main__")
