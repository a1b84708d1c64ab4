"""`python -m tests.regenerate` rewrites the files that are made from the code."""

import runpy

from tests.helpers import ROOT, lu

PAGES = {
    "checks.md": ["explain"],
    "kinds.md": ["explain", "kinds"],
    "phrases.md": ["explain", "phrases"],
}


def page_text(name):
    return lu(*PAGES[name], "--format", "markdown").stdout


if __name__ == "__main__":
    for name in PAGES:
        (ROOT / "docs" / name).write_text(page_text(name), "utf-8")
    runpy.run_path(str(ROOT / "editors/vscode/syntaxes/generate.py"), run_name="__main__")
