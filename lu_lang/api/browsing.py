"""Browsing a pack."""

from lu_lang.authoring.browsing import CardSource, Description, describe, entries
from lu_lang.model.kind_names import kind_named
from lu_lang.workspace.finding import pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to

__all__ = ["CardSource", "Description", "list_cards", "show"]


def list_cards(pack: PackLike = None, kind: str | None = None) -> list[CardSource]:
    """The declarations of a pack and of its bases, each with its place and its fields' text."""
    wanted = kind_named(kind) if kind else None
    return entries(Workspace().load(pack_root(path_to(pack))), wanted)


def show(name: str, pack: PackLike = None, kind: str | None = None) -> list[Description]:
    """Each declaration with this name or alias, what the analyses say of it, and what uses it."""
    wanted = kind_named(kind) if kind else None
    return describe(Workspace().load(pack_root(path_to(pack))), name, wanted)
