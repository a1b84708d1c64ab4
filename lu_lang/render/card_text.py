"""A card's rules text, written from its effects so that the two can't disagree.

A phrase with no wording of its own here is worded from its `says`, as the language spells it.
"""

from collections.abc import Iterator, Sequence

from lu_lang.english import capitalised, counted, listed
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.figures import Status
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.scenes import Challenge, Detail
from lu_lang.model.spelling import is_plural
from lu_lang.model.vocabulary import Track
from lu_lang.render.formula_text import FormulaVoice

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


def _room_wanted(stage: f.Expression, voice: "Voice") -> str:
    match stage:
        case f.HasLabel():
            return voice.spell(stage).replace("the room", "that", 1)
        case f.Logic(operator="and", left=f.HasLabel(), right=f.Compare()):
            return f"{_room_wanted(stage.left, voice)}, where {voice.spell(stage.right)}"
    return f"where {voice.spell(stage)}"


class Voice(FormulaVoice):
    """Words effects and steps as they stand on one card."""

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

    def spell(self, value: object) -> str:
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
