"""The files that the editor has open, and the packs that they compile to."""

import os
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from lu_lang.compile.packs import Compilation
from lu_lang.editing.cursor import Cursor
from lu_lang.source import Source, Span
from lu_lang.syntax.tree import Document
from lu_lang.workspace.finding import absolute, enclosing_pack, shown_path
from lu_lang.workspace.loading import Workspace


class Session:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self.codec = PositionCodec()
        """Counts columns in the units that the editor asked for."""
        self.versions: dict[Path, int] = {}
        self._uris: dict[Path, str] = {}
        self._compiled: dict[Path, Compilation] = {}

    def edit(self, uri: str, text: str, version: int) -> None:
        path = path_of(uri)
        self.workspace.buffers[path], self.versions[path], self._uris[path] = text, version, uri
        shown, root = shown_path(path), enclosing_pack(path)
        for other, compilation in list(self._compiled.items()):
            if other == root or any(d.source.path == shown for d in compilation.documents):
                del self._compiled[other]

    def close(self, uri: str) -> None:
        self.workspace.buffers.pop(path_of(uri), None)
        self.versions.pop(path_of(uri), None)
        self.forget()

    def forget(self) -> None:
        """For when files may have changed on disk."""
        self._compiled.clear()

    def root_of(self, path: Path) -> Path:
        """A file that its pack wouldn't read, such as a hidden one, stands alone."""
        root = enclosing_pack(path)
        if root is None or path.suffix.lower() != ".lu":
            return path
        return path if any(part.startswith(".") for part in path.relative_to(root).parts) else root

    def compilation(self, root: Path) -> Compilation:
        if root not in self._compiled:
            self._compiled[root] = self.workspace.compile(root)
        return self._compiled[root]

    def document(self, uri: str) -> Document:
        path = path_of(uri)
        return self.workspace.document(path, self.root_of(path))

    def cursor(self, uri: str, position: types.Position) -> Cursor:
        compilation = self.compilation(self.root_of(path_of(uri)))
        document = self.document(uri)
        return Cursor(compilation, document, self.offset(document.source, position))

    def offset(self, source: Source, position: types.Position) -> int:
        if position.line >= len(source.lines):
            return len(source.text)
        line = source.lines[position.line] + "\n"
        column = self.codec.position_from_client_units(
            [line], types.Position(0, position.character)
        )
        return source.line_starts[position.line] + min(column.character, len(line) - 1)

    def range(self, span: Span) -> types.Range:
        def position(offset: int) -> types.Position:
            line, column = span.source.position(offset)
            before = span.source.lines[line - 1][: column - 1]
            units = len(before) if before.isascii() else self.codec.client_num_units(before)
            return types.Position(line - 1, units)

        return types.Range(position(span.start), position(span.end))

    def uri(self, shown: str) -> str:
        """Spelt as the editor spells it, if it has opened the file."""
        path = absolute(shown)
        return self._uris.get(path) or path.as_uri()

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.source.path), self.range(span))


def path_of(uri: str) -> Path:
    """Text that was never saved gets a path outside every pack."""
    return absolute(to_fs_path(uri) or os.sep + quote(uri, safe=""))
