"""The folder that a pack is printed to, where earlier runs and other people have files too."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.workspace import ownership
from lu_lang.workspace.reading import is_inside

SHEETS_FILE = "print-and-play.pdf"
BOOKLET_FILE = "booklet.pdf"
_OF_A_SELECTION = "print a selection of "


class PrintFolder:
    """Files are named by their path from the folder."""

    def __init__(self, folder: Path, pack: Path, force: bool) -> None:
        self._folder, self._force = folder, force
        self._whole = f"print {os.path.realpath(pack)}"
        self._selection = f"{_OF_A_SELECTION}{os.path.realpath(pack)}"

    def name_for_selection(self, document: str, images: Collection[str]) -> str:
        """A document of some pieces never takes the place of one that has them all."""
        path = self._folder / document
        if maker := ownership.own_outputs([path]).get(path):
            is_whole = not maker.startswith(_OF_A_SELECTION)
        else:
            is_whole = os.path.lexists(path) and not set(self._images()) <= set(images)
        return _beside(document) if is_whole else document

    def refuse_to_replace(self, files: Sequence[str]) -> None:
        for inner in {(self._folder / file).parent for file in files}:
            if not is_inside(inner, self._folder):
                message = f"{inner} is a link that leads out of {self._folder}."
                raise UsageError(message, "Take it out.")
        ownership.refuse_to_replace([self._folder / file for file in files], force=self._force)

    def write(self, drafts: Mapping[str, Path], selections: Collection[str]) -> None:
        for maker, files in (
            (self._whole, [file for file in drafts if file not in selections]),
            (self._selection, selections),
        ):
            contents = {self._folder / file: drafts[file] for file in files}
            ownership.write_outputs(contents, force=self._force, maker=maker)

    def remove_stale(self, current: Collection[str], documents_too: bool) -> list[str]:
        """The image of a card that was renamed or taken out would go to the printer too."""
        documents = [SHEETS_FILE, BOOKLET_FILE] if documents_too else []
        files = [*self._images(), *documents, *map(_beside, documents)]
        stale = [self._folder / file for file in files if file not in current]
        return sorted(
            path.relative_to(self._folder).as_posix()
            for maker in (self._whole, self._selection)
            for path in ownership.remove_outputs(stale, maker=maker)
        )

    def strays(self, current: Collection[str]) -> list[str]:
        """The images that lie among the pack's own, but aren't of it as it stands."""
        components = {file.partition("/")[0] for file in current}
        others = (file for file in self._images() if file not in current)
        return [file for file in others if file.partition("/")[0] in components]

    def _images(self) -> list[str]:
        paths = [*self._folder.glob("*/fronts/*.png"), *self._folder.glob("*/backs/*.png")]
        inside = (path for path in paths if is_inside(path, self._folder))
        return sorted(path.relative_to(self._folder).as_posix() for path in inside)


def _beside(document: str) -> str:
    return document.replace(".pdf", "-selection.pdf")
