import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from lu_lang.cli.options import StrictOption, fails, flag, option
from lu_lang.cli.output import console, say, say_json, show_diagnostics, show_refusal
from lu_lang.cli.progress_line import make_way
from lu_lang.diagnostics import LuError, UsageError
from lu_lang.english import counted
from lu_lang.terminal.diagnostics import summary_text
from lu_lang.terminal.diagnostics_json import diagnostics_json

if TYPE_CHECKING:
    from lu_lang.ci.checking import Checked


class CheckFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(help="Files, folders or bundled packs. By default, this folder's pack."),
    ] = None,
    strict: StrictOption = False,
    thorough: Annotated[
        bool, flag("--thorough", "Also run the analyses that take longer.")
    ] = False,
    format: Annotated[
        CheckFormat, typer.Option("--format", help="How to write the result.")
    ] = CheckFormat.TEXT,
    baseline: Annotated[
        Path | None, option("--baseline", "FILE", "Report only what this file doesn't hold.")
    ] = None,
    write_baseline: Annotated[
        Path | None, option("--write-baseline", "FILE", "Accept today's findings.")
    ] = None,
    watch: Annotated[bool, flag("--watch", "Check again on every save.")] = False,
) -> None:
    """Say what is wrong with content, including what can never be reached or finished."""
    from lu_lang.ci.checking import check_packs

    report = _Report(format, strict, thorough, baseline)
    if write_baseline:
        if watch or baseline:
            raise UsageError("--write-baseline doesn't go with --watch or --baseline.")
        _accept(write_baseline, paths or [], report)
    elif watch:
        _watch(paths or [], report)
    else:
        packs = check_packs(paths or [], thorough)
        if not report.show(packs):
            raise typer.Exit(1)


class _Report(NamedTuple):
    format: CheckFormat
    strict: bool
    thorough: bool
    baseline: Path | None

    def show(self, packs: "list[Checked]") -> bool:
        """Prints the findings, and says whether the packs pass."""
        from lu_lang.ci.checking import diagnostics_of

        counts = {}
        if self.baseline:
            from lu_lang.ci.baselines import compare

            packs, accepted, mended = compare(packs, self.baseline, self.thorough)
            counts = {"baseline": {"accepted": accepted, "mended": mended}}
        diagnostics = diagnostics_of(packs)
        if self.format is CheckFormat.JSON:
            say_json(diagnostics_json(diagnostics) | counts)
        elif self.format is CheckFormat.SARIF:
            from lu_lang.ci.repository import sarif_of

            say_json(sarif_of(packs))
        elif self.format is CheckFormat.GITHUB:
            from lu_lang.ci.github import annotation
            from lu_lang.ci.repository import in_repository

            make_way()
            sys.stdout.writelines(annotation(found) + "\n" for found in in_repository(packs))
            say(summary_text(diagnostics), stderr=True)
        else:
            show_diagnostics(diagnostics)
            say(summary_text(diagnostics))
        if counts and self.format is not CheckFormat.JSON:
            gone = f" --write-baseline would drop {mended:,} that no longer hold." if mended else ""
            say(f"The baseline accepts {counted(accepted, 'older finding')}.{gone}", stderr=True)
        return not fails((diagnostic.severity for diagnostic in diagnostics), self.strict)


def _accept(file: Path, paths: list[str], report: _Report) -> None:
    from lu_lang.api.baselines import write_baseline

    accepted = write_baseline(file, *paths, thorough=report.thorough)
    if report.format is CheckFormat.JSON:
        say_json({"diagnostics": [], "baseline": {"accepted": accepted, "mended": 0}})
    else:
        say(f"Accepted {counted(accepted, 'finding')}. Check with --baseline {file} from now on.")


def _watch(paths: list[str], report: _Report) -> None:
    import time

    from lu_lang.ci.watching import runs

    try:
        for run in runs(paths, report.thorough, also=report.baseline):
            if report.format is CheckFormat.TEXT and sys.stdout.isatty():
                console().clear()
            try:
                if isinstance(run, LuError):
                    raise run
                report.show(run)
            except LuError as error:
                show_refusal(error, as_json=report.format is CheckFormat.JSON)
            sys.stdout.flush()
            say(f"Checked at {time.strftime('%X')}. Watching for saves; Ctrl-C stops.", stderr=True)
    except KeyboardInterrupt:
        return
