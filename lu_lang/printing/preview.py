"""One card as a picture, soon enough to follow a designer's typing."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import Diagnostic, UsageError
from lu_lang.english import quoted
from lu_lang.printing.edition import Edition
from lu_lang.printing.pieces import pieces_of
from lu_lang.printing.proofing import Proof
from lu_lang.printing.supplies import Supplies


class Preview(NamedTuple):
    picture: bytes
    """At its finished size, without bleed."""
    diagnostics: list[Diagnostic]
    """What would stop it from printing, but not from being shown."""


class Previewer:
    """Keep one: it holds on to the pictures and fonts that it has vetted."""

    def __init__(self) -> None:
        self._scratch = TemporaryDirectory()

    def preview(
        self,
        compilation: Compilation,
        root: Path,
        kind: str,
        name: str,
        format: Literal["png", "svg"] = "png",
        side: Literal["front", "back"] = "front",
    ) -> Preview:
        """Of a card, which may be unfinished, or of the page of a mission or a section."""
        about = ((it, it.about) for it in pieces_of(compilation.pack) if it.kind != "stand-in")
        pieces = [it for it, card in about if card and (card.keyword, card.name) == (kind, name)]
        if not pieces:
            raise UsageError(f"Nothing is printed for the {kind} {quoted(name)}.")
        plates = Edition(pieces[:1], pieces[:1]).plates
        supplies = Supplies(compilation, root, Path(self._scratch.name), draft=True)
        press, plates = supplies.press_for(plates[:1] if side == "front" else plates[-1:])
        proof = Proof(compilation, root, pieces[:1] if side == "front" else [])
        mistakes = proof.mistakes(press.flaws(plates), plates)
        return Preview(press.picture(plates[0], format), [*supplies.warnings, *mistakes])

    def close(self) -> None:
        self._scratch.cleanup()
