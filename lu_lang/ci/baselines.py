"""Baseline files: accept today's findings, and fail only on new ones."""

import os
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from lu_lang import limits
from lu_lang.checks.baseline import (
    AcceptedFinding,
    baseline_text,
    entries,
    looked_for,
    parse_baseline,
)
from lu_lang.ci.checking import Checked, check_packs, diagnostics_of
from lu_lang.diagnostics import ContentError, Diagnostic, UsageError, in_reading_order
from lu_lang.english import megabytes
from lu_lang.model.kinds import KINDS
from lu_lang.model.pack import Pack
from lu_lang.names import name_key
from lu_lang.workspace.finding import PathLike, bundled_packs, shown_path
from lu_lang.workspace.ownership import write_work


class Unaccepted(NamedTuple):
    packs: list[Checked]
    """With only their new findings."""
    accepted: int
    mended: int
    """Entries of the baseline whose findings are gone."""


def new_findings(
    baseline: PathLike, *paths: Pack | PathLike, thorough: bool = False
) -> list[Diagnostic]:
    """What `lu check` finds that the baseline doesn't hold."""
    return diagnostics_of(compare(check_packs(paths, thorough), Path(baseline), thorough).packs)


def write_baseline(baseline: PathLike, *paths: Pack | PathLike, thorough: bool = False) -> int:
    """Accepts every finding, and says how many. Entries of packs not checked now are kept."""
    file = Path(baseline)
    seen = {file: _read(file)} if os.path.lexists(file) else {}
    earlier = parse_baseline(seen[file], str(file)) if seen else Counter()
    found: Counter[AcceptedFinding] = Counter()
    names = set()
    for root, compilation, diagnostics in check_packs(paths, thorough):
        unread = any(each.code == "unreadable-file" for each in compilation.diagnostics)
        if unread or compilation.lost_kinds >= KINDS.keys():
            raise ContentError(
                f"Part of {shown_path(root)} can't be read, so new findings would go unseen.",
                "Mend that first, then write the baseline.",
                diagnostics=in_reading_order(compilation.diagnostics),
            )
        names.add(name := _pack_name(root, file))
        found.update(entries(name, compilation, diagnostics))
    kept = Counter(
        e for e in earlier.elements() if not (e.pack in names and looked_for(e, thorough))
    )
    write_work({file: baseline_text(found | kept)}, seen=seen)
    return found.total()


def compare(packs: list[Checked], baseline: Path, thorough: bool) -> Unaccepted:
    stored = parse_baseline(_read(baseline), str(baseline))
    left = Counter(entry.loosely() for entry in stored.elements())
    remaining, whole = [], set()
    for pack in packs:
        name = _pack_name(pack.root, baseline)
        keys = map(AcceptedFinding.loosely, entries(name, pack.compilation, pack.diagnostics))
        new = _unaccepted(list(zip(pack.diagnostics, keys, strict=True)), left)
        remaining.append(pack._replace(diagnostics=new))
        if not set(new) & set(pack.compilation.diagnostics):  # A new mistake hides findings.
            whole.add(name_key(name))
    mended = sum(
        n for entry, n in left.items() if entry.pack in whole and looked_for(entry, thorough)
    )
    return Unaccepted(remaining, stored.total() - left.total(), mended)


def _unaccepted(
    found: list[tuple[Diagnostic, AcceptedFinding]], left: Counter[AcceptedFinding]
) -> list[Diagnostic]:
    """Takes from `left` the entry that accepts each finding.

    What follows a message's first sentence only explains it, and a release may reword that.
    """
    for known_by in (lambda entry: entry), AcceptedFinding.in_short:
        waiting = defaultdict(list)
        for entry in left.elements():
            waiting[known_by(entry)].append(entry)
        new = []
        for finding, entry in found:
            if accepting := waiting[known_by(entry)]:
                left[accepting.pop()] -= 1
            else:
                new.append((finding, entry))
        found = new
    return [finding for finding, _ in found]


def _pack_name(root: Path, baseline: Path) -> str:
    """The same on every machine, and from every folder."""
    if root in bundled_packs().values():
        return root.name
    return Path(os.path.relpath(root.resolve(), baseline.parent.resolve())).as_posix()


def _read(file: Path) -> bytes:
    if not os.path.isfile(file):
        hint = f"Make one with `lu check --write-baseline {file}`."
        raise UsageError(f"There is no baseline file at {file}.", hint)
    try:
        if file.stat().st_size > limits.FILE_BYTES:
            raise UsageError(f"{file} is larger than the limit of {megabytes(limits.FILE_BYTES)}.")
        return file.read_bytes()
    except OSError as error:
        raise UsageError(f"{file} can't be read: {error.strerror}.") from None
