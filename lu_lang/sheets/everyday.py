"""Rewords what designers type in a table into the language: `3-9`, `Lens (w/ Tube)`, `TRUE`.

Only cells that the compiler refused come here, and it judges the result again.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from itertools import chain

from lu_lang.compile.packs import Compilation
from lu_lang.english import quoted
from lu_lang.model.base import ON_SCALE, Declared
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import FieldSpec, phrases
from lu_lang.model.formulas import Pool
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.values import Vocabulary
from lu_lang.names import unspaced
from lu_lang.syntax.quotes import QUOTED

_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/", "…": "..", "−": "-", "–": "-", "—": "-"}
)
_YES_NO = dict.fromkeys(("true", "y", "x", "1", "✓", "✔"), "yes") | dict.fromkeys(
    ("false", "n", "0"), "no"
)
_WHOLE = re.compile(
    r"[-+]?[0-9]{1,9}(?:\.0{1,2}|(?:\.[0-9]{1,15})?e[-+]?[0-9]{1,2})", re.IGNORECASE
)
_BONUS = re.compile(r"\(\s*([-+])\s*([0-9]+) if (?:in )?(?:an? )?([^()]{1,200}?) room\s*\)", re.I)
_NAME_LISTS = ("word", "trait", "figure_trait", "mount")
_MEASURES = ("money", "weight", "length_size", "pixel_size")
_MOST_WORDS = 12
_SHORTEST_ABBREVIATION = 3


class Rewording:
    def __init__(
        self, compilation: Compilation, meanings: Mapping[str, str], used: set[str]
    ) -> None:
        """The meanings that match a cell are added to `used`."""
        self._used = used
        self._pack = compilation.pack
        self._meanings = meanings
        self._words = {
            unspaced(spelling): word.name
            for word in self._pack.every(Vocabulary)
            for spelling in (word.name, *word.also)
        }
        self.usual_die = cache(self._usual_die)

    def reworded(self, value: str, spec: FieldSpec) -> str:
        for words, meaning in self._meanings.items():
            pattern = rf"(?<!\w){re.escape(words)}(?!\w)"
            value, count = re.subn(pattern, meaning.replace("\\", r"\\"), value, flags=re.I)
            self._used.update([words] if count else ())
        if spec.form.rule == "stack" and not re.search(QUOTED, value):
            return ", ".join(map(_stack, filter(str.strip, value.split(","))))
        if spec.form.rule == "ability_use" and not re.search(QUOTED, value):
            items = re.split(r"[,;](?![^()]*\))", value)
            return ", ".join(map(self._ability, filter(str.strip, items)))
        value = _outside_quotes(value, lambda text: re.sub(r"\s+", " ", text.translate(_SIGNS)))
        if spec.form.sentence:
            return _outside_quotes(value, self._formula).removesuffix(".")
        if spec.form.rule == "quoted":
            return value
        if spec.many:
            value = _outside_quotes(value, lambda text: text.replace(";", ","))
        return self._by_rule(_whole(value), spec)

    def _by_rule(self, value: str, spec: FieldSpec) -> str:
        rule = spec.form.rule
        if spec.name == "range":
            value = re.sub(r"(?i)^melee\b", "1", value)  # It reaches the next hex.
        if rule == "yes_no":
            return _YES_NO.get(value.lower(), value)
        if rule in _MEASURES:
            value = re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))", ".", value)
            value = re.sub(r"^([0-9.]+) ?([$£€])$", r"\2\1", value)
            return re.sub(r"(?i)(?<=[0-9]) ?[x*] ?(?=[0-9])", " x ", value)
        if rule == "range":
            if ON_SCALE in spec.marks:
                darkest = self._pack.settings.darkness_scale.high
                value = re.sub(r"^([0-9]+) ?\+$", rf"\1..{darkest}", value)
            return re.sub(r"(?i)^([0-9]+) ?(?:-|to) ?([0-9]+)$", r"\1..\2", value)
        if rule == "exit":
            return re.sub(r"(?<=[0-9]) (?=[-+][0-9])", ", ", value)
        if rule == "whole" and (terms := re.fullmatch(r"([0-9]{1,9}) ?\+ ?([0-9]{1,9})", value)):
            return str(int(terms[1]) + int(terms[2]))
        if rule in _NAME_LISTS:
            value = re.sub(r"(?i)\( ?(?:w/|with\b) ?([^()]+)\)", r" with \1", value)
            value = re.sub(r"(?i)\bw/ ?", "with ", value)
            parts = re.split(r"(?i)(,| or | with )", value)
            return "".join(part if at % 2 else self._name(part) for at, part in enumerate(parts))
        return _outside_quotes(value, self._formula)

    def _ability(self, text: str) -> str:
        """`First Strike 2` is `"First Strike" 2`. An unknown name ends before its first number."""
        words = text.split()[:_MOST_WORDS]
        cuts = range(len(words), 0, -1)
        known = (at for at in cuts if self._pack.lookup(Ability, " ".join(words[:at])))
        numbers = (at for at in range(1, len(words)) if not words[at][0].isalpha())
        cut = next(chain(known, numbers), len(words))
        values = text.split()[cut:]
        ability = self._pack.lookup(Ability, name := " ".join(words[:cut]))
        if ability and ability.takes and ability.takes[-1].sort == "name":
            last = len(ability.takes) - 1
            values[last:] = [quoted(" ".join(values[last:]))] * bool(values[last:])
        return " ".join([quoted(name), *values])

    def _formula(self, text: str) -> str:
        def bonus(found: re.Match[str]) -> str:
            traits = map(self._name, re.split(r"(?i),? or |, ", found[3]))
            return f"{found[1]} ({found[2]} if {' or '.join(f'room is {t}' for t in traits)})"

        return _BONUS.sub(bonus, re.sub(r"(?i)\b(turn|round) number\b", r"\1", text))

    def _name(self, text: str) -> str:
        """`Left Hand` is `left_hand`, and `Wat/Ice` is the one word that both halves shorten."""
        parts = [unspaced(part) for part in text.split("/")]
        if known := self._words.get("".join(parts)):
            return known
        if len(parts) == 1:
            return text
        meant = set.intersection(*map(self._starting_with, parts))
        if len(meant) == 1:
            return meant.pop()
        return text if self._words else bare_word(text)

    def _starting_with(self, start: str) -> set[str]:
        if len(start) < _SHORTEST_ABBREVIATION:
            return set()
        return {name for spelling, name in self._words.items() if spelling.startswith(start)}

    def _usual_die(self, kind: str, spec: FieldSpec) -> str | None:
        """The pack's only die, or the one that most cards of the kind roll in this field."""
        if len(self._pack.dice) == 1:
            return self._pack.dice[0].name
        cards = self._pack.every(CARD_KINDS.get(kind, Declared))
        parts = (part for card in cards for part in phrases(getattr(card, spec.attribute, None)))
        rolled = Counter(part.die for part in parts if isinstance(part, Pool))
        return next((die for die, count in rolled.items() if 2 * count > rolled.total()), None)


def bare_word(text: str) -> str:
    return re.sub(r"[\s/-]+", "_", text.strip())


def _outside_quotes(value: str, change: Callable[[str], str]) -> str:
    parts = re.split(f"({QUOTED})", value)
    return "".join(part if at % 2 else change(part) for at, part in enumerate(parts))


def _whole(value: str) -> str:
    """`12.0` and `1.2E+01`, but not `1.000`, which is a thousand in half the world."""
    if _WHOLE.fullmatch(value) and (number := Decimal(value)) == int(number):
        return str(int(number))
    return value


def _stack(item: str) -> str:
    counted = re.fullmatch(r"([0-9]+) ?[x×]? (.+)", item.strip())
    return f"{counted[1]} {quoted(counted[2])}" if counted else quoted(item.strip())
