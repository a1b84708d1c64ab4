"""`python -m tests.regenerate` rewrites the pages that are made from the code."""

from tests.helpers import ROOT, lu

PAGES = {"checks.md": ["explain"], "kinds.md": ["explain", "kinds"]}


def page_text(name):
    return lu(*PAGES[name], "--format", "markdown").stdout


if __name__ == "__main__":
    for name in PAGES:
        (ROOT / "docs" / name).write_text(page_text(name), "utf-8")
