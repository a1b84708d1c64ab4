"""Runs the examples of each page, top to bottom, in an empty folder. The start pages share one.

- ```lu file=PATH   adds its text to that file; `write=PATH` replaces the file.
- ```lu replace=PATH  takes the place of that file's declaration with the same first line.
- ```lu             must compile on top of London Underground, or of `extends=PACK` (or `none`).
- ```console        runs each `$ lu` or `$ cd` line and compares its output; `...` matches anything.
- ```python         runs, with one namespace for the page.
"""

import os
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from tests import regenerate
from tests.helpers import ROOT, lu, pack_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(lu|console|python)\b([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
START = [page for page in PAGES if page.parent.name == "start"]
READINGS = {"start": START} | {page.name: [page] for page in PAGES if page not in START}


@pytest.mark.parametrize("reading", READINGS)
def test_examples_run(reading, here):
    (here / "docs").symlink_to(ROOT / "docs")
    namespace = {}
    text = "".join(page.read_text("utf-8") for page in READINGS[reading])
    for language, info, body in BLOCK.findall(text):
        options = dict(option.split("=") for option in info.split())
        if language == "python":
            exec(body, namespace)
        elif language == "console":
            run_session(body)
        elif name := options.get("file") or options.get("write"):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            with open(name, "a" if "file" in options else "w", encoding="utf-8") as file:
                file.write(body + "\n")
        elif name := options.get("replace"):
            old = re.compile(re.escape(body.partition("\n")[0]) + r".*?^\}\n", re.M | re.S)
            text, count = old.subn(lambda _, body=body: body, Path(name).read_text("utf-8"))
            assert count == 1
            Path(name).write_text(text, "utf-8")
        elif "check" not in options:  # The page of checks has a test of its own.
            base = options.get("extends", "london-underground")
            pack_of(body, extends=None if base == "none" else base)


def run_session(body):
    for entry in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
        command, _, shown = entry.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        if program == "cd":
            os.chdir(arguments[0])
            continue
        assert program == "lu", f"Put `{command}` in an sh block."
        result = lu(*arguments)
        if shown.strip():
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
            assert re.fullmatch(pattern, " ".join(result.output.split())), result.output
        else:
            assert result.exit_code == 0, result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    targets = [(page.parent / (path or page.name), anchor) for path, anchor in links]
    assert [path for path, _ in targets if not path.exists()] == []
    assert [(path, it) for path, it in targets if it and it not in anchors_of(path)] == []


@cache
def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", regenerate.PAGES)
def test_generated_pages_are_current(name):
    current = (regenerate.REFERENCE / name).read_text("utf-8") == regenerate.PAGES[name]()
    assert current, "Run `python -m tests.regenerate`."
