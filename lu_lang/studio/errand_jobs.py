"""The work of each errand, which runs in a worker process."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lu_lang.english import counted

if TYPE_CHECKING:
    from lu_lang.tuning.results import Tuning


class Done(NamedTuple):
    lines: list[str]
    next_step: "tuple[str, Job] | None" = None
    """A button's words, and the change to the pack that it makes."""


Job = Callable[[], Done]


def tune(root: Path, mission: str, vary: list[str], wins: str | None, minutes: str | None) -> Done:
    from lu_lang.tuning import run, text

    tuning = run.tune(root, vary, mission, wins=wins, minutes=minutes)
    differs = any(field.value != field.was for field in tuning.fields)
    write = "Write these values", partial(_write_tuning, root, tuning)
    return Done([text.result_text(tuning)], write if tuning.met and differs else None)


def _write_tuning(root: Path, tuning: "Tuning") -> Done:
    from lu_lang.tuning.writing import write_tuning

    return Done([f"Changed {file}." for file in write_tuning(root, tuning)])


def print_files(root: Path, folder: Path, paper: str, draft: bool) -> Done:
    from lu_lang.printing.run import print_pack

    run = print_pack(root, folder, paper=paper, draft=draft)
    lines = [f"Printed {counted(len(run.pieces), 'design')} into {folder}."]
    lines += [f"Wrote {name}." for name in run.documents]
    lines += [f"Removed {name}." for name in run.removed]
    return Done(lines + [warning.message for warning in run.warnings])


def export(root: Path, file: Path) -> Done:
    from lu_lang.sheets.exporting import export_sheets

    return Done([f"Wrote {path}." for path in export_sheets(root, file).files])


def bring_back(root: Path, file: Path) -> Done:
    from lu_lang.sheets.importing import import_sheets
    from lu_lang.sheets.remarks import change_text, remark_text

    done = import_sheets(file, output=root)
    lines = [*map(remark_text, done.remarks), *map(change_text, done.changes or ())]
    return Done(lines or [f"Wrote {name}." for name in done.texts] or ["Nothing changed."])
