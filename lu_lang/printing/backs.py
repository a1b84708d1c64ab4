"""What is on the back of each card."""

from typing import NamedTuple

from lu_lang.model.looks import COLOURS
from lu_lang.model.print_looks import Back
from lu_lang.printing.faces import kind_sign
from lu_lang.printing.lettering import Face, Lettering, sign
from lu_lang.printing.prose import own_wording
from lu_lang.printing.stock import holdings


class Reverse(NamedTuple):
    name: str
    face: Face
    about: Back | None = None


class Backs:
    def __init__(self, lettering: Lettering, game: str) -> None:
        self._lettering, self._game = lettering, game
        self._of_kind, self._of_card = holdings(lettering.pack.backs)

    def of(self, word: str, kind: str = "", card: str = "") -> Reverse:
        """`word` is that of its deck. The card's own back comes first, and then its kind's."""
        usual = kind_sign(word)
        back = self._of_card.get(card) or self._of_kind.get(kind) or self._of_kind.get(word)
        if back is None:
            title = {"title": word.capitalize(), "game": self._game}
            return Reverse(word, {"layout": "back", **title, "sign": usual})
        colour = COLOURS[back.colour.word] if back.colour else usual["colour"]
        lines = own_wording(back, back.text) if back.text else [back.name] * (not back.art)
        face = {
            "layout": "own-back",
            "text": [self._lettering.runs(line, lead=False) for line in lines],
            "art": back.art,
            "sign": sign("disc", colour, usual["icon"]),
        }
        return Reverse(f"{word} {back.name}", face, back)
