"""Formulas and selectors, in the words of rules text."""

from lu_lang.english import a, plural
from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.figures import Hero, Monster
from lu_lang.model.items import Consumable, Item
from lu_lang.model.spelling import Speller, is_plural

_COMPARISONS = {
    "below": "is less than {}",
    "at most": "is {} or less",
    "equal": "is {}",
    "unequal": "is not {}",
    "at least": "is {} or more",
    "above": "is more than {}",
    "multiple": "is a multiple of {}",
    "no multiple": "is not a multiple of {}",
}
_PARITIES = {"multiple": "even", "no multiple": "odd"}
_STATES = {
    ("below", False): "wounded",
    ("equal", False): "unhurt",
    ("below", True): "below half health",
    ("at most", True): "at half health or less",
    ("at least", True): "at half health or more",
    ("above", True): "above half health",
}
_VARIABLES = {
    "darkness": "Darkness",
    "heroes": "the number of heroes",
    "previous darkness": "the last stage's Darkness",
    "matching dice": "the number of matching dice",
    "number of dice": "the number of dice rolled",
}


class FormulaVoice(Speller):
    """On most cards `self` is "you", but on a monster it is "it"."""

    def __init__(self, card: Declared | None = None) -> None:
        self._is_monster = isinstance(card, Monster)
        self._is_figure = isinstance(card, Monster | Hero)
        self._has_uses = isinstance(card, Consumable) or (
            isinstance(card, Item) and bool(card.uses)
        )
        self._kind = card.keyword if card else "card"
        self._target = "the target"
        """What the sentence in hand calls it."""
        self._damage_is_coming = False
        """The sentence in hand is about damage that hasn't been taken yet."""

    def name(self, name: str) -> str:
        return name

    def one_other(self, words: str) -> str:
        return f"an{words}" if words.startswith("other ") else a(words)

    def spell(self, value: object) -> str:
        if isinstance(value, f.StatusTest):
            return f"{'with' if value.present else 'without'} {value.status}"
        worded = self._formula(value) if isinstance(value, f.Formula | f.Pronoun | f.Near) else None
        return worded or super().spell(value)

    def group_words(self, group: f.Group, noun: str) -> str:
        if group.exception and self.spell(group.exception) == f"that {group.noun}":
            group = group.model_copy(update={"other": True, "exception": None})
        match group.near:
            case f.Near(hexes=f.Number(value=1), centre=None) if group.other:
                plain = group.model_copy(update={"other": False, "near": None})
                return f"adjacent {super().group_words(plain, noun)}"
        return super().group_words(group, noun)

    def _subject(self, who: f.Who) -> str:
        """Where `this` stands for what the card is on."""
        if isinstance(who, f.Pronoun) and who.word == "this":
            return {"attachment": "this weapon", "status": "its bearer"}.get(
                self._kind
            ) or self.spell(who)
        return self.spell(who)

    def verb(self, verb: str, who: object) -> str:
        if self._is_you(who) or is_plural(who):
            return {"be": "are"}.get(verb, verb)
        return {"be": "is", "have": "has"}.get(verb) or plural(verb)

    def _is_you(self, who: object) -> bool:
        return isinstance(who, f.Pronoun) and self.spell(who) == "you"

    def _is_self(self, who: f.Who) -> bool:
        return self.spell(who) in ("you", "it")

    def _owned(self, thing: str, who: f.Who) -> str:
        owner = self._subject(who) if thing in ("range", "reload", "hands") else self.spell(who)
        if isinstance(who, f.Group):
            return f"the {thing} of {owner}"
        whose = {"you": "your", "it": "its"}.get(owner, f"{owner}'s")
        return f"{whose} {thing}"

    def _formula(self, part: Phrase) -> str | None:
        match part:
            case f.Pronoun(word="self" | "this" as word) if word == "self" or self._is_figure:
                return "it" if self._is_monster else "you"
            case f.Pronoun(word="this"):
                return (
                    "this card" if self._kind in ("status", "attachment") else f"this {self._kind}"
                )
            case f.Pronoun(word="room"):
                return "the room"
            case f.Pronoun(word="target"):
                return self._target
            case f.Extremum(operands=(one, other)):
                which = "lower" if part.which == "min" else "higher"
                return f"the {which} of {self.tight(one, 7)} and {self.tight(other, 7)}"
            case f.CardCount():
                return f"the amount of {part.card} on {self.spell(part.subject)}"
            case f.Near():
                centre = f" of {self.spell(part.centre)}" if part.centre else ""
                return f"within {self.some(part.hexes, 'hex')}{centre}"
            case f.Variable():
                return _VARIABLES.get(part.name, f"the {part.name}")
            case f.StatOf() | f.CounterOf():
                return self._owned(
                    part.stat if isinstance(part, f.StatOf) else part.counter, part.holder
                )
            case f.TrackValue(track=name) if name.endswith("s"):
                return f"the {name} track"  # "Levers is 2" would be bad grammar.
            case f.Arithmetic() if wounded := missing_health_of(part):
                return self._owned("missing health", wounded)
            case f.FieldOf(holder=who) if who:
                return self._owned(part.field, who)
            case f.FieldIs():
                verb = "is not" if part.negated else "is"
                return f"{self._owned(part.field, part.holder)} {verb} {part.value}"
            case f.HeadCount(group=f.Named(name=name)):
                return f"the number of {name} in play"
            case f.HeadCount():
                return f"the number of {self.spell(part.group)}"
            case f.Distance():
                return f"the distance to {self.spell(part.other)}"
            case f.Pool(symbol=str(symbol)):
                is_one = isinstance(part.count, f.Number) and part.count.value == 1
                dice = f"{self.tight(part.count, 9)} {part.die} {'die' if is_one else 'dice'}"
                return f"the {plural(symbol)} on {dice}"
            case f.Rolled():
                return f"the number of {plural(part.symbol)} rolled"
            case f.Arithmetic(operator="times"):
                return f"{self.tight(part.left, 6)} × {self.tight(part.right, 7)}"
            case f.Logic(
                left=f.HasLabel(negated=False) as left, right=f.HasLabel(negated=False) as right
            ) if left.subject == right.subject:
                return f"{self.spell(left)} {part.operator} {_label(right.label)}"
            case f.Logic(operator="or", left=left_side, right=right_side):
                # "or less or" and a bare "and" beside an "or" would both be hard to read.
                sides = (left_side, right_side)
                return ", or ".join(
                    f"({self.spell(it)})" if _is_and(it) else self.spell(it) for it in sides
                )
            case f.Compare():
                return self._comparison(part)
            case f.HasLabel() | f.IsOneOf():
                what = _label(part.label) if isinstance(part, f.HasLabel) else a(part.noun)
                be = self.verb("be", part.subject) + " not" * part.negated
                return f"{self.spell(part.subject)} {be} {what}"
            case f.IsSame(subject=f.Pronoun(word="target" | "attacker")) if self._is_self(
                part.other
            ):
                be = self.verb("be", part.other) + " not" * part.negated
                return f"{self.spell(part.other)} {be} {self.spell(part.subject)}"
            case f.IsSame():
                be = self.verb("be", part.subject) + " not" * part.negated
                return f"{self.spell(part.subject)} {be} {self.spell(part.other)}"
            case f.RoomIs():
                return f"the party is {'not ' * part.negated}in {part.room or 'the entrance'}"
            case f.HasMoved():
                has = self.verb("have", part.subject) + "n't" * part.negated
                return f"{self.spell(part.subject)} {has} moved this round"
            case f.HasCard():
                return f"{self.spell(part.subject)} {self.verb('have', part.subject)} {part.card}"
            case f.Negated(operand=f.HasCard(subject=subject, card=card)):
                does = "don't" if self._is_you(subject) else "doesn't"
                return f"{self.spell(subject)} {does} have {card}"
            case f.Negated(
                operand=f.HasLabel() | f.IsOneOf() | f.IsSame() | f.RoomIs() | f.HasMoved() as test
            ):
                return self.spell(test.model_copy(update={"negated": not test.negated}))
            case f.Negated(operand=f.Compare() as test) if worded := self._holding(test, "no"):
                return worded
            case f.Negated():
                return f"it isn't so that {self.tight(part.operand, 3)}"
        return None

    def _comparison(self, test: f.Compare) -> str:
        left, right = test.left, self.tight(test.right, 5)
        if worded := self._state_of_health(test) or self._holding(test, "any"):
            return worded
        if isinstance(left, f.NumberDice | f.NotatedDice):
            result = _COMPARISONS[test.operator].replace("is not", "is other than").format(right)
            return f"{'a ' * (left.count == 1)}{self.spell(left)} rolls {result[3:]}"
        if isinstance(test.right, f.Number):
            number, least = test.right.value, test.right.value + (test.operator == "above")
            if isinstance(left, f.Variable) and left.name == "round" and test.operator == "equal":
                return f"it is round {number}"
            if number == 2 and test.operator in _PARITIES:
                return f"{self.tight(left, 5)} is {_PARITIES[test.operator]}"
            if isinstance(left, f.HeadCount) and isinstance(left.group, f.Named):
                if (test.operator, number) in (("above", 0), ("at least", 1), ("equal", 0)):
                    some = "no" if test.operator == "equal" else "any"
                    return f"{some} {left.group.name} is in play"
            elif test.operator in ("above", "at least"):
                if isinstance(left, f.CounterOf) and not isinstance(left.holder, f.Group):
                    has = f"{self.spell(left.holder)} {self.verb('have', left.holder)}"
                    return f"{has} {'any' if least == 1 else f'{least} or more'} {left.counter}"
                if isinstance(left, f.CardCount):
                    has = f"{self.spell(left.subject)} {self.verb('have', left.subject)}"
                    return f"{has} {least} or more {left.card}"
                if isinstance(left, f.Rolled) and least == 1:
                    return f"the dice show {a(left.symbol)}"
                if isinstance(left, f.HeadCount) and isinstance(left.group, f.Group) and least == 1:
                    return f"there is any {self.group_words(left.group, left.group.noun)}"
                if isinstance(left, f.Rolled):
                    return f"the dice show {least} or more {plural(left.symbol)}"
                if isinstance(left, f.HeadCount):
                    return f"there are {least} or more {self.spell(left.group)}"
                if isinstance(left, f.Variable) and left.name == "matching dice":
                    return f"{least} or more dice match"
            elif isinstance(left, f.HeadCount) and (test.operator, number) == ("equal", 0):
                return f"there are no {self.spell(left.group)}"
        return f"{self.tight(left, 5)} {_COMPARISONS[test.operator].format(right)}"

    def _holding(self, test: f.Compare, some: str) -> str | None:
        match test:
            case f.Compare(
                left=f.HeadCount(group=f.Group(held_by=who) as group),
                operator="at least",
                right=f.Number(value=1),
            ) if who:
                item = self.group_words(group.model_copy(update={"held_by": None}), "item")
                return f"{self.spell(who)} {self.verb('have', who)} {some} {item}"
        return None

    def _state_of_health(self, test: f.Compare) -> str | None:
        health, full = test.left, test.right
        match test:
            case f.Compare(
                left=f.Variable(name="damage"),
                operator="at least",
                right=f.StatOf(stat="health", holder=f.Pronoun() as who_falls),
            ) if self._damage_is_coming:
                return f"{self.spell(who_falls)} would fall"
        is_half = False
        match health, full:
            case f.Arithmetic(operator="times", left=single, right=f.Number(value=2)), _:
                health, is_half = single, True
            # Halving rounds down, so only these two comparisons mean what the words do.
            case _, f.Arithmetic(operator="over", left=whole, right=f.Number(value=2)) if (
                test.operator in ("at most", "above")
            ):
                full, is_half = whole, True
        if not (isinstance(health, f.StatOf) and isinstance(full, f.StatOf)):
            return None
        who, state = health.holder, _STATES.get((test.operator, is_half))
        is_own = (health.stat, full.stat, full.holder) == ("health", "full health", who)
        if state and is_own and not isinstance(who, f.Group):
            return f"{self.spell(who)} {self.verb('be', who)} {state}"
        return None


def missing_health_of(formula: f.Expression) -> f.Who | None:
    match formula:
        case f.Arithmetic(
            left=f.StatOf(stat="full health", holder=who),
            operator="minus",
            right=f.StatOf(stat="health", holder=other),
        ) if who == other:
            return who
    return None


def _is_and(formula: f.Expression) -> bool:
    return isinstance(formula, f.Logic) and formula.operator == "and"


def _label(label: str) -> str:
    if label == f.REMEMBERED:
        return "of the remembered type"
    of_boss = {f.BOSS_PRIMARY: "first", f.BOSS_SECONDARY: "second"}
    return f"of the boss's {of_boss[label]} trait" if label in of_boss else label
