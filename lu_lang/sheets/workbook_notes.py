"""The parts of a workbook that openpyxl passes over in silence when it reads row by row."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from zipfile import ZipFile

from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.xml.functions import fromstring

_STRICT = "http://purl.oclc.org/ooxml/"


class Link(NamedTuple):
    type: str
    part: str


def is_strict(archive: ZipFile) -> bool:
    return any(link.type.startswith(_STRICT) for link in _links(archive, "").values())


def notes_by_sheet(archive: ZipFile) -> dict[str, list[tuple[int, int, str]]]:
    """Each pop-up note, after its row and column. Raises `ValueError` if a sheet is missing."""
    book = next(
        it.part for it in _links(archive, "").values() if it.type.endswith("/officeDocument")
    )
    parts, notes = _links(archive, book), {}
    for sheet in fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet"):
        link = parts.get(next((v for key, v in sheet.items() if key.endswith("}id")), ""))
        if link is None or link.part not in archive.namelist():
            raise ValueError(f"its sheet {sheet.get('name')} is missing.")
        notes[sheet.get("name", "")] = list(_notes(archive, link.part))
    return notes


def _notes(archive: ZipFile, sheet: str) -> Iterator[tuple[int, int, str]]:
    for link in _links(archive, sheet).values():
        if link.type.endswith("/comments"):
            for note in fromstring(archive.read(link.part)).iterfind(".//{*}comment"):
                text = "".join(run.text or "" for run in note.iterfind(".//{*}t"))
                yield *coordinate_to_tuple(note.get("ref", "")), text


def _links(archive: ZipFile, part: str) -> dict[str, Link]:
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in archive.namelist():
        return {}
    return {
        link.get("Id", ""): Link(
            link.get("Type", ""),
            posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in fromstring(archive.read(listing))
    }
