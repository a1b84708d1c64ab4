"""Loading packs."""

from lu_lang.model.pack import Pack
from lu_lang.workspace.loading import PackLike, loaded

__all__ = ["Pack", "PackLike", "load"]


def load(path: PackLike = None) -> Pack:
    """The pack at a path or with a bundled name; by default the one around the current folder.

    Raises `ContentError`, which holds the diagnostics, if the pack doesn't compile.
    """
    return loaded(path)
