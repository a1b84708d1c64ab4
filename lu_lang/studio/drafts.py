"""Keeps unsaved text in the user's own state folder, so that it outlives the server."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from platformdirs import user_state_path
from pydantic import BaseModel, ConfigDict

from lu_lang.workspace.ownership import write_work


class Draft(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    file: str
    """From the pack's folder."""
    text: str
    seen: bytes | None
    """What the file held when the text was begun. None for a new file."""


class Drafts:
    def __init__(self, root: Path) -> None:
        self._folder = user_state_path("lu_lang") / "unsaved" / _digest(os.path.realpath(root))
        self._kept: dict[str, Draft] = {}

    def read(self) -> Iterator[Draft]:
        """One that can't be read is left where it is."""
        for path in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError):
                draft = Draft.model_validate_json(path.read_bytes())
                self._kept[draft.file] = draft
                yield draft

    def keep(self, drafts: list[Draft]) -> None:
        """These take the place of all that this process has read or kept."""
        wanted = {draft.file: draft for draft in drafts}
        if changed := [it for it in drafts if self._kept.get(it.file) != it]:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            write_work({self._path(it.file): it.model_dump_json() for it in changed}, force=True)
        for file in self._kept.keys() - wanted.keys():
            self._path(file).unlink(missing_ok=True)
        self._kept = wanted

    def _path(self, file: str) -> Path:
        return self._folder / f"{_digest(file)}.json"


def _digest(name: str) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:32]
