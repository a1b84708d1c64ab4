"""The declarations of a file, and a search for declarations by name."""

from itertools import islice

from lsprotocol import types

from lu_lang.lsp.session import Session
from lu_lang.names import unspaced
from lu_lang.source import Span
from lu_lang.syntax.tree import Declaration, Document

_MOST_MATCHES = 200


def of_document(document: Document, session: Session) -> list[types.DocumentSymbol]:
    symbols = []
    for declaration in document.declarations:
        header = declaration.header
        whole = Span(header.source, header.start, max(header.end, declaration.end))
        symbols.append(
            types.DocumentSymbol(
                name=_name(declaration),
                detail=" ".join(filter(None, (declaration.verb, declaration.kind))),
                kind=_icon(declaration),
                range=session.range(whole),
                selection_range=session.range(declaration.name_span),
            )
        )
    return symbols


def matching(query: str, session: Session) -> list[types.WorkspaceSymbol]:
    """In the packs of the open files, and in those that they extend."""
    roots = dict.fromkeys(map(session.root_of, session.versions))
    files = {d.source.path: d for root in roots for d in session.compilation(root).documents}
    declarations = (found for document in files.values() for found in document.declarations)
    wanted = unspaced(query)
    return [
        types.WorkspaceSymbol(
            session.location(found.name_span), _name(found), _icon(found), container_name=found.kind
        )
        for found in islice(
            (d for d in declarations if wanted in unspaced(_name(d))), _MOST_MATCHES
        )
    ]


def _name(declaration: Declaration) -> str:
    return (declaration.name or "").strip() or declaration.kind


def _icon(declaration: Declaration) -> types.SymbolKind:
    return types.SymbolKind.Object if declaration.quoted else types.SymbolKind.Constant
