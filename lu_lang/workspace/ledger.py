"""Remembers what lu wrote, and where, in the user's own state folder.

A mark inside a file, or beside it, would go along with every copy. Without the ledger lu owns
nothing, so a ledger that can't be read or written costs a `--force` and never a file.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

_FILE = "written-1.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS written (path BLOB PRIMARY KEY, digest BLOB, maker BLOB)"


class Written(NamedTuple):
    digest: bytes
    maker: str


def look_up(paths: Iterable[Path]) -> dict[Path, Written]:
    found = {}
    with suppress(OSError, sqlite3.Error), _opened() as ledger:
        for path in paths:
            query = "SELECT digest, maker FROM written WHERE path = ?"
            for digest, maker in ledger.execute(query, [_key(path)]):
                found[path] = Written(digest, os.fsdecode(maker))
    return found


def note(files: Mapping[Path, Written]) -> None:
    rows = [(_key(path), digest, os.fsencode(maker)) for path, (digest, maker) in files.items()]
    with suppress(OSError, sqlite3.Error), _opened() as ledger:
        ledger.executemany("REPLACE INTO written VALUES (?, ?, ?)", rows)


def forget(paths: Iterable[Path]) -> None:
    with suppress(OSError, sqlite3.Error), _opened() as ledger:
        ledger.executemany("DELETE FROM written WHERE path = ?", [[_key(path)] for path in paths])


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    folder = user_state_path("lu_lang", ensure_exists=True)
    with closing(sqlite3.connect(folder / _FILE)) as ledger, ledger:
        ledger.execute(_TABLE)
        yield ledger


def _key(path: Path) -> bytes:
    return os.fsencode(os.path.normcase(os.path.join(os.path.realpath(path.parent), path.name)))
