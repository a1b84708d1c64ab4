"""What a card or an effect is worth to the party, roughly, in points of damage."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, cast

from lu_lang.engine.attacks import parts_of
from lu_lang.engine.chance import Chance, SymbolDie
from lu_lang.engine.compiling.steps import cause_of
from lu_lang.engine.health import resistances
from lu_lang.engine.hooks import Event, Hook, Scene, Script
from lu_lang.engine.pieces import PARTY, Figure, Piece
from lu_lang.engine.pools import Part
from lu_lang.engine.profiles import Arm
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.standing import attack_event, full_health
from lu_lang.engine.statuses import status_on
from lu_lang.engine.table import Table
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.figures import Status
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.attack import Face
from lu_lang.rules.damage import damage_left

Estimate = Callable[[Scene], float]
_USUAL_THREAT = 3.0
_FIXED_WORTH: dict[type, float] = {
    s.Summon: 4,
    s.GainCard: 3,
    s.Reveal: 0.2,
    s.Discard: -0.1,
    s.ShoveFigure: 0.2,
    s.Reroll: 0.5,
    s.ReplaceDice: 0.4,
    s.AddDamage: 1,
    s.DropDice: -0.5,
    s.Cannot: -2,
}


class AverageChance(Chance):
    """What a bot thinks with, so that it neither sees nor disturbs the game's own rolls."""

    def __init__(self) -> None:
        pass

    def faces(self, dice: Sequence[SymbolDie]) -> list[Face]:
        return [die.sides[at * (die.size - 1) % die.size] for at, die in enumerate(dice)]

    def number(self, sides: int) -> int:
        return sides // 2 + 1

    def pick(self, count: int) -> int:
        return 0


class Appraiser:
    """Call it only while the table has an `AverageChance`."""

    def __init__(self, book: Rulebook) -> None:
        self._book, self._formulas = book, book.formulas
        self._estimates: dict[int, Estimate] = {}
        self._cards: dict[Script, float] = {}
        self.strength = cache(self._strength)

    def steps(self, steps: Sequence[s.Step], scene: Scene) -> float:
        """What taking some steps now would be worth."""
        estimate = self._estimates.get(id(steps))
        if estimate is None:
            estimate = self._estimates[id(steps)] = self._all(steps)
        return estimate(scene)

    def mean(self, table: Table, figure: Figure, arm: Arm, target: Figure) -> float:
        """An attack's usual score. It is kept until the figure's cards change."""
        notes = figure.profile.notes
        mean = notes.get(arm)
        if mean is None:
            parts = parts_of(table, arm, target, attack_event(figure, arm))
            pool = self._book.pools[tuple([part for part, _ in parts])]
            mean = pool.mean + 0.4 * sum(count for _, count in pool.rerolls)
            for part, scene in parts:
                mean += (part.rest(scene) if part.rest else 0) + bool(part.extra)
            notes[arm] = mean
        return mean

    def harm(self, table: Table, target: Figure, amount: float, cause: Event) -> float:
        """Damage, with more for finishing a figure off."""
        assert cause.packet
        if target.profile.resistance_to(cause.packet):
            worths = [worth for _, worth in resistances(table, target, cause)]
            lucky = 0 if None in worths else amount / (4 + sum(cast(list[int], worths)) ** 2)
            amount = max(damage_left(cast(int, amount), worths), lucky)
        health = target.health or 1
        return health + 1.5 if amount >= health else amount + 1.5 * amount / health

    def card(self, table: Table, script: Script) -> float:
        """What having a card is worth to a figure, wherever it is."""
        if script not in self._cards:
            self._cards[script] = 0
            hooks = (*script.hooks, *script.wide, *script.of_table)
            worth = sum(self._hook(table, script, hook) for hook in hooks)
            self._cards[script] = worth + (1 if script.attack and script.kind == "status" else 0)
        return self._cards[script]

    def _strength(self, part: Part) -> float:
        if part.fixed is None:
            return 2
        return self._book.pools[self._book.no_dice, part.fixed].mean + bool(part.fixed.rest)

    def _hook(self, table: Table, script: Script, hook: Hook) -> float:
        step, share = hook.phrase, 0.6 if hook.condition else 1
        if isinstance(step, s.Resist):
            breadth = 0.3 * len(step.damage_types) or 1
            narrow = 0.4 if step.origin and step.origin.tags else 1
            return share * breadth * narrow * (hook.constant or 2)
        if isinstance(step, s.AddToRoll) and hook.part:
            return share * max(0.5, self.strength(hook.part))
        if isinstance(step, s.Change):
            return -0.5 if (step.way == "lower") != (hook.key == "reload") else 0.5
        if hook.key == "instead of activate":
            return -_USUAL_THREAT
        if hook.scope == "guard" or any(_hurts_bearer(each) for each in getattr(step, "steps", ())):
            return -1 if script.kind == "status" else 0.7
        return share * _FIXED_WORTH.get(type(step), 0.7)

    def _all(self, steps: Sequence[s.Step]) -> Estimate:
        estimates = [self._step(step) for step in steps]
        if len(estimates) == 1:
            return estimates[0]
        return lambda scene: sum([estimate(scene) for estimate in estimates])

    def _step(self, step: s.Step) -> Estimate:
        formulas = self._formulas
        match step:
            case s.Branch():
                then, otherwise = self._all(step.steps), self._all(step.otherwise)
                if rolls_dice(step.condition):
                    return lambda scene: (then(scene) + otherwise(scene)) / 2
                holds = formulas.value(step.condition)
                return lambda scene: then(scene) if holds(scene) else otherwise(scene)
            case s.ForEach():
                each = self._all(step.steps)
                return self._over(step.group, lambda scene, it: each(scene.about(it)))
            case s.Optional():
                taken = self._all(step.steps)
                return lambda scene: max(0, taken(scene))
            case s.Choice():
                ways = [self._all(alternative.steps) for alternative in step.alternatives]
                return lambda scene: max(way(scene) for way in ways)
            case s.Deal() | s.MakeAttack():
                return self._damage(step)
            case s.Heal():
                amount = formulas.amount(step.amount)
                return self._on_figures(step.who, lambda at, it: _healing(at, it, amount(at)))
            case s.Defeat() | s.Banish():
                return self._on_figures(step.who, lambda _, it: -it.health - 2)
            case s.GiveStatus() | s.RemoveStatus():
                return self._status(step)
            case s.Change():
                return _change(step)
            case s.AddToRoll():
                return lambda scene: 1
            case s.Draw():
                return lambda _: 3 if step.deck == "treasure" else -3
            case s.EndGame():
                return lambda _: 1000 if step.ending == "win" else -1000
        return lambda _: _FIXED_WORTH.get(type(step), 0)

    def _over(self, who: f.Who, worth: Callable[[Scene, Any], float]) -> Estimate:
        """Where the players would pick one of a group, the best."""
        select = self._formulas.selectors.select(who)
        if getattr(who, "quantifier", None) == "one":
            return lambda scene: max((worth(scene, it) for it in select(scene)), default=0)
        return lambda scene: sum([worth(scene, it) for it in select(scene)])

    def _on_figures(self, who: f.Who, gain: Callable[[Scene, Figure], float]) -> Estimate:
        """`gain` is what the figure itself gets out of it."""

        def worth(scene: Scene, it: Piece) -> float:
            if not isinstance(it, Figure):
                return 0
            return gain(scene, it) * (1.2 if it.side == PARTY else -1)

        return self._over(who, worth)

    def _damage(self, step: s.Deal | s.MakeAttack) -> Estimate:
        source = step if isinstance(step, s.Deal) else step.dice
        if source is None:
            return self._on_figures(step.who, lambda _, __: -2)
        amount = self._formulas.amount(source.amount)

        def loss(scene: Scene, it: Figure) -> float:
            return -self.harm(
                scene.table, it, amount(scene), cause_of(scene, source.damage_type, it)
            )

        return self._on_figures(step.who, loss)

    def _status(self, step: s.GiveStatus | s.RemoveStatus) -> Estimate:
        card = self._book.pack.named(Status)[step.status]
        gives, immunity = isinstance(step, s.GiveStatus), f"instead of gain {step.status}"

        def worth(scene: Scene, it: Piece) -> float:
            script, figure = self._book.script(card), it.holder
            if figure is None or bool(status_on(it, script)) == gives:
                return 0
            if gives and immunity in figure.profile.hooks:
                return 0
            lasting = 2.5 if gives and figure.side == PARTY and scene.table.boss else 1
            return (
                self.card(scene.table, script)
                * lasting
                * (1 if gives == (figure.side == PARTY) else -1)
            )

        return self._over(step.who, worth)


def _hurts_bearer(step: s.Step) -> bool:
    return isinstance(step, s.Deal) and getattr(step.who, "word", None) == "self"


def _healing(scene: Scene, figure: Figure, amount: int) -> float:
    full = full_health(scene.table, figure)
    missing = full - figure.health
    return min(amount, missing) * 1.3 * missing / full


def _change(step: s.Change) -> Estimate:
    if isinstance(step.quantity, f.Variable):
        worth = {"turn": -3, "darkness": 0}.get(step.quantity.name, 1)
        sign = 1 if step.way == "raise" else -1
        if step.quantity.name == "damage":
            return lambda scene: sign * (-1 if getattr(scene.target, "side", None) == PARTY else 1)
        return lambda scene: sign * worth * (scene.table.turn > 3 or worth > 0)
    # A card that offers to change its own counter is usually mending or charging itself.
    return lambda _: 0.1
