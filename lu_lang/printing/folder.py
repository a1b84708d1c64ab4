"""The folder that a pack is printed to, where earlier runs and other people have files too."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from lu_lang.diagnostics import UsageError
from lu_lang.workspace import ownership
from lu_lang.workspace.reading import is_inside

SHEETS_FILE = "print-and-play.pdf"
BOOKLET_FILE = "booklet.pdf"
TEST_SHEET_FILE = "offset-test.pdf"
_OF_A_SELECTION = "print a selection of "
_OF_CHANGES = "print the changes of "
_BESIDE_THE_GAME = "changes"


class PrintFolder:
    """Files are named by their path from `path`."""

    def __init__(self, folder: Path, pack: Path, force: bool, changes: bool = False) -> None:
        """`changes` have counts and backs of their own, so they stay apart from a whole game."""
        self.path, self._force = folder, force
        pack = Path(os.path.realpath(pack))
        self._makers = [f"{job}{pack}" for job in ("print ", _OF_A_SELECTION, _OF_CHANGES)]
        self._maker = self._makers[2 * changes]
        if changes and self._holds_a_game():
            self.path /= _BESIDE_THE_GAME
            _refuse_links_out([self.path], folder)

    def _holds_a_game(self) -> bool:
        documents = [self.path / name for name in (SHEETS_FILE, BOOKLET_FILE)]
        own = ownership.own_outputs(documents)
        makers = (own.get(path, "") for path in documents if os.path.lexists(path))
        return any(not maker.startswith((_OF_A_SELECTION, _OF_CHANGES)) for maker in makers)

    def name_for_selection(self, document: str, images: Collection[str]) -> str:
        """A document of some pieces never takes the place of one that has them all."""
        path = self.path / document
        if maker := ownership.own_outputs([path]).get(path):
            is_whole = not maker.startswith(_OF_A_SELECTION)
        else:
            is_whole = os.path.lexists(path) and not set(self._images()) <= set(images)
        return _beside(document) if is_whole else document

    def refuse_to_replace(self, files: Sequence[str]) -> None:
        _refuse_links_out({(self.path / file).parent for file in files}, self.path)
        ownership.refuse_to_replace([self.path / file for file in files], force=self._force)

    def write(self, drafts: Mapping[str, Path], selections: Collection[str]) -> None:
        for maker, files in (
            (self._maker, [file for file in drafts if file not in selections]),
            (self._makers[1], selections),
        ):
            contents = {self.path / file: drafts[file] for file in files}
            ownership.write_outputs(contents, force=self._force, maker=maker)

    def remove_stale(self, current: Collection[str], documents_too: bool) -> list[str]:
        """The image of a card that was renamed or taken out would go to the printer too."""
        documents = [SHEETS_FILE, BOOKLET_FILE] if documents_too else []
        files = [*self._images(), *documents, *map(_beside, documents)]
        stale = [self.path / file for file in files if file not in current]
        return sorted(
            path.relative_to(self.path).as_posix()
            for maker in self._makers
            for path in ownership.remove_outputs(stale, maker=maker)
        )

    def replace_folder(self, inner: str, files: Mapping[str, bytes]) -> list[str]:
        """Writes the files, and removes the others that this pack once wrote in `inner`."""
        self.refuse_to_replace(list(files))
        contents = {self.path / file: data for file, data in files.items()}
        maker = self._makers[0]
        ownership.write_outputs(contents, force=self._force, maker=maker)
        stale = [path for path in (self.path / inner).glob("*") if path not in contents]
        return [f"{inner}/{path.name}" for path in ownership.remove_outputs(stale, maker=maker)]

    def strays(self, current: Collection[str]) -> list[str]:
        """The images that lie among the pack's own, but aren't of it as it stands."""
        components = {file.partition("/")[0] for file in current}
        others = (file for file in self._images() if file not in current)
        return [file for file in others if file.partition("/")[0] in components]

    def _images(self) -> list[str]:
        paths = [*self.path.glob("*/fronts/*.png"), *self.path.glob("*/backs/*.png")]
        inside = (path for path in paths if is_inside(path, self.path))
        return sorted(path.relative_to(self.path).as_posix() for path in inside)


def _beside(document: str) -> str:
    return document.replace(".pdf", "-selection.pdf")


def _refuse_links_out(inner_folders: Iterable[Path], folder: Path) -> None:
    for inner in inner_folders:
        if not is_inside(inner, folder):
            raise UsageError(f"{inner} is a link that leads out of {folder}.", "Take it out.")
