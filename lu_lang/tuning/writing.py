"""Puts tuned values in the pack's own source, and leaves every other character as it is."""

import os
from difflib import SequenceMatcher
from pathlib import Path

from lu_lang.bundled import is_installed
from lu_lang.diagnostics import UsageError
from lu_lang.model.pack import Pack
from lu_lang.questions.varying import Address, Varier, change_text
from lu_lang.sheets.editing import Splice, spliced, with_field
from lu_lang.sheets.targets import write_sources
from lu_lang.sheets.written import cards_in
from lu_lang.syntax.tree import Declaration, Document
from lu_lang.tuning.results import Tuning
from lu_lang.workspace.finding import pack_root, shown_path
from lu_lang.workspace.loading import PackLike, Workspace

CHANGES_FILE = "tuned.lu"


def write_tuning(pack: PackLike, tuning: Tuning, mission: str | None = None) -> tuple[str, ...]:
    """Gives the files that it changed. A base's card gets a `change` in this pack's `tuned.lu`.

    A setting is written in the mission that was tuned. If a field is no longer as it was, nothing
    is written.
    """
    root, workspace = own_root(pack), Workspace()
    compilation = workspace.load(root)
    before = {it.source.path: it for it in compilation.layers[-1]}
    varier = Varier(compilation.pack)
    card = varier.pack.mission(mission or tuning.confirmed[0].mission)
    texts: dict[str, str] = {}
    for field in tuning.fields:
        address = varier.address(field.field, card)
        if (now := varier.text_of(address)) == field.value:
            continue
        if now != field.was:
            message = f"The {address} has been edited since it was tuned, so nothing is written."
            raise UsageError(message, f"Tuning found `{field.value}`.")
        own = {it.source: it for it in compilation.layers[-1]}
        last = compilation.places.drafts[address.owner].parts[-1]
        if last.source in own:
            path, text = last.source.path, _edited(own[last.source], last, address, field.value)
        else:
            path = shown_path(root / CHANGES_FILE)
            above = next((it.text.rstrip("\n") + "\n\n" for it in own if it.path == path), "")
            text = above.lstrip("\n") + change_text([(address, field.value)])
        texts[path] = workspace.buffers[Path(os.path.abspath(path))] = text
        compilation = workspace.load(root)
    write_sources(texts, before)
    return tuple(texts)


def own_root(pack: PackLike) -> Path:
    """Raises unless the pack's files are the designer's to change."""
    if isinstance(pack, Pack) and pack.origin is None:
        raise UsageError("This pack wasn't loaded from files, so there is nowhere to write.")
    root = pack_root(pack.origin if isinstance(pack, Pack) else pack)
    if is_installed(root):
        raise UsageError(
            f"{root.name} is a part of lu itself, so its files stay as they are.",
            f'Tune a pack of your own that has `extends: "{root.name}"`: it gets a `change`.',
            "Or leave out --write, to be shown that `change`.",
        )
    return root


def _edited(document: Document, declaration: Declaration, address: Address, value: str) -> str:
    text, lines = document.source.text, value.split("\n")
    field = declaration.field(address.spec.name)
    if field and len(field.values) == len(lines):
        # Only what differs is touched, as a value may go on past a line's end and its comment.
        splices = [
            Splice(at + start, at + end, new[first:last])
            for (old, at), new in zip(field.values, lines, strict=True)
            for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
            if tag != "equal"
        ]
        return spliced(text, splices)
    span = next(it.span for it in cards_in(document) if it.declaration is declaration)
    card = with_field(span.text, address.spec.name, lines)
    return spliced(text, [Splice(span.start, span.end, card)])
