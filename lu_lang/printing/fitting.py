"""Sets a pack's cards in type without printing them, to see whose text doesn't fit."""

from pathlib import Path
from tempfile import TemporaryDirectory

from lu_lang import limits
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import ContentError, Diagnostic
from lu_lang.model.values import Card
from lu_lang.printing.edition import Edition
from lu_lang.printing.pieces import pieces_of
from lu_lang.printing.press import Press
from lu_lang.printing.proofing import Proof
from lu_lang.printing.supplies import Supplies


def misfits(compilation: Compilation, root: Path) -> list[Diagnostic]:
    """Among the pack's own cards that are finished enough to print."""
    pack, own_layer = compilation.pack, len(compilation.layers) - 1
    try:
        every_piece = pieces_of(pack)
    except ContentError:
        return []  # The other checks say what is wrong with the components.
    pieces = [
        piece
        for piece in every_piece
        if isinstance(piece.about, Card)
        and compilation.places.drafts[key_of(piece.about)].layer == own_layer
        and Proof(compilation, root, [piece]).is_finished()
    ][: limits.PRINTED_FACES]
    if not pieces:
        return []
    proof = Proof(compilation, root, pieces)
    with TemporaryDirectory() as scratch:
        plates = Edition(every_piece, pieces).plates[: len(pieces)]
        try:
            press, plates = Supplies(compilation, root, Path(scratch), draft=True).press_for(plates)
        except ContentError:
            # Text that doesn't fit without its picture won't fit with it.
            press = Press(Path(scratch))
            plates = [plate._replace(face=plate.face | {"art": None}) for plate in plates]
        flaws = [flaw for flaw in press.flaws(plates) if flaw.kind != "letter"]
        return proof.mistakes(flaws, plates)
