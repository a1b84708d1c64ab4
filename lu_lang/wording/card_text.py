"""A card's rules text, written from its effects so that the two can't disagree.

A phrase with no wording of its own here is worded from its `says`, as the language spells it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lu_lang.english import capitalised, counted, listed
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import specs
from lu_lang.model.figures import Boss, Status
from lu_lang.model.items import Item, Quest
from lu_lang.model.markup import Run, Styled, styled
from lu_lang.model.missions import Mission
from lu_lang.model.own_fields import value_in
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.scenes import Challenge, Detail, Result
from lu_lang.model.spelling import is_plural
from lu_lang.model.values import AbilityUse, Card
from lu_lang.model.vocabulary import Track
from lu_lang.rules.wear import EACH_ATTACK, wear_of
from lu_lang.syntax.quotes import unquoted
from lu_lang.wording.plot_text import exit_texts, stage_text
from lu_lang.wording.step_text import ON_ATTACKS, StepVoice, damage_of

_TABLE_KINDS = ("room", "quest", "mission", "rule")
_COSTS = {"as an action": "Action", "as a free action": "Free action"}


def rules_text(card: Declared) -> list[str]:
    """A paragraph for each thing that a card does, leaving out plain numbers such as health.

    Those in the designer's own words are `Styled`.
    """
    if isinstance(card, Ability):
        return []
    if not isinstance(card, Card) or not (card.abilities or card.text):
        return worded_fields(card)
    names = ", ".join(map(ability_name, card.abilities))
    lead = [Styled.of([Run(f"{names}.", bold=True)])] if names else []
    if card.text:
        unworded = {it.attribute: it.default for it in specs(type(card)) if it.holds_steps}
    else:
        unworded = {"effect": own_effects(card)} if "effect" in vars(card) else {}
    own = styled(card.text or "", lambda name: value_text(card, name))
    return [*lead, *own, *worded_fields(card, unworded)]


def worded_fields(card: Declared, instead: Mapping[str, Any] | None = None) -> list[str]:
    """What the language alone would print, with each ability spelt out."""
    return list(_paragraphs(card, card.__dict__ | dict(instead or {}), Voice(card)))


def own_effects(card: Card) -> tuple[e.Effect, ...]:
    """Those that no ability gives it."""
    effects: tuple[e.Effect, ...] = vars(card).get("effect", ())
    return effects[: len(effects) - sum(use.effect_count for use in card.abilities)]


def ability_name(use: AbilityUse) -> str:
    return " ".join([use.ability, *map(argument_text, use.arguments)])


def argument_text(argument: str) -> str:
    """Without its quotes, or brackets that only the language needs."""
    if argument.startswith('"'):
        return unquoted(argument)
    return argument[1:-1] if re.fullmatch(r"\((?:-\d+|\d+ \w+)\)", argument) else argument


def value_text(card: Declared, name: str) -> str:
    """One field's value, as it stands in a sentence."""
    value = card.name if name == "name" else value_in(card, name)
    words = (
        ability_name(it) if isinstance(it, AbilityUse) else Voice(card).spell(it)
        for it in (value if isinstance(value, tuple) else () if value is None else (value,))
    )
    return listed(words, most=100) or "-"


def _paragraphs(card: Declared, fields: Mapping[str, Any], voice: "Voice") -> Iterator[str]:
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
    elif isinstance(card, Quest) and card.stages:
        stages = "; then ".join(stage_text(stage, voice) for stage in card.stages)
        limit = f"within {counted(card.within, 'turn')}, " if card.within else ""
        yield capitalised(f"{limit}{stages}.")
    elif isinstance(card, Quest) and card.within:
        yield f"Complete this within {counted(card.within, 'turn')}."
    if isinstance(card, Quest) and card.reward:
        yield f"Reward: {listed(card.reward, most=100)}."
    if isinstance(card, Mission):
        if card.objective:
            stakes = "See it through, and any that it leads to, to win. If one fails, you lose."
            yield f"Start with the quest {card.objective.quest}. {stakes}"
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
    yield from _plot_paragraphs(card, fields, voice)
    if wear := wear_of(card):
        yield f"Each {'attack with it' if wear is EACH_ATTACK else 'blow it resists'} spends a use."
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
    yield from _check_paragraphs(card, fields.get("results", ()), voice)


def _plot_paragraphs(card: Declared, fields: Mapping[str, Any], voice: "Voice") -> Iterator[str]:
    if isinstance(card, Room):
        yield from (f"Once the party has left: {voice.effect(it)}" for it in fields["once_left"])
        if card.contains:
            copies = Counter(card.contains).items()
            yield f"Contains {listed((f'{n} × ' * (n > 1) + it for it, n in copies), most=100)}."
    if isinstance(card, Tile):
        yield from exit_texts(card, voice)
    if isinstance(card, Quest) and card.leads_to:
        whose = "your choice of " * (len(card.leads_to.quests) > 1)
        yield f"Then take up {whose}{listed(card.leads_to.quests, 'or', most=100)}."
    if isinstance(card, Boss) and card.next_phase:
        yield f"When it falls, {card.next_phase} takes its place."


def _check_paragraphs(card: Declared, results: Iterable[Result], voice: "Voice") -> Iterator[str]:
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
        for result in results:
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


def _limit_text(limit: e.Limit, target: f.Who | None = None) -> str:
    if limit != "target":
        return f"once per {limit}"
    return f"once for each {target.noun if isinstance(target, f.Group) else 'target'}"


class Voice(StepVoice):
    """Words effects as they stand on one card."""

    def effect(self, effect: e.Effect) -> str:
        if isinstance(effect, e.Standing):
            return capitalised(f"{self._standing(effect)}.")
        if isinstance(effect, e.Trigger):
            about = "what" if isinstance(effect.event, e.Strike | e.Handling) else "who"
            with self._calling_target(getattr(effect.event, about, None)):
                alone = " This can't set itself off." * effect.is_alone
                return capitalised(f"{self._immunity(effect) or self._trigger(effect)}.{alone}")
        lead = _COSTS.get(effect.cost, "Between rooms")
        lead += f", {_limit_text(effect.limit, effect.target)}" if effect.limit else ""
        return f"{lead}: {capitalised(self._action(effect))}."

    def _standing(self, effect: e.Standing) -> str:
        each = [self._lasting(it, len(effect.steps) == 1) for it in effect.steps]
        match effect.condition, effect.steps:
            case f.HasLabel(subject=f.Pronoun(word="weapon"), negated=False, label=label), (
                s.Cannot(deed="attack"),
            ):
                return f"{each[0]} with {label} weapons"
            case None, (first, *rest) if isinstance(first, ON_ATTACKS) and s.Cannot in map(
                type, rest
            ):
                # An order and a statement don't share a list.
                if self._kind not in _TABLE_KINDS:
                    return ". ".join(map(capitalised, each))
        steps = listed(each, most=100)
        on_dice = all(isinstance(step, ON_ATTACKS) for step in effect.steps)
        match effect.condition:
            case f.HasLabel(subject=f.Pronoun(word="attack"), negated=False) as test if on_dice:
                whose = "all " if self._kind in _TABLE_KINDS else ""
                return f"in {whose}{test.label} attacks, {steps}"
        if isinstance(effect.steps[0], ON_ATTACKS) and self._kind in _TABLE_KINDS:
            steps = f"in every attack, {steps}"
        match effect.condition:
            case None:
                return steps
            case f.HasLabel(subject=f.Pronoun(word="target"), negated=False) as test if on_dice:
                return f"against {test.label} targets, {steps}"
        condition = self.spell(effect.condition)
        if re.fullmatch(r"it is round \d+", condition):
            return f"in {condition.removeprefix('it is ')}, {steps}"
        return f"while {condition}, {steps}"

    def _lasting(self, step: s.Step, is_alone: bool) -> str:
        """A standing change says what is so, since "raise" would read as something to do."""
        if isinstance(step, s.BossRollStep):
            return self._boss_roll(step, "each")
        if isinstance(step, s.Retype) and is_alone and self._kind not in _TABLE_KINDS:
            own = {"weapon": "this weapon deals", "attachment": "this weapon deals"}
            lead = own.get(
                self._kind, "its attacks deal" if self._is_monster else "your attacks deal"
            )
            return f"{lead} {damage_of(step.damage_type)}"
        if not isinstance(step, s.Change) or not isinstance(step.quantity, f.StatOf):
            return self.spell(step)
        stat: str = step.quantity.stat
        who, amount = step.quantity.holder, step.amount
        if step.way == "set":
            stat = f"number of {stat}" if stat in ("actions", "hands") else stat
            return f"{self._owned(stat, who)} becomes {self.spell(amount)}"
        if isinstance(amount, f.Number) and amount.value == 1 and stat in ("actions", "hands"):
            stat = stat.removesuffix("s")
        subject = self._subject(who) if stat in ("range", "reload") else self.spell(who)
        sign = "+" if step.way == "raise" else "-"
        return f"{subject} {self.verb('have', who)} {sign}{self.tight(amount, 9)} {stat}"

    def _immunity(self, effect: e.Trigger) -> str | None:
        match effect:
            case e.Trigger(
                limit=None,
                timing="instead of",
                event=e.StatusChange() as event,
                condition=None,
                steps=(s.Nothing(),),
            ) if not self._has_uses:
                return f"{self.spell(event.who)} cannot {event.verb} {event.status}"
        return None

    def _trigger(self, effect: e.Trigger) -> str:
        self._damage_is_coming = isinstance(effect.event, e.Harm) and effect.timing != "after"
        steps = self.steps(effect.steps)
        timing = "when" if effect.timing == "instead of" else effect.timing
        clauses = [_limit_text(effect.limit)] if effect.limit else []
        clauses.append(f"{timing} {self._event(effect.event, would=timing == 'when')}")
        clauses += [f"if {self.spell(effect.condition)}"] if effect.condition else []
        self._damage_is_coming = False
        if timing == "when":
            steps = "it doesn't happen" if steps == "do nothing" else f"instead {steps}"
        is_nested = effect.condition and isinstance(effect.steps[0], s.Branch)
        return f"{', '.join(clauses)}{':' if is_nested else ','} {steps}"

    def _action(self, effect: e.Action) -> str:
        who = effect.target
        if who and isinstance(price := effect.steps[0], s.Spend) and not effect.condition:
            bought = effect.model_copy(update={"steps": (*price.steps, *effect.steps[1:])})
            if (cost := self._price(price)).endswith(" from the target") and not is_plural(who):
                cost = cost.removeprefix("spend ").removesuffix(" from the target")
                with self._calling_target(who):
                    steps = capitalised(self.steps(bought.steps))
                return f"{self.spell(who)} spends {cost}. {steps}"
            return f"{self._price(price)}. {capitalised(self._action(bought))}"
        if who and not effect.condition and (short := self._in_one_breath(who, effect.steps)):
            return short
        with self._calling_target(who if is_plural(who) else None):
            steps = self.steps(effect.steps)
            if effect.condition:
                steps = f"if {self.spell(effect.condition)}, {steps}"
        if who and is_plural(who):
            return f"for {self._each(who)}, {steps}"
        return f"target {self.spell(who)}. {capitalised(steps)}" if who else steps

    def _event(self, event: e.TriggerEvent, would: bool) -> str:
        if isinstance(event, e.Moment | e.Escalation):
            return event.name
        if isinstance(event, e.Deed) and event.by:
            defeats = "would defeat" if would else self.verb("defeat", event.by)
            return f"{self._subject(event.by)} {defeats} {self.spell(event.who)}"
        verb = f"would {event.verb}" if would else self.verb(event.verb, event.who)
        rest = ""
        match event:
            case e.Strike(whom=whom) if whom:
                rest = (" against " if event.verb == "roll" else " ") + self.spell(whom)
            case e.Harm():
                rest = f" {damage_of(event.damage_type)}"
                rest += f" from {self._subject(event.by)}" if event.by else ""
            case e.Strike(verb="roll", who=f.Group()):
                rest = " an attack"
            case e.Handling():
                rest = f" {self.spell(event.what)}"
            case e.StatusChange():
                rest = f" {event.status}"
        who = self._subject(event.who) if isinstance(event, e.Strike) else self.spell(event.who)
        return f"{who} {verb}{rest}"
