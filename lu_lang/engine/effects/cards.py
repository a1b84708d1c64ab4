"""Compiles a card into a script: its hooks, each filed under when it is consulted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import cast

from lu_lang.engine.effects import plot_steps, roll_steps  # noqa: F401  They register steps.
from lu_lang.engine.effects.change_steps import rule_value
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.planned_steps import plan_steps
from lu_lang.engine.effects.selectors import all_of, stands_for
from lu_lang.engine.effects.steps import compile_steps, payable
from lu_lang.engine.rules.abilities import BETWEEN_ROOMS, IN_FIGHT, spend_use
from lu_lang.engine.scenes import challenges  # noqa: F401  It registers its step.
from lu_lang.engine.state.context import EffectContext, Run, Test, Value
from lu_lang.engine.state.hooks import Hook, Script
from lu_lang.engine.state.pieces import HeldQuest, Piece
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.footprints import Phase
from lu_lang.model.items import Consumable, Quest
from lu_lang.model.rooms import Room
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.stages import follow_up_steps, stage_triggers
from lu_lang.rules.wear import wear_of

_HELD_KINDS = (*f.FIGURE_KINDS, *f.ITEM_KINDS, "status")


def compile_card(card: Declared, formulas: Formulas) -> Script:
    fields, book = card.__dict__, formulas.book
    script = Script(card, card.keyword, frozenset(fields.get("tags", ())))
    script.is_limited = bool(fields.get("needs") or fields.get("only_for"))
    if fields.get("attack"):
        script.attack = formulas.attack(fields["attack"])
    script.is_trap, script.traits = fields.get("trap", False), fields.get("traits", ())
    script.slot, script.deals = fields.get("slot"), fields.get("deals")
    script.is_part = script.slot is not None
    script.always_works = not (
        script.is_limited or script.is_part or script.kind in ("attachment", "armour")
    )
    script.hands, script.reload = fields.get("hands", 0), fields.get("reload", 0)
    for name in ("health", "move", "range", "win", "lose"):
        if isinstance(fields.get(name), f.Formula):
            script.values[name] = formulas.amount(fields[name])
    script.move = _plain(fields.get("move"))
    if fields.get("range") is not None:
        script.reach = _plain(fields["range"])
    for name in ("hazard", "success", "failure", "escalation", "side_effect", "steps"):
        if fields.get(name):
            script.written[name] = fields[name]
    if isinstance(card, Quest) and card.leads_to:
        script.written["leads_to"] = follow_up_steps(card)
    script.steps = {name: plan_steps(steps, formulas) for name, steps in script.written.items()}
    script.tests = tuple(map(formulas.value, fields.get("find", ())))

    effects = [(effect, formulas) for effect in fields.get("effect", ())]
    more, provisos = _plot_effects(card)
    effects += [(effect, formulas) for effect in more]
    effects += [(wear, formulas)] if (wear := wear_of(card)) else []
    effects += [
        (each, Formulas(book, turn_is_fixed=True)) for each in fields.get("time_modifier") or ()
    ]
    compiler = _Hooks(card, has_action=any(isinstance(each, e.Action) for each, _ in effects))
    serials = count()
    for effect, compiler.formulas in effects:
        for hook in compiler.of(effect):
            hook.serial = next(serials)
            hook.is_told = not (isinstance(card, Quest) and any(effect is it for it in more))
            if id(effect) in provisos:
                _hold_back(hook, provisos[id(effect)])
            if isinstance(effect, e.Action):
                script.actions.append(hook)
                hook.number = len(script.actions)
            {"wide": script.wide, "table": script.of_table}.get(hook.scope, script.hooks).append(
                hook
            )
            script.changes_rules |= hook.key == "rule"
            book.changes_order |= isinstance(hook.phrase, s.Initiative)
            book.binds_items |= hook.key == "cannot be dropped"
            book.bars_items |= hook.key == "cannot use items"
            setting = getattr(hook.phrase, "setting", None)
            script.changes_health |= hook.key == "full health" or setting == "hero health"
    book.changes_rules |= script.changes_rules
    script.is_shared = bool(script.wide or script.of_table)
    script.is_plain = isinstance(card, Consumable) and all(
        isinstance(each, e.Action) and not each.limit and not each.condition for each, _ in effects
    )
    return script


def _plot_effects(card: Declared) -> tuple[list[e.Effect], dict[int, Value]]:
    """A quest's stages or a room's `once left`, and by `id` what more any effect waits for."""
    if isinstance(card, Quest):
        stages = list(stage_triggers(card))
        provisos = {id(it.trigger): _has_moved_since for it in stages if it.needs_a_move}
        return [it.trigger for it in stages], dict(provisos)
    if isinstance(card, Room) and card.once_left:
        here = dict.fromkeys(map(id, card.effect), _is_here)
        return list(card.once_left), here | dict.fromkeys(map(id, card.once_left), _is_away)
    return [], {}


def _has_moved_since(context: EffectContext) -> int:
    return cast(HeldQuest, context.this).drawn_at_move != context.table.clock["turn"]


def _is_here(context: EffectContext) -> int:
    return context.this is context.table.room


def _is_away(context: EffectContext) -> int:
    return context.this is not context.table.room


def _hold_back(hook: Hook, proviso: Value) -> None:
    own = hook.condition
    hook.condition = (lambda context: proviso(context) and own(context)) if own else proviso
    if isinstance(hook.phrase, s.Change):
        hook.constant = None


class _Hooks:
    formulas: Formulas

    def __init__(self, card: Declared, has_action: bool) -> None:
        self._is_held = card.keyword in _HELD_KINDS
        self._is_figure = card.keyword in f.FIGURE_KINDS
        self._has_uses = isinstance(card, Consumable) or bool(getattr(card, "uses", None))
        self._has_action = has_action

    def of(self, effect: e.Effect) -> Iterator[Hook]:
        if isinstance(effect, e.Action):
            yield self._action(effect)
            return
        condition = self.formulas.value(effect.condition) if effect.condition else None
        hooks = (
            [self._trigger(effect)]
            if isinstance(effect, e.Trigger)
            else map(self._standing, effect.steps)
        )
        for hook in hooks:
            hook.condition = condition
            step = hook.phrase
            is_plain = isinstance(step, s.Change) and not condition and not hook.matches
            if is_plain and isinstance(step.amount, f.Number):
                hook.constant = step.amount.value
            yield hook

    def _standing(self, step: s.Step) -> Hook:
        formulas = self.formulas
        match step:
            case s.Resist():
                hook = Hook("resist", step)
                if isinstance(step.amount, f.Number):
                    hook.constant = step.amount.value
                elif step.amount:
                    hook.amount = formulas.amount(step.amount)
                is_own = step.who is None or _word(step.who) == "this"
                hook = hook if is_own else self._about(hook, step.who)
                if f.REMEMBERED in step.damage_types:
                    hook.matches = all_of([_of_type(step.damage_types), hook.matches])
                return hook
            case s.Retype():
                return Hook("damage type", step, "own" if self._is_held else "wide")
            case s.Cannot(deed="be attacked"):
                shields = formulas.selectors.test(step.who)
                return Hook("cannot attack", step, "wide", matches=_of_target(shields))
            case s.Cannot():
                subject = {"attack": "attack", "be dropped": "piece"}.get(step.deed, "figure")
                return self._about(Hook("cannot " + step.deed, step), step.who, subject)
            case s.Pierce():
                return Hook("pierce", step)
            case s.Hunt():
                hook = Hook("hunt", step, targets=formulas.selectors.select(step.prey))
                return self._about(hook, step.who)
            case s.Initiative():
                return self._about(Hook("act " + step.place, step), step.who)
            case s.Widen():
                return Hook(
                    "widen " + step.deck, step, "table", amount=formulas.amount(step.amount)
                )
            case s.NudgeBossRoll() | s.RerollBoss() | s.RollTwiceForBoss():
                return Hook("boss roll", step, "table", run=compile_steps([step], formulas))
            case s.Change(quantity=f.StatOf(stat=stat, holder=who)):
                hook = Hook(stat, step, amount=formulas.amount(step.amount))
                subject = {"range": "arm", "reload": "arm", "hands": "piece"}.get(stat, "figure")
                return self._about(hook, who, subject)
            case s.SetRule():
                return Hook("rule", step, "table", amount=rule_value(step, formulas))
        assert isinstance(step, s.RollModifier)
        return Hook("dice", step, "own" if self._is_held else "wide", part=formulas.part(step))

    def _trigger(self, trigger: e.Trigger) -> Hook:
        event, selectors = trigger.event, self.formulas.selectors
        run = compile_steps(trigger.steps, self.formulas)
        hook = Hook("", trigger, run=run if self._has_action else self._spending(run))
        hook.periods = (trigger.limit,) if trigger.limit else ()
        hook.replaces = trigger.timing == "instead of"
        hook.is_alone = hook.replaces or trigger.is_alone
        if isinstance(event, e.Moment | e.Escalation):
            hook.key, hook.scope = f"{trigger.timing} {event.name}", "table"
            self.formulas.book.heeds_leaving |= event.phase is Phase.LEAVING
            return hook
        hook.key = f"{trigger.timing} {event.verb}"
        redirects = s.Redirect in map(type, phrases(trigger.steps))
        if redirects:
            hook.key = f"redirect {event.verb}"
        hook.last_words = trigger.timing == "after" and event.verb in ("fall", "lose")
        match event:
            case e.StatusChange():
                hook.key += " " + event.status
                self.formulas.book.heeded_statuses.add(event.status)
                self._about(hook, event.who, "piece")
            case e.Strike(whom=whom):
                self._about(hook, event.who, "attack")
                if hook.scope == "wide" and self._is_holder(whom) and not redirects:
                    test = selectors.test(event.who)
                    hook.scope, hook.concerns, hook.matches = "guard", None, _of_attack(test)
                elif whom:
                    hook.matches = all_of([hook.matches, _of_target(selectors.test(whom))])
            case e.Handling():
                self._about(hook, event.who)
                hook.matches = all_of([hook.matches, _of_target(selectors.test(event.what))])
                self.formulas.book.heeds_cards = True
            case e.Harm(verb="resist") if _word(event.who) == "this" and not self._is_figure:
                hook.matches = _did_resist
            case _:
                self._about(hook, event.who)
        if wanted := getattr(event, "damage_type", None):
            hook.matches = all_of([_of_type([wanted]), hook.matches])
        if isinstance(event, e.Harm | e.Deed) and event.by:
            hook.matches = all_of([hook.matches, _of_dealer(selectors.test(event.by))])
        return hook

    def _is_holder(self, who: f.Who | None) -> bool:
        return _word(who) == "self" or (_word(who) == "this" and self._is_figure)

    def _about(self, hook: Hook, who: f.Who | None, subject: str = "figure") -> Hook:
        """Says whom a hook concerns.

        It is consulted for a `figure`, for a `piece` that may be an item, for an `arm`, which
        counts as its figure too, or for an `attack`, made by a figure with something.
        """
        assert who
        selectors = self.formulas.selectors
        group = who if isinstance(who, f.Group) else None
        is_own = (
            _word(who) in ("self", "this", "weapon") or _word(group and group.held_by) == "self"
        )
        hook.scope = "own" if is_own and self._is_held else "wide"
        test: Test | None = selectors.test(who)
        if group and group.noun != "item":
            hook.concerns = selectors.fits(group)
            if subject != "piece":
                test = selectors.moment_test(group)
        elif self._is_holder(who) and subject != "piece":
            test = None
        if test and subject == "attack":
            test = _of_attack(test) if not hook.concerns else test
        elif test and subject == "arm":
            test = _of_arm(test)
        hook.matches = test
        return hook

    def _action(self, action: e.Action) -> Hook:
        formulas, who = self.formulas, action.target
        in_fight = action.cost != "between rooms"
        hook = Hook(IN_FIGHT if in_fight else BETWEEN_ROOMS, action)
        hook.scope = "own" if in_fight and self._is_held else "table"
        hook.periods = (action.limit,) if action.limit else ()
        if action.cost == "as a free action":
            hook.periods += ("activation",)
        elif not in_fight and not self._has_uses and action.limit not in ("turn", "target"):
            hook.periods += ("turn",)
        holds = formulas.value(action.condition) if action.condition else None
        if rolls_dice(action.condition):
            hook.gamble = holds
        else:
            hook.condition = holds
        taken, pay = action.steps, None
        if can_pay := payable(taken, formulas):
            hook.condition = _both(can_pay, hook.condition)
        way = getattr(who, "quantifier", "all")
        hook.picks_target = way == "one"
        # A price is paid once, however many the action is taken on.
        if isinstance(price := taken[0], s.Spend) and who and not hook.picks_target:
            taken, pay = (*price.steps, *taken[1:]), compile_steps([price.payment], formulas)
        if isinstance(who, f.Group) and way == "random":
            hook.targets = formulas.selectors.members(who)
        elif who:
            hook.targets = formulas.selectors.select(who)
        each = formulas.selectors.select(who, action) if who and not hook.picks_target else None
        steps, gamble = compile_steps(taken, formulas), hook.gamble

        def run(context: EffectContext) -> None:
            if each:
                targets = each(context)
                if pay:
                    pay(context)
                for target in targets:
                    if not target.gone and (holds is None or holds(context.about(target))):
                        steps(context.about(target))
            # A monster has rolled already, to see whether it takes the action.
            elif (
                gamble is None
                or (in_fight and context.me and not context.me.is_hero)
                or gamble(context)
            ):
                steps(context)

        hook.run = self._spending(run)
        return hook

    def _spending(self, run: Run) -> Run:
        def spending(context: EffectContext) -> object:
            result = run(context)
            if result is not False:
                spend_use(context.table, context.this)
            return result

        return spending if self._has_uses else run


def _plain(value: object) -> int | None:
    return value if isinstance(value, int) else value.value if isinstance(value, f.Number) else None


def _word(who: object) -> str | None:
    return who.word if isinstance(who, f.Pronoun) else None


def _both(one: Value, other: Value | None) -> Value:
    return (lambda context: one(context) and other(context)) if other else one


def _of_type(written: Sequence[str]) -> Test:
    def matches(context: EffectContext, _: Piece) -> bool:
        dealt = context.event.packet and context.event.packet.damage_type
        return dealt is not None and dealt in map(context.damage_type, written)

    return matches


def _of_dealer(test: Test) -> Test:
    """Tests the figure, the weapon and the card behind some damage."""

    def matches(context: EffectContext, _: Piece) -> bool:
        event = context.event
        return any(it and test(context, it) for it in (event.attacker, event.weapon, event.source))

    return matches


def _of_attack(test: Test) -> Test:
    """Tests the attacker, and what it attacks with."""

    def matches(context: EffectContext, attacker: Piece) -> bool:
        event = context.event
        tool = event.weapon or event.source
        # Dice that a weapon's effect rolls aren't an attack with that weapon.
        if tool is None or (
            tool is not event.weapon and tool.script.kind in ("weapon", "attachment")
        ):
            return test(context, attacker)
        return test(context, tool) or (tool is not attacker and test(context, attacker))

    return matches


def _of_target(test: Test) -> Test:
    return lambda context, _: test(context, context.target)


def _of_arm(test: Test) -> Test:
    return lambda context, it: (
        test(context, it) or (it.holder is not it and test(context, it.holder))
    )


def _did_resist(context: EffectContext, _: Piece) -> bool:
    """Narrows `damage` to what this card, or the item that it is on, prevented."""
    event = context.event
    share = sum(worth for card, worth in event.prevented if stands_for(context.this, card))
    context.event = event.with_amount(min(share, event.amount))
    return share > 0
