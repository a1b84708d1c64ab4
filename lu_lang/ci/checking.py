"""A run of the checks, pack by pack: what baselines, CI formats and watching start from."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lu_lang.checks.check import Outside
from lu_lang.checks.running import run_checks
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic, in_reading_order
from lu_lang.model.pack import Pack
from lu_lang.workspace.art import picture_fault
from lu_lang.workspace.finding import PathLike, pack_roots
from lu_lang.workspace.loading import Workspace, path_to


class Checked(NamedTuple):
    root: Path
    compilation: Compilation
    diagnostics: list[Diagnostic]


def check(*paths: Pack | PathLike, thorough: bool = False) -> list[Diagnostic]:
    """Everything that `lu check` finds in the packs at these paths."""
    return diagnostics_of(check_packs(paths, thorough))


def check_packs(
    paths: Sequence[Pack | PathLike], thorough: bool = False, workspace: Workspace | None = None
) -> list[Checked]:
    workspace = workspace or Workspace()
    roots = pack_roots([path_to(path) for path in paths] or ["."])
    compilations = ((root, workspace.compile(root)) for root in roots)
    return [_checked(root, each, thorough) for root, each in compilations]


def _checked(root: Path, compilation: Compilation, thorough: bool) -> Checked:
    def misfits() -> list[Diagnostic]:
        from lu_lang.printing import fitting

        return fitting.misfits(compilation, root)

    outside = Outside(partial(picture_fault, root), misfits)
    return Checked(root, compilation, run_checks(compilation, thorough, outside=outside))


def diagnostics_of(packs: Iterable[Checked]) -> list[Diagnostic]:
    return in_reading_order(diagnostic for pack in packs for diagnostic in pack.diagnostics)
