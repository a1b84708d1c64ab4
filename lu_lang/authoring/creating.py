"""Starting a pack, and adding a card to one."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from lu_lang.authoring.drafting import commented_card, first_mission
from lu_lang.authoring.naming import new_name, refuse_if_taken
from lu_lang.authoring.workflow import workflow_path, workflow_text
from lu_lang.compile.layers import MANIFEST_FILE
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import UsageError
from lu_lang.english import capitalised, plural, quoted
from lu_lang.model.kind_names import kind_named
from lu_lang.model.manifest import FORMAT
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.source import Source
from lu_lang.workspace.finding import PathLike, bundled_packs, files_of, pack_root, shown_path
from lu_lang.workspace.loading import PackLike, Workspace, path_to
from lu_lang.workspace.ownership import refuse_unportable, write_work
from lu_lang.workspace.reading import is_inside

_TEMPLATES = Path(__file__).parent / "templates"


class NewPack(NamedTuple):
    name: str
    files: list[str]
    mission: str | None
    """The one to play first, where the pack has several."""


class NewCard(NamedTuple):
    kind: str
    name: str
    file: str
    line: int


def new_pack(
    folder: PathLike, extends: PackLike = None, name: str | None = None, *, ci: bool = True
) -> NewPack:
    """A small whole game or, with `extends`, an expansion. It overwrites nothing.

    With `ci` comes a workflow for GitHub, at the top of the repository if the folder is in one.
    """
    refuse_unportable([Path(folder)])
    root, extends = Path(os.path.abspath(folder)), path_to(extends)
    words = re.split(r"[-_\s]+", root.name)
    title = new_name(Mission.keyword, " ".join(map(capitalised, words)) if name is None else name)
    if extends is None:
        files = {path.name: path.read_text("utf-8") for path in files_of(_TEMPLATES / "starter")}
        files[MANIFEST_FILE] = files[MANIFEST_FILE].replace('"Starter"', quoted(title))
        mission = None
    else:
        files, mission = _expansion(title, root, extends)
    texts = {root / file: text for file, text in files.items()}
    if ci and (workflow := workflow_path(root)):
        texts[workflow] = workflow_text()
    _write_pack(root, texts)
    return NewPack(title, [shown_path(path) for path in sorted(texts)], mission)


def _expansion(title: str, root: Path, extends: PathLike) -> tuple[dict[str, str], str | None]:
    base_root = pack_root(extends)
    if not (base_root / MANIFEST_FILE).is_file():
        raise UsageError(f"{extends} has no {MANIFEST_FILE}, so it can't be extended.")
    base = Workspace().load(base_root)
    bundled = {path: name for name, path in bundled_packs().items()}
    route = Path(os.path.relpath(base_root, root)).as_posix()
    manifest = f"pack {quoted(title)} {{\n  format: {FORMAT}\n"
    manifest += f"  extends: {quoted(bundled.get(base_root, route))}\n}}\n"
    mission = title
    while base.places.reader.scope.lookup(mission, (Mission.keyword,)):
        mission += " Again"
    files = {MANIFEST_FILE: manifest, "cards.lu": first_mission(mission, base)}
    return files, mission if base.pack.missions else None


def _write_pack(root: Path, files: dict[Path, str]) -> None:
    """All of the files or none."""
    shown = shown_path(root)
    if os.path.lexists(root) and not root.is_dir():
        raise UsageError(f"{shown} already exists, and isn't a folder.", "Choose another name.")
    taken = filter(os.path.lexists, files)
    if found := next(taken, None) or (root.is_dir() and next(files_of(root), None)):
        raise UsageError(f"{shown_path(found)} already exists.", "Start the pack in a new folder.")
    if any(path.is_relative_to(root) and not is_inside(path, root) for path in files):
        raise UsageError(f"{shown} holds a link that leads out of it.", "Use a new folder.")
    write_work(files)


def new_card(kind: str, name: str, pack: PackLike = None, file: PathLike | None = None) -> NewCard:
    """Adds a commented declaration to `file`, or else to the file with most of its kind."""
    kind = kind_named(kind)
    name = new_name(kind, name)
    root = pack_root(path_to(pack))
    is_named_by_path = pack is None or (not isinstance(pack, Pack) and os.path.exists(pack))
    if root in bundled_packs().values() and not is_named_by_path:
        hint = f"Start an expansion of it: `lu new my-expansion --extends {root.name}`."
        raise UsageError(f"{root.name} is a bundled pack, so it stays as it is.", hint)
    compilation = Workspace().load(root)
    refuse_if_taken(kind, name, compilation.places.reader.scope)
    target = Path(os.path.abspath(file)) if file else home_of(kind, root, compilation)
    if target != root and not _would_be_read(target, root):
        hint = f"Name a .lu file inside the pack's folder, {root}."
        raise UsageError(f"{shown_path(target)} wouldn't be a part of the pack.", hint)
    refuse_unportable([target])
    seen = {target: target.read_bytes()} if target.is_file() else {}
    before = seen.get(target, b"").decode()
    ends = Source("", before).text[-2:]
    gap = "\n" * (2 - len(ends) + len(ends.rstrip("\n"))) if before.strip() else ""
    added = gap + commented_card(kind, name, compilation)
    text = before + (added.replace("\n", "\r\n") if "\r\n" in before else added)
    write_work({target: text}, seen=seen)
    return NewCard(kind, name, shown_path(target), len(Source("", before + gap).lines) + 1)


def home_of(kind: str, root: Path, compilation: Compilation) -> Path:
    own = compilation.layers[-1]
    counts = Counter(d.source.path for file in own for d in file.declarations if d.kind == kind)
    if counts:
        return Path(os.path.abspath(counts.most_common(1)[0][0]))
    return root / f"{plural(kind)}.lu" if root.is_dir() else root


def _would_be_read(target: Path, root: Path) -> bool:
    if not (target.is_relative_to(root) and is_inside(target, root) and target.suffix == ".lu"):
        return False
    parts = target.relative_to(root).parts
    folders = [root.joinpath(*parts[:depth]) for depth in range(1, len(parts))]
    return (target.name != MANIFEST_FILE or target.exists()) and not (
        any(part.startswith(".") for part in parts)
        or any(folder.is_symlink() or (folder / MANIFEST_FILE).exists() for folder in folders)
    )
