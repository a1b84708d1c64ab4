"""Reads a pack and the packs that it extends, and compiles them."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lu_lang import limits
from lu_lang.compile.fields import FieldReader, Readings
from lu_lang.compile.layers import MANIFEST_FILE, Layer
from lu_lang.compile.packs import Compilation, compile_pack, read_manifest
from lu_lang.compile.scope import Scope
from lu_lang.diagnostics import ContentError, Diagnostic, UsageError, in_reading_order
from lu_lang.english import did_you_mean, listed, quoted
from lu_lang.model.fields import fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.model.manifest import FORMAT, Manifest
from lu_lang.model.pack import Pack
from lu_lang.names import near_names
from lu_lang.source import Source, Span
from lu_lang.syntax.outline import parse_document
from lu_lang.syntax.tree import Declaration, Document
from lu_lang.workspace.finding import (
    PathLike,
    bundled_packs,
    enclosing_pack,
    files_of,
    linked_folders,
    misnamed_in,
    pack_root,
    shown_path,
)
from lu_lang.workspace.reading import Unreadable, is_inside, read_source, refusal

_Path = TypeVar("_Path", bound=PathLike | None)
PackLike = Pack | PathLike | None
"""A loaded pack, a path or a bundled name. None is the pack around the current folder."""


def loaded(pack: PackLike) -> Pack:
    """Raises `ContentError`, which holds the diagnostics, if the pack doesn't compile."""
    return pack if isinstance(pack, Pack) else Workspace().load(pack_root(pack)).pack


def path_to(pack: Pack | _Path) -> Path | _Path:
    """For work that needs a pack's files. A loaded pack must still be what they say."""
    if not isinstance(pack, Pack):
        return pack
    root = Path(pack.origin) if pack.origin and os.path.exists(pack.origin) else None
    if root is None or Workspace().compile(root).pack != pack:
        raise UsageError(
            "This needs the pack's files, and the loaded pack isn't what they hold.",
            "Load it again, or pass its path.",
        )
    return root


class Workspace:
    """Keeps each file's parse for as long as its text stays the same."""

    def __init__(self) -> None:
        self.buffers: dict[Path, str] = {}
        """Unsaved text, by absolute path, which stands in for the file."""
        self._documents: dict[Path, Document] = {}
        self._readings: dict[Path, Readings] = {}

    def compile(self, root: Path) -> Compilation:
        """Whatever compiles, with the mistakes. `root` comes from `finding`."""
        with without_collection():
            gathering = _Gathering(self)
            gathering.add_pack(root)
            layers = list(gathering.layers.values())
            compilation = compile_pack(layers, gathering.lost_text, self._earlier(root))
        vars(compilation.pack)["origin"] = str(root)
        compilation.misnamed = gathering.misnamed
        self._readings[root] = compilation.places.reader.readings
        if gathering.missing_base:
            # Any name could have come from the pack that is missing.
            kept = [d for d in compilation.diagnostics if d.code != "unknown-name"]
            compilation.diagnostics, compilation.lost_kinds = kept, set(KINDS)
        compilation.diagnostics += gathering.diagnostics
        return compilation

    def layers(self, root: Path) -> list[Layer]:
        """The files of a pack and of its bases, parsed but not compiled."""
        gathering = _Gathering(self)
        gathering.add_pack(root)
        return list(gathering.layers.values())

    def _earlier(self, root: Path) -> Readings:
        """A pack's last readings or, the first time, those of the others: they may share a base."""
        if root in self._readings:
            return self._readings[root]
        return {key: value for other in self._readings.values() for key, value in other.items()}

    def load(self, root: Path) -> Compilation:
        """A pack that compiles. Raises `ContentError` otherwise."""
        compilation = self.compile(root)
        if compilation.diagnostics:
            shown = shown_path(root)
            raise ContentError(
                f"{'This pack' if shown == '.' else shown} has mistakes to mend first.",
                diagnostics=in_reading_order(compilation.diagnostics),
            )
        return compilation

    def document(self, path: Path, root: Path) -> Document:
        """Raises `Unreadable`."""
        shown = shown_path(path)
        unsaved = self.buffers.get(path)
        source = read_source(path, root, shown) if unsaved is None else Source(shown, unsaved)
        known = self._documents.get(path)
        if known is None or (known.source.text, known.source.path) != (source.text, shown):
            known = self._documents[path] = parse_document(source)
        return known


@contextmanager
def without_collection() -> Iterator[None]:
    """Parsing makes many objects and no cycles, so the collector would only waste time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass
class _Gathering:
    workspace: Workspace
    layers: dict[str, Layer] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    lost_text: list[str] = field(default_factory=list)
    misnamed: dict[str, str] = field(default_factory=dict)
    missing_base: bool = False
    _open: list[str] = field(default_factory=list)

    def add_pack(self, root: Path) -> None:
        """Adds its bases, then the pack itself. A base that two packs share counts once."""
        identity = os.path.realpath(root)
        if identity in self.layers:
            return
        documents = dict(self._documents(root))
        manifest = documents.get(root / MANIFEST_FILE)
        self._open.append(identity)
        for declaration in manifest.declarations if manifest else ():
            if declaration.kind == Manifest.keyword:
                self._add_bases(root, declaration)
                break
        self._open.pop()
        self.layers[identity] = list(documents.values())

    def _documents(self, root: Path) -> Iterator[tuple[Path, Document]]:
        paths = set(files_of(root))
        if root.is_dir():
            paths |= {path for path in self.workspace.buffers if self._is_new_in(path, root)}
            self.misnamed |= {shown_path(path): meant for path, meant in misnamed_in(root)}
            for link in linked_folders(root):
                if not is_inside(link, root):
                    message = "This folder is a link that leads out of the pack."
                    hint = "Copy it into the pack, or make it a pack and use `extends`."
                    self.diagnostics.append(refusal(shown_path(link), message, hint))
        for path in sorted(paths):
            try:
                yield path, self.workspace.document(path, root)
            except Unreadable as error:
                self.diagnostics.append(error.diagnostic)
                self.lost_text.append(error.text)
                self.missing_base = True

    @staticmethod
    def _is_new_in(path: Path, root: Path) -> bool:
        return not path.exists() and enclosing_pack(path) == root

    def _add_bases(self, root: Path, declaration: Declaration) -> None:
        mistakes: list[Diagnostic] = []
        manifest = read_manifest(declaration, mistakes)
        self.missing_base |= bool(mistakes) or declaration.damaged
        # The compiler reports the mistakes of the top pack's manifest.
        self.diagnostics += mistakes if len(self._open) > 1 else []
        if manifest.format > FORMAT:
            message = f"This pack is in format {manifest.format}, but this lu reads up to {FORMAT}."
            span = _item_spans(declaration, "format")[0]
            self.diagnostics.append(Diagnostic("out-of-range", message, span, ("Upgrade lu.",)))
        if manifest.extends:
            for name, span in zip(
                manifest.extends, _item_spans(declaration, "extends"), strict=True
            ):
                self._add_base(root, name, span)

    def _add_base(self, root: Path, name: str, span: Span) -> None:
        bundled = bundled_packs()
        base = bundled.get(name) or Path(os.path.normpath(root / name))
        if not os.path.isfile(base / MANIFEST_FILE):
            code, message = "unknown-name", f"There is no pack at {quoted(name)}."
            hints = did_you_mean([quoted(near) for near in near_names(name, bundled)]) or (
                f"Give the path from here to a folder that has a {MANIFEST_FILE}, or the name "
                f"of a bundled pack: {listed(map(quoted, bundled), 'or')}.",
            )
        elif os.path.realpath(base) in self._open:
            code, message = "circular-packs", f"{quoted(name)} leads back to this pack."
            hints = ("Packs can't extend each other. Move what they share into a third pack.",)
        elif len(self._open) >= limits.EXTENSION_DEPTH:
            code, message = "too-large", f"Packs extend at most {limits.EXTENSION_DEPTH} deep."
            hints = ("Merge some of them.",)
        else:
            self.add_pack(base)
            return
        self.diagnostics.append(Diagnostic(code, message, span, hints))
        self.missing_base = True


def _item_spans(declaration: Declaration, name: str) -> list[Span]:
    written = declaration.field(name)
    assert written
    return FieldReader(Scope()).item_spans(declaration, written, fields_by_name(Manifest)[name])
