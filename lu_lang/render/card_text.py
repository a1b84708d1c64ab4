"""A card's rules text, written from its effects so that the two can't disagree.

A phrase with no wording of its own here is worded from its `says`, as the language spells it.
"""

from collections.abc import Iterator, Sequence

from lu_lang.english import a, capitalised, counted, listed, plural
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.figures import Hero, Monster, Status
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.scenes import Challenge, Detail
from lu_lang.model.spelling import Speller, is_plural
from lu_lang.model.vocabulary import Track

_COMPARISONS = {
    "below": "is less than {}",
    "at most": "is {} or less",
    "equal": "is {}",
    "unequal": "is not {}",
    "at least": "is {} or more",
    "above": "is more than {}",
}
_VARIABLES = {
    "darkness": "Darkness",
    "heroes": "the number of heroes",
    "previous darkness": "the last stage's Darkness",
    "matching dice": "the number of matching dice",
}
_TABLE_KINDS = ("room", "quest", "mission", "rule")
_COSTS = {"as an action": "Action", "as a free action": "Free action"}


def rules_text(card: Declared) -> list[str]:
    """A paragraph for each thing that a card does, leaving out plain numbers such as health."""
    return list(_paragraphs(card, Voice(card)))


def _paragraphs(card: Declared, voice: "Voice") -> Iterator[str]:
    fields = card.__dict__
    if isinstance(card, Item):
        if card.only_for:
            yield f"{listed(card.only_for, 'or')} only."
        if card.needs:
            yield f"Needs {listed(card.needs)}."
    if fields.get("trap"):
        yield "Trap: it attacks each hero once, and is gone."
    if fields.get("appears"):
        yield f"Appears when {voice.spell(fields['appears'])}."
    if isinstance(card, Quest) and card.find:
        stages = "; then one ".join(_room_wanted(stage, voice) for stage in card.find)
        limit = f"Within {counted(card.within, 'turn')}, find" if card.within else "Find"
        yield f"{limit} a new room {stages}."
        if card.reward:
            yield f"Reward: {listed(card.reward, most=100)}."
    if isinstance(card, Mission):
        for ending, condition in (("win", card.win), ("lose", card.lose)):
            if condition:
                yield f"You {ending} when {voice.spell(condition)}."
    leads = {"hazard": "On entry", "success": "Success", "failure": "Failure"}
    if isinstance(card, Track) and card.limit:
        leads["escalation"] = f"At {card.limit}"
    if isinstance(card, Status) and card.limit:
        leads["escalation"] = f"It stacks. At {card.limit}"
    for field, lead in leads.items():
        if fields.get(field):
            yield f"{lead}: {capitalised(voice.steps(fields[field]))}."
    yield from map(voice.effect, fields.get("effect", ()))
    for effect in fields.get("time_modifier") or ():
        yield f"Time modifier: {voice.effect(effect)}"
    if fields.get("side_effect"):
        yield f"Side effect: {capitalised(voice.steps(fields['side_effect']))}."
    if fields.get("price"):
        yield f"Price: {listed(map(voice.spell, fields['price']))}."
    if fields.get("has"):
        yield f"Has {listed(fields['has'], most=100)}."
    if fields.get("counters"):
        yield f"Starts with {listed(map(voice.spell, fields['counters']))}."
    yield from _check_paragraphs(card, voice)


def _check_paragraphs(card: Declared, voice: "Voice") -> Iterator[str]:
    if isinstance(card, Challenge | Detail) and card.adds:
        yield f"Adds {listed(map(voice.spell, card.adds))}."
    if isinstance(card, Challenge):
        for lead, names in (
            ("At hand:", card.details),
            ("Helped by", card.helped_by),
            ("Hindered by", card.hindered_by),
        ):
            if names:
                yield f"{lead} {listed(map(voice.spell, names), most=100)}."
        for result in card.results:
            condition = f", if {voice.spell(result.condition)}" if result.condition else ""
            steps = capitalised(voice.steps(result.steps))
            yield f"On {listed(result.outcomes, 'or')}{condition}: {steps}."


def _is_and(formula: f.Expression) -> bool:
    return isinstance(formula, f.Logic) and formula.operator == "and"


def _label(label: str) -> str:
    of_boss = {f.BOSS_PRIMARY: "first", f.BOSS_SECONDARY: "second"}
    return f"of the boss's {of_boss[label]} trait" if label in of_boss else label


def _room_wanted(stage: f.Expression, voice: "Voice") -> str:
    match stage:
        case f.HasLabel():
            return voice.spell(stage).replace("the room", "that", 1)
        case f.Logic(operator="and", left=f.HasLabel(), right=f.Compare()):
            return f"{_room_wanted(stage.left, voice)}, where {voice.spell(stage.right)}"
    return f"where {voice.spell(stage)}"


class Voice(Speller):
    """Words phrases as they stand on one card. `self` is "you", but on a monster "it"."""

    def __init__(self, card: Declared | None = None) -> None:
        self._is_monster = isinstance(card, Monster)
        self._is_figure = isinstance(card, Monster | Hero)
        self._kind = card.keyword if card else "card"

    def effect(self, effect: e.Effect) -> str:
        steps = self.steps(effect.steps)
        if isinstance(effect, e.Standing):
            lead = f"while {self.spell(effect.condition)}, " if effect.condition else ""
            if self._kind in _TABLE_KINDS and isinstance(effect.steps[0], s.RollModifier):
                steps = f"in every attack, {steps}"
            return capitalised(f"{lead}{steps}.")
        if isinstance(effect, e.Trigger):
            timing = "when" if effect.timing == "instead of" else effect.timing
            clauses = [f"once per {effect.limit}"] if effect.limit else []
            clauses.append(f"{timing} {self._event(effect.event, would=timing == 'when')}")
            clauses += [f"if {self.spell(effect.condition)}"] if effect.condition else []
            if timing == "when":
                steps = "it doesn't happen" if steps == "do nothing" else f"instead {steps}"
            return capitalised(f"{', '.join(clauses)}, {steps}.")
        lead = _COSTS.get(effect.cost, "Between rooms")
        lead += f", once per {effect.limit}" if effect.limit else ""
        if effect.condition:
            steps = f"if {self.spell(effect.condition)}, {steps}"
        if effect.target and is_plural(effect.target):
            steps = f"for each of {self.spell(effect.target)}, {steps}"
        elif effect.target:
            steps = f"target {self.spell(effect.target)}. {capitalised(steps)}"
        return f"{lead}: {capitalised(steps)}."

    def steps(self, steps: Sequence[s.Step], closed: bool = False) -> str:
        words = self.each_step(steps, closed)
        lasting = all(isinstance(step, s.Resist | s.Cannot | s.RollModifier) for step in steps)
        return listed(words, most=100) if lasting else ", then ".join(words)

    def _governed(self, steps: Sequence[s.Step]) -> str:
        """Joined by "and", so that it is plain how far an "if" reaches."""
        return " and ".join(self.each_step(steps, closed=False))

    def _subject(self, who: f.Who) -> str:
        """Where `this` stands for what the card is on."""
        if isinstance(who, f.Pronoun) and who.word == "this":
            return {"attachment": "this weapon", "status": "its bearer"}.get(
                self._kind
            ) or self.spell(who)
        return self.spell(who)

    def name(self, name: str) -> str:
        return name

    def spell(self, value: object) -> str:
        if isinstance(value, f.Formula | f.Pronoun | f.Near):
            return self._formula(value) or super().spell(value)
        return (isinstance(value, s.Operation) and self._step(value)) or super().spell(value)

    def _event(self, event: e.Event, would: bool) -> str:
        if isinstance(event, e.Moment | e.Escalation):
            return event.name
        verb = f"would {event.verb}" if would else self.verb(event.verb, event.who)
        rest = ""
        match event:
            case e.Strike(whom=whom) if whom:
                rest = (" against " if event.verb == "roll" else " ") + self.spell(whom)
            case e.Harm():
                rest = f" {event.damage_type} damage" if event.damage_type else " damage"
            case e.StatusChange():
                rest = f" {event.status}"
        who = self._subject(event.who) if isinstance(event, e.Strike) else self.spell(event.who)
        return f"{who} {verb}{rest}"

    def verb(self, verb: str, who: object) -> str:
        if self._is_you(who) or is_plural(who):
            return {"be": "are"}.get(verb, verb)
        return {"be": "is", "have": "has"}.get(verb) or plural(verb)

    def _is_you(self, who: object) -> bool:
        return isinstance(who, f.Pronoun) and self.spell(who) == "you"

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
            case f.Near():
                centre = f" of {self.spell(part.centre)}" if part.centre else ""
                return f"within {self.some(part.hexes, 'hex')}{centre}"
            case f.Variable():
                return _VARIABLES.get(part.name, f"the {part.name}")
            case f.StatOf() | f.CounterOf():
                return self._owned(
                    part.stat if isinstance(part, f.StatOf) else part.counter, part.holder
                )
            case f.HeadCount():
                return f"the number of {self.spell(part.group)}"
            case f.Distance():
                return f"the distance to {self.spell(part.other)}"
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
            case f.HasCard():
                return f"{self.spell(part.subject)} {self.verb('have', part.subject)} {part.card}"
            case f.Negated(operand=f.HasCard(subject=subject, card=card)):
                does = "don't" if self._is_you(subject) else "doesn't"
                return f"{self.spell(subject)} {does} have {card}"
            case f.Negated():
                return f"it isn't so that {self.tight(part.operand, 3)}"
        return None

    def _comparison(self, test: f.Compare) -> str:
        left, right = test.left, self.tight(test.right, 5)
        if isinstance(test.right, f.Number):
            number, least = test.right.value, test.right.value + (test.operator == "above")
            if isinstance(left, f.Variable) and left.name == "round" and test.operator == "equal":
                return f"it is round {number}"
            if test.operator in ("above", "at least"):
                if isinstance(left, f.CounterOf) and not isinstance(left.holder, f.Group):
                    has = f"{self.spell(left.holder)} {self.verb('have', left.holder)}"
                    return f"{has} {least} or more {left.counter}"
                if isinstance(left, f.Rolled):
                    return f"the dice show {least} or more {plural(left.symbol)}"
                if isinstance(left, f.HeadCount):
                    return f"there are {least} or more {self.spell(left.group)}"
                if isinstance(left, f.Variable) and left.name == "matching dice":
                    return f"{least} or more dice match"
            if isinstance(left, f.HeadCount) and (test.operator, number) == ("equal", 0):
                return f"there are no {self.spell(left.group)}"
        return f"{self.tight(left, 5)} {_COMPARISONS[test.operator].format(right)}"

    def _dice(self, amount: f.Expression) -> str:
        match amount:
            case f.Pool(count=f.Number(value=1)):
                return f"1 {amount.die} die"
            case f.Pool():
                return f"{self.spell(amount)} dice"
            case f.Arithmetic(operator="plus"):
                return f"{self._dice(amount.left)} + {self._dice(amount.right)}"
        return self.tight(amount, 5)

    def _damage(self, amount: f.Expression, damage_type: str | None) -> str:
        damage = f"{damage_type} damage" if damage_type else "damage"
        if isinstance(amount, f.Number | f.NumberDice):
            return f"{self.spell(amount)} {damage}"
        if isinstance(amount, f.Pool):
            return f"{self._dice(amount)} of {damage}"
        return f"({self._dice(amount)}) {damage}"

    def _step(self, step: s.Operation) -> str | None:
        match step:
            case s.Branch():
                otherwise = (
                    f"; otherwise {self._governed(step.otherwise)}" if step.otherwise else ""
                )
                return f"if {self.spell(step.condition)}, {self._governed(step.steps)}{otherwise}"
            case s.ForEach():
                each = f"each {self.group_words(step.group, step.group.noun)}"
                whom = each if step.group.quantifier == "all" else self.spell(step.group)
                return f"targeting {whom}, {self._governed(step.steps)}"
            case s.Optional() if self._is_monster:
                return self._governed(step.steps)
            case s.Optional():
                return f"you may {self._governed(step.steps)}"
            case s.Cannot():
                return f"{self._subject(step.who)} cannot {step.deed}"
            case s.Banish():
                return f"{self.spell(step.who)} {self.verb('leave', step.who)} the game"
            case s.RemoveStatus():
                return f"{self.spell(step.who)} {self.verb('lose', step.who)} {step.status}"
            case s.Deal():
                return (
                    f"deal {self._damage(step.amount, step.damage_type)} to {self._whom(step.who)}"
                )
            case s.MakeAttack(dice=dice) if dice:
                damage = self._damage(dice.amount, dice.damage_type)
                return f"attack {self._whom(step.who)} for {damage}"
            case s.Heal():
                return f"heal {self._whom(step.who)} by {self.spell(step.amount)}"
            case s.ShoveFigure():
                return f"{step.way} {self._whom(step.who)} by {self.some(step.hexes, 'hex')}"
            case s.MoveFigure() if self._is_you(step.who):
                return f"move {step.heading} {self.spell(step.goal)}"
            case s.Summon(armed=True):
                return super().spell(step).replace("with this", "armed with this weapon")
            case s.GiveStatus():
                lasts = f" {self.spell(step.duration)}" if step.duration else ""
                return f"{self.spell(step.who)} {self.verb('gain', step.who)} {step.status}{lasts}"
            case s.SetRule():
                return f"the rule “{step.setting}” becomes {self.spell(step.value)}"
            case s.AddToRoll():
                return f"add {self._dice(step.amount)}"
            case s.AddDamage():
                return f"a hit also deals {self._damage(step.amount, step.damage_type)}"
            case s.ReplaceDice():
                old = counted(step.count, f"{step.old} die").replace("dies", "dice")
                return f"replace {old} with {step.new_count} {step.new}"
            case s.Reroll():
                return f"reroll up to {counted(step.count, step.symbol)}"
            case s.Resist():
                return self._resist(step)
            case s.Draw() | s.Mill():
                verb = "draw" if isinstance(step, s.Draw) else "discard"
                return f"{verb} {self.some(step.count, 'card')} from the {step.deck} deck"
        return None

    def _whom(self, who: f.Who) -> str:
        return "yourself" if self._is_you(who) else self.spell(who)

    def _resist(self, step: s.Resist) -> str:
        lead = f"{self.spell(step.who)} {self.verb('resist', step.who)}" if step.who else "resist"
        amount = self.tight(step.amount, 9) if step.amount else "all"
        words = [lead, amount, listed(step.damage_types, "or", most=100), "damage"]
        return " ".join(filter(None, [*words, self.spell(step.origin) if step.origin else ""]))
