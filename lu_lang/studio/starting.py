"""The start page: a new game, an expansion, or a pack that is there already."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from lu_lang.authoring.creating import new_pack
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.diagnostics import UsageError
from lu_lang.studio.elements import View, button, dialog, field, refusals_shown, row
from lu_lang.workspace.finding import bundled_packs, pack_root


def start_page(open_pack: Callable[[Path, bool], None]) -> None:
    """`open_pack` is also told whether the pack may be saved."""
    bundled = bundled_packs()
    actions = {
        "new": lambda base: _ask_for_name(base or None, open_pack),
        "open": lambda folder: open_pack(pack_root(folder), True),
        "try": lambda name: open_pack(bundled[name], False),
    }
    nearby = sorted(it.parent.name for it in Path.cwd().glob(f"[!.]*/{MANIFEST_FILE}"))
    nearby = ["."] * os.path.isfile(MANIFEST_FILE) + nearby
    with ui.element("main"):
        View("start", actions).show(bundled=list(bundled), nearby=nearby, here=Path.cwd())


def _ask_for_name(base: str | None, open_pack: Callable[[Path, bool], None]) -> None:
    def suggest_folder() -> None:
        folder.value = "-".join(re.findall(r"\w+", (name.value or "").lower()))

    def create() -> None:
        with refusals_shown():
            if not (name.value and folder.value):
                raise UsageError("It needs a name and a folder.")
            new_pack(folder.value, base and bundled_packs()[base], name.value, ci=False)
            open_pack(pack_root(folder.value), True)

    title = f"A new expansion of {base}" if base else "A new game"
    with dialog(title, f"Its folder is made in {Path.cwd()}.") as shown:
        name = field("Name").props("autofocus").on_value_change(suggest_folder)
        folder = field("Folder")
        for each in (name, folder):
            each.on("keydown.enter", create)
        with row():
            button("Cancel", shown.close)
            button("Create", create, main=True)
