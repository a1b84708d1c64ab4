"""Finds all that stops a pack from printing, each at its source line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import ContentError, Diagnostic, in_reading_order
from lu_lang.english import listed, quoted, ticked
from lu_lang.model.base import Declared
from lu_lang.model.missions import Mission
from lu_lang.printing.omissions import omissions
from lu_lang.printing.pieces import Printable
from lu_lang.printing.press import Flaw, Plate
from lu_lang.printing.spares import spares_of
from lu_lang.rules.exploration import boss_of
from lu_lang.rules.unfinished import missing_fields
from lu_lang.source import Source, Span
from lu_lang.syntax.quotes import QUOTES
from lu_lang.workspace.finding import shown_path

_REST = "To print the other cards meanwhile, pick them with --only or --kind."


class Proof:
    """To refuse is to raise `ContentError` with what is found."""

    def __init__(self, compilation: Compilation, root: Path, pieces: Sequence[Printable]) -> None:
        self._compilation, self._root, self._pieces = compilation, root, pieces

    def refuse_unfinished(self) -> None:
        _refuse("Some cards are too unfinished to print.", list(self._unfinished()), _REST)

    def doubts(self) -> Iterator[Diagnostic]:
        """Warnings, which stop nothing."""
        yield from omissions(self._compilation)
        printed = {key_of(piece.about) for piece in self._pieces if piece.about}
        for effect, key in spares_of(self._compilation.pack).unbounded:
            if key in printed:
                message = f"Only play can tell how many of the {key} this brings."
                hint = "It gets a spare for each hero. To set the most, write `min(..., 3)`."
                place = self._compilation.places.of(effect.card, effect.attribute)
                yield Diagnostic("uncounted-spares", message, place, (hint,), severity="warning")

    def is_finished(self) -> bool:
        return not any(self._unfinished())

    def _unfinished(self) -> Iterator[Diagnostic]:
        cards: list[Declared | None] = [piece.about for piece in self._pieces]
        pack = self._compilation.pack
        cards += [boss_of(pack, card) for card in cards if isinstance(card, Mission)]
        for card in filter(None, cards):
            if missing := [name.replace("_", " ") for name in missing_fields(card, pack)]:
                message = f"The {key_of(card)} has no {listed(ticked(missing), 'or')} yet."
                yield Diagnostic("unfinished", message, self._compilation.places.of(card))

    def refuse_flaws(self, flaws: Sequence[Flaw], plates: Sequence[Plate]) -> None:
        _refuse("Some text can't be printed, so nothing was.", self.mistakes(flaws, plates), _REST)

    def mistakes(self, flaws: Sequence[Flaw], plates: Sequence[Plate]) -> list[Diagnostic]:
        """The pieces' fronts are the first plates."""
        letters: dict[Span, dict[str, None]] = {}
        worst: dict[object, Flaw] = {}
        # One for each card: a word that is too wide often makes the text too long as well.
        for flaw in sorted(flaws, key=lambda flaw: flaw.kind != "text"):
            about = plates[flaw.plate].about
            if flaw.kind == "letter":
                letters.setdefault(self._where_typed(flaw.detail, about), {})[flaw.detail] = None
            else:
                worst[key_of(about) if about else flaw.plate] = flaw
        found = [_missing_letters(place, list(some)) for place, some in letters.items()]
        found += [self._misfit(flaw, plates[flaw.plate]) for flaw in worst.values()]
        return found

    def _where_typed(self, letter: str, about: Declared | None) -> Span:
        """In the card itself or, as with a trait's name or the game's, wherever it is declared."""
        places = self._compilation.places
        own = [key_of(about)] if about else []

        def fields(keys: Iterable[Key]) -> Iterator[Span]:
            for key in keys:
                for part in places.drafts[key].parts:
                    for field in part.fields:
                        for text, start in field.values:
                            yield Span(part.source, start, start + len(text))

        own_names = [places.of(key) for key in own]
        names = (part.name_span for draft in places.drafts.values() for part in draft.parts)
        own_texts = (span for span in fields(own) if span.text[:1] in QUOTES)
        everywhere = chain(own_names, own_texts, names, fields(places.drafts))
        typed = (span for span in everywhere if letter in span.text)
        return next(chain(typed, own_names), self._nowhere)

    @property
    def _nowhere(self) -> Span:
        return Span(Source(shown_path(self._root), ""), 0, 0)

    def _misfit(self, flaw: Flaw, plate: Plate) -> Diagnostic:
        piece = self._pieces[flaw.plate] if flaw.plate < len(self._pieces) else None
        about = plate.about or plate.stock.component
        place = self._compilation.places.of(about) if about else self._nowhere
        what = f"the {key_of(plate.about) if plate.about else piece.name if piece else 'backs'}"
        where = f"{quoted(plate.stock.name)} at a legible size"
        if flaw.kind == "word":
            message = f"In {what}, {quoted(flaw.detail)} is too wide for {where}."
            hint = "Shorten that word, or split it with a space."
        else:
            message = f"The text of {what} doesn't fit on {where}."
            hint = "Shorten it, or make the component larger."
            if piece and piece.back:
                move = f"name it in a larger component: `cards: {quoted(piece.name)}`"
                hint = f"Shorten its rules or its flavour, or {move}."
        return Diagnostic("unprintable", message, place, (hint,))


def _missing_letters(place: Span, letters: list[str]) -> Diagnostic:
    named = (f"{each} ({' '.join(f'U+{ord(part):04X}' for part in each)})" for each in letters)
    hint = 'Put a font that has it in the pack: `font "Mine" { files: "fonts/mine.ttf" }`.'
    return Diagnostic(
        "unprintable", f"The print font has no {listed(named, 'or')}.", place, (hint,)
    )


def _refuse(message: str, mistakes: list[Diagnostic], *hints: str) -> None:
    if mistakes:
        raise ContentError(message, *hints, diagnostics=in_reading_order(mistakes))
