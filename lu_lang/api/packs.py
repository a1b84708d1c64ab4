"""Loading and checking packs."""

import os

from lu_lang.checks.running import run_checks
from lu_lang.diagnostics import Diagnostic, in_reading_order
from lu_lang.model.pack import Pack
from lu_lang.workspace.finding import pack_root, pack_roots
from lu_lang.workspace.loading import Workspace

PathLike = str | os.PathLike[str]


def load(path: PathLike | None = None) -> Pack:
    """The pack at a path or with a bundled name; by default the one around the current folder.

    Raises `ContentError`, which holds the diagnostics, if the pack doesn't compile.
    """
    return Workspace().load(pack_root(path)).pack


def check(*paths: PathLike, thorough: bool = False) -> list[Diagnostic]:
    """Everything that `lu check` finds in the packs at these paths."""
    workspace = Workspace()
    roots = pack_roots(paths) if paths else [pack_root(None)]
    return in_reading_order(
        diagnostic for root in roots for diagnostic in run_checks(workspace.compile(root), thorough)
    )
