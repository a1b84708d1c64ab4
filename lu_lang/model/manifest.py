"""What `pack.lu` says about its pack."""

from typing import Annotated

from lu_lang.model.base import Declared, Form, about
from lu_lang.model.values import Positive, Text

FORMAT = 1
"""The version of the language that this release writes, and the newest that it reads."""

Codes = Annotated[tuple[str, ...], Form("code", "a check's code", "darkness-gap")]


class Manifest(Declared):
    """The pack's name, and the packs that it builds on. It belongs in `pack.lu`."""

    keyword = "pack"

    format: Positive = about("The version of the language that it is written in.", FORMAT)
    extends: tuple[Text, ...] = about("Bundled packs by name, and others by path from here.", ())
    credits: Text | None = about("Who made it, for the booklet and the report.")
    errors: Codes = about("Checks to treat as errors.", ())
    warnings: Codes = about("Checks to treat as warnings.", ())
    notes: Codes = about("Checks to report without ever failing.", ())
    ignores: Codes = about("Checks to turn off.", ())
