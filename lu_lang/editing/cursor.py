"""A place in a file of a compiled pack."""

from bisect import bisect_right
from typing import NamedTuple

from lu_lang.compile.packs import Compilation
from lu_lang.model.fields import FieldSpec
from lu_lang.model.kinds import KINDS
from lu_lang.syntax.tree import Declaration, Document, Field


class Cursor(NamedTuple):
    compilation: Compilation
    document: Document
    offset: int

    @property
    def declaration(self) -> Declaration | None:
        """The last one that starts at or before the cursor."""
        declarations = self.document.declarations
        index = bisect_right(declarations, self.offset, key=lambda found: found.header.start)
        return declarations[index - 1] if index else None

    @property
    def field(self) -> tuple[Field, FieldSpec] | None:
        """The same among that declaration's fields, if the model knows it."""
        declaration = self.declaration
        if declaration is None or declaration.kind not in KINDS:
            return None
        field = next((f for f in reversed(declaration.fields) if f.start <= self.offset), None)
        known = self.compilation.places.reader.fields_of(declaration)
        spec = known.get(field.name) if field else None
        return (field, spec) if field and spec else None
