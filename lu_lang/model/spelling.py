"""Writes a value back as the language says it. Parsing the result gives the same value.

A phrase's `says` is a template. `{field}` is that field's value, and `[...]` is left out when
a field inside it is empty. After a colon comes a style: `quoted`, `quoted and`, `quoted or`, `a`,
`steps`, `verb`, `each`, `signed`, `entrance` or `boss` (for a name that may be left to mean that),
one of `_TIGHTNESS`, the joiner of a tuple, or the words for a truth (`yes` or `yes|no`).
"""

import re
from collections.abc import Sequence

from lu_lang import limits
from lu_lang.english import a, counted, plural, quoted
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.dice_checks import CounterChange
from lu_lang.model.effects import Deed
from lu_lang.model.figures import Option
from lu_lang.model.scenarios import FixedFace, ScriptedAnswer
from lu_lang.model.stages import GuardStage
from lu_lang.model.values import Range
from lu_lang.model.vocabulary import Face

SYMBOLS = {
    "plus": "+",
    "minus": "-",
    "times": "*",
    "over": "/",
    "below": "<",
    "at most": "<=",
    "equal": "=",
    "unequal": "!=",
    "at least": ">=",
    "above": ">",
    "multiple": "divides by",
    "no multiple": "does not divide by",
}
_BINDINGS = {"or": 1, "and": 2, "plus": 5, "minus": 5, "times": 6, "over": 6}
_TIGHTNESS = {"test": 3, "atom": 7, "amount": 9}
_SLOT = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_PIECE = re.compile(r"\[([^]]*)\]|[^[]+")


def spell(value: object) -> str:
    return _AS_WRITTEN.spell(value)


class Speller:
    """Every part goes through `spell`, so a subclass can reword some and keep the rest."""

    def spell(self, value: object) -> str:
        match value:
            case bool():
                return "yes" if value else "no"
            case f.REMEMBERED:
                return "remembered"
            case Phrase() if value.says:
                return self._from_template(value)
            case Phrase():
                return self._by_rule(value)
        return str(value)

    def _from_template(self, phrase: Phrase) -> str:
        return "".join(
            _SLOT.sub(lambda slot: self._styled(phrase, slot[1], slot[2]), piece[1] or piece[0])
            for piece in _PIECE.finditer(phrase.says)
            if not piece[1] or all(_is_given(phrase, it) for it, _ in _SLOT.findall(piece[1]))
        )

    def _styled(self, phrase: Phrase, field: str, style: str | None) -> str:
        value = getattr(phrase, field)
        if style is None:
            return self.spell(value)
        if isinstance(value, bool):
            return style.split("|")[0 if value else 1]
        if style == "steps":
            closed = bool(getattr(phrase, "otherwise", ())) and field == "steps"
            return self.steps(value, closed)
        if style in ("quoted and", "quoted or"):
            return f" {style.removeprefix('quoted ')} ".join(map(self.name, value))
        if isinstance(value, tuple):
            return style.join(map(self.spell, value))
        if style == "a":
            return a(value)
        if style == "signed":
            return f"{value:+}" if value else "0"
        if style in ("entrance", "boss"):
            return self.name(value) if value else f"the {style}"
        if style == "quoted":
            return self.name(value)
        if style == "verb":
            return self.verb(value, getattr(phrase, "who", None))
        if style == "each":
            if value.picking != "all":
                return self.spell(value)
            return self.group_words(value, value.noun)
        return self.tight(value, _TIGHTNESS[style])

    def _by_rule(self, phrase: Phrase) -> str:
        """The phrases that no template can say."""
        match phrase:
            case f.Arithmetic() | f.Compare() | f.Logic():
                left = self.tight(phrase.left, _binding(phrase))
                right = self.tight(phrase.right, _binding(phrase) + 1)
                return f"{left} {SYMBOLS.get(phrase.operator, phrase.operator)} {right}"
            case f.NumberDice():
                return f"{phrase.count if phrase.count > 1 else ''}d{phrase.sides}"
            case f.NotatedDice():
                count = "" if phrase.count == 1 and not phrase.keeps else phrase.count
                # Alone, `dF` could be one of the pack's own names.
                dice = f"{count}d{phrase.sides}" if phrase.sides else f"{phrase.count}dF"
                keep = f"k{phrase.keeps[0]}{phrase.kept}" if phrase.keeps else ""
                return dice + "!" * phrase.explodes + keep
            case f.Pool():
                rolled = isinstance(phrase.count, f.NumberDice | f.NotatedDice)
                dice = f"{self.tight(phrase.count, 10 if rolled else 9)} {phrase.die}"
                return f"total {phrase.symbol} on {dice}" if phrase.symbol else dice
            case f.Showing():
                return f"showing {phrase.symbol or phrase.number}"
            case Face():
                return f"{phrase.count} " * bool(phrase.symbols) + " and ".join(phrase.shown)
            case Range(low=low, high=high):
                return str(low) if low == high else f"{low}..{high}"
            case f.Pronoun(word=word):
                return word if word in ("self", "this", "room") else f"the {word}"
            case f.Group():
                return self._group(phrase)
            case Deed(by=by) if by:
                return f"{self.spell(by)} {self.verb('defeat', by)} {self.spell(phrase.who)}"
            case Deed():
                return f"{self.spell(phrase.who)} {self.verb(phrase.verb, phrase.who)}"
            case s.PickRerolls(count=limits.DICE):
                return "reroll any dice"
            case s.PickRerolls():
                return f"reroll up to {counted(phrase.count, 'die')}"
            case Option():
                return phrase.tag or self.name(phrase.item or "")
            case FixedFace():
                number = "" if phrase.number is None else phrase.number
                return f"{number} {' and '.join(phrase.symbols)}".strip()
            case ScriptedAnswer():
                return self.name(phrase.name) if phrase.name else spell(phrase.number or phrase.yes)
            case s.Duration(count=count):
                return f"for {self.some(count, phrase.period)}" if count else "for good"
            case s.SendBack(rooms=rooms):
                return "send the party back" + (f" {self.some(rooms, 'room')}" if rooms else "")
            case GuardStage():
                return f"keep {self.spell(phrase.who)} alive for {counted(phrase.times, 'turn')}"
            case s.Draw(who=who):
                draws = f"{self.spell(who)} {self.verb('draw', who)}" if who else "draw"
                kept = f" and keep {phrase.keep}" if phrase.keep else ""
                return f"{draws} {self.tight(phrase.count, 9)} from the {phrase.deck} deck{kept}"
            case s.Pierce():
                return f"ignore {phrase.amount or 'all'} resistance"
            case s.DropDice():
                return f"drop {self.some(phrase.count, 'die')}"
            case s.Change(way=way) | CounterChange(way=way):
                link = "to" if way == "set" else "by"
                return f"{way} {self.spell(phrase.quantity)} {link} {self.spell(phrase.amount)}"
            case s.Resist(who=who):
                words = [
                    f"{self.spell(who)} {self.verb('resist', who)}" if who else "resist",
                    self.tight(phrase.amount, 9) if phrase.amount else "all",
                    " or ".join(map(self.spell, phrase.damage_types)),
                    self.spell(phrase.origin) if phrase.origin else "",
                ]
                return " ".join(filter(None, words))
        raise AssertionError(f"{type(phrase).__name__} needs a `says`.")

    def steps(self, steps: Sequence[s.Step], closed: bool = False) -> str:
        return "; ".join(self.each_step(steps, closed))

    def each_step(self, steps: Sequence[s.Step], closed: bool) -> list[str]:
        """Steps that govern the rest of a sentence are bracketed, unless they come last."""
        return [
            f"({self.spell(step)})"
            if isinstance(step, _GOVERNING) and (closed or at < len(steps) - 1)
            else self.spell(step)
            for at, step in enumerate(steps)
        ]

    def name(self, name: str) -> str:
        return quoted(name)

    def one_other(self, words: str) -> str:
        return f"one {words}"

    def verb(self, verb: str, who: object) -> str:
        return verb if is_plural(who) else plural(verb)

    def tight(self, formula: f.Formula, binding: int) -> str:
        """In brackets, unless it holds together at least so tightly."""
        return self.spell(formula) if _binding(formula) >= binding else f"({self.spell(formula)})"

    def some(self, amount: f.Expression, noun: str) -> str:
        one = isinstance(amount, f.Number) and amount.value == 1
        return f"{self.tight(amount, 9)} {noun if one else plural(noun)}"

    def group_words(self, group: f.Group, noun: str) -> str:
        words = ["other"] * group.other + ["fallen"] * group.fallen
        words += ["wounded"] * group.wounded + [*group.labels, noun]
        if group.near:
            words.append(self.spell(group.near))
        if group.held_by:
            words.append(f"held by {self.spell(group.held_by)}")
        if group.status_test:
            words.append(self.spell(group.status_test))
        if group.exception:
            words.append(f"except {self.spell(group.exception)}")
        return " ".join(words)

    def _group(self, group: f.Group) -> str:
        if group.most:
            which = "" if group.quantifier == "all" else f"{group.quantifier} "
            noun = plural(group.noun) if group.most > 1 else group.noun
            return f"up to {group.most} {which}{self.group_words(group, noun)}"
        if is_plural(group):
            return self.group_words(group, plural(group.noun))
        words = self.group_words(group, group.noun)
        if group.quantifier == "one":
            return self.one_other(words) if group.other else a(words)
        leads = {"all": "the", "random": "a random"}
        return f"{leads.get(group.quantifier, f'the {group.quantifier}')} {words}"


_AS_WRITTEN = Speller()
_GOVERNING = s.Branch | s.ForEach | s.Optional | s.Spend


def _is_given(phrase: Phrase, field: str) -> bool:
    """A 0 is, unless it is the default."""
    value = getattr(phrase, field)
    return bool(value) or (type(value) is int and type(phrase).model_fields[field].default != 0)


def is_plural(who: object) -> bool:
    """`the boss` is one figure, but `damp bosses` may be any number."""
    if not isinstance(who, f.Group):
        return False
    if who.picking != "all":
        return (who.most or 1) > 1
    return who.noun != "boss" or bool(who.labels)


def _binding(formula: f.Formula) -> int:
    return _BINDINGS.get(getattr(formula, "operator", ""), formula.binding)
