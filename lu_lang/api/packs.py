"""Loading packs."""

from lu_lang.model.pack import Pack
from lu_lang.workspace.finding import PathLike, pack_root
from lu_lang.workspace.loading import Workspace


def load(path: PathLike | None = None) -> Pack:
    """The pack at a path or with a bundled name; by default the one around the current folder.

    Raises `ContentError`, which holds the diagnostics, if the pack doesn't compile.
    """
    return Workspace().load(pack_root(path)).pack
