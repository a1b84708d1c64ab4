"""Text with icons in it, and the icon of each word of a pack."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from lu_lang.english import plural
from lu_lang.model.base import Declared
from lu_lang.model.formulas import BLANK, BOSS_PRIMARY, BOSS_SECONDARY, SAME_AS_ROOM
from lu_lang.model.looks import ICONS, Icon
from lu_lang.model.markup import Run, Styled
from lu_lang.model.pack import Pack
from lu_lang.model.print_looks import OwnIcon
from lu_lang.model.vocabulary import Die, Trait
from lu_lang.wording.palette import die_colours, ink_on, trait_colours

Face = dict[str, Any]
"""What a template draws. `layout` names the template's function."""
Sign = dict[str, str]
Runs = list[str | dict[str, Any]]

NEUTRAL = "#5a4632"
_AMOUNT = re.compile(r"[\d)] $")
_LEAD = re.compile(r"[A-Z][\w ,]{1,34}(?: \([-+]\d+\))?: ")


def sign(shape: str, colour: str = NEUTRAL, icon: str = "", letters: str = "") -> Sign:
    """`shape` is `disc`, `die` or `bare`."""
    return {
        "shape": shape,
        "colour": colour,
        "ink": ink_on(colour),
        "icon": icon,
        "letters": letters,
    }


class Lettering:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack

    @cached_property
    def traits(self) -> dict[str, Sign]:
        colours, initials = trait_colours(self.pack), self.initials(Trait)
        return {
            BOSS_PRIMARY: sign("disc", letters="I"),
            BOSS_SECONDARY: sign("disc", letters="II"),
            SAME_AS_ROOM: sign("disc", letters="="),
        } | {
            trait.name: sign(
                "disc",
                colours[trait.name],
                self._icon_of(trait.name, trait.icon),
                initials[trait.name],
            )
            for trait in self.pack.traits
        }

    @cached_property
    def dice(self) -> dict[str, Sign]:
        return {name: sign("die", colour) for name, colour in die_colours(self.pack).items()}

    @cached_property
    def symbols(self) -> dict[str, Sign]:
        names: list[str] = []
        for dice in self.pack.by_layer(Die):
            shown = {name for die in dice for face in die.faces for name in face.symbols}
            names += sorted(shown - {BLANK, *names})
        initials = monograms(names)
        return {
            name: sign("bare", icon=self._icon_of(name), letters=letters)
            for name, letters in initials.items()
        }

    def initials(self, kind: type[Declared]) -> dict[str, str]:
        """A base game's come first, so that its printed pieces stay right with an expansion."""
        return monograms(card.name for layer in self.pack.by_layer(kind) for card in layer)

    def _icon_of(self, name: str, chosen: Icon | None = None) -> str:
        """The pack's own picture for a word, or else the icon that it chose or is named like."""
        if (own := self.pack.named(OwnIcon).get(name)) and own.art:
            return name
        return chosen.word if chosen else name * (name in ICONS)

    def runs(self, text: str, lead: bool = True, icons: bool = True) -> Runs:
        """A lead such as "Action:" is bold, and each trait, die and symbol gets its icon."""
        if isinstance(text, Styled):
            return [piece for run in text.runs for piece in self._styled(run, icons)]
        runs: Runs = []
        if lead and (opening := _LEAD.match(text)):
            runs.append({"bold": opening[0]})
            text = text[opening.end() :]
        if not icons:
            return [*runs, text]
        for piece in re.split(r"(\w+)", text):
            before = runs[-1] if runs and isinstance(runs[-1], str) else ""
            if piece in self.dice and _AMOUNT.search(before):
                runs[-1:] = [
                    f"{before[:-1]}\N{NO-BREAK SPACE}",
                    {"sign": self.dice[piece], "word": piece},
                ]
            elif piece in self._words:
                runs.append({"sign": self._words[piece], "word": piece})
            elif before:
                runs[-1] = before + piece
            elif piece:
                runs.append(piece)
        return runs

    def _styled(self, run: Run, icons: bool) -> Runs:
        """The designer places the icons, but dice get theirs, as they may come from a field."""
        if run.is_icon:
            name = run.words
            declared = self.traits.get(name) or self.dice.get(name) or self.symbols.get(name)
            plain = sign("bare", icon=self._icon_of(name), letters=monograms([name])[name])
            return [{"sign": declared or plain, "word": "", "name": name}]
        style = "bold" if run.bold else "word"
        pieces = self.runs(run.words, lead=False, icons=icons)
        return [
            {style: it["word"] if isinstance(it, dict) else it, "italic": run.italic}
            | ({"sign": it["sign"]} if isinstance(it, dict) and it["word"] in self.dice else {})
            for it in pieces
        ]

    def labelled(self, traits: Iterable[str]) -> Runs:
        runs: Runs = []
        for trait in traits:
            runs += [{"sign": self.traits[trait], "word": trait}, " "]
        return runs[:-1]

    @cached_property
    def _words(self) -> dict[str, Sign]:
        return (
            {plural(name): found for name, found in self.symbols.items()}
            | self.symbols
            | self.traits
        )


def monograms(names: Iterable[str]) -> dict[str, str]:
    """A few letters for each name, none twice."""
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        words = re.findall(r"[^\W_]+", name) or ["?"]
        initials = "".join(word[0] for word in words if word[0].isupper())[:3]
        options = [initials] * (len(initials) > 1)
        options += [words[0][:length].capitalize() for length in (2, 3)]
        free = (option for option in options if option.casefold() not in taken)
        chosen[name] = next(free, f"{words[0][0].upper()}{len(chosen) + 1}")
        taken.add(chosen[name].casefold())
    return chosen
