"""Remembers what earlier imports of a sheet did, in the user's own state folder.

Without that, a card that an import has changed would look edited in the pack, and the next
edit of its row would stop the import. So a lost record costs a new export, and never a card.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from json import dumps, loads
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from lu_lang.diagnostics import UsageError
from lu_lang.sheets.fingerprints import Fingerprint, digest
from lu_lang.sheets.worksheets import Stamp
from lu_lang.workspace.ownership import write_work


class Agreed(NamedTuple):
    """A card as each side had it when they last agreed. None is a side that lacked it."""

    card: str
    """The id of the name that it has had since."""
    in_sheet: Fingerprint | None
    in_pack: Fingerprint | None


def last_agreed(file: str, stamp: Stamp, root: Path) -> dict[str, Agreed]:
    """By the id that each card was exported with, or first imported with."""
    agreed = _as_exported(stamp)
    with suppress(OSError, ValueError, TypeError, AttributeError):
        agreed |= {
            first_id: Agreed(card, *(side and Fingerprint(*side) for side in sides))
            for first_id, (card, *sides) in loads(_record(file, stamp, root).read_bytes()).items()
        }
    return agreed


def remember(file: str, stamp: Stamp, root: Path, agreed: Mapping[str, Agreed]) -> None:
    exported, record = _as_exported(stamp), _record(file, stamp, root)
    news = {card: each for card, each in agreed.items() if each != exported.get(card)}
    with suppress(OSError, UsageError):
        if news or record.exists():
            write_work({record: dumps(news)}, force=True)


def forget(files: Iterable[Path]) -> None:
    """A new export starts afresh, even if it is the same as an earlier one."""
    with suppress(OSError):
        for file in files:
            for record in _folder(file).glob("*.json"):
                record.unlink()


def _as_exported(stamp: Stamp) -> dict[str, Agreed]:
    return {card: Agreed(card, both, both) for card, both in stamp.cards.items()}


def _record(file: str, stamp: Stamp, root: Path) -> Path:
    return _folder(Path(file)) / f"{digest(stamp.checksum, os.path.realpath(root))}.json"


def _folder(file: Path) -> Path:
    """Each copy of an export has its own: another copy's old values aren't edits to undo."""
    return user_state_path("lu_lang") / "imports-1" / digest(os.path.realpath(file))
