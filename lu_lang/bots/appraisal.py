"""What an effect would be worth to the party now, roughly, in points of damage."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import Any, cast

from lu_lang.bots.worth import FIXED_WORTH, USUAL_AMOUNT, Worth
from lu_lang.engine.effects.plot_steps import picking_exits
from lu_lang.engine.effects.steps import cause_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.doors import obstacle
from lu_lang.engine.rules.health import resistances, worth_of
from lu_lang.engine.rules.standing import attack_event, full_health
from lu_lang.engine.rules.statuses import status_on
from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.engine.state.context import EffectContext, Event, Value
from lu_lang.engine.state.dungeon import PlacedExit
from lu_lang.engine.state.pieces import PARTY, Figure, Piece
from lu_lang.engine.state.profiles import Arm
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.figures import Status
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.attack import Face
from lu_lang.rules.damage import damage_left

Appraisal = Callable[[EffectContext], float]
LASTING = 2.5
"""How many times over a status pays in a fight as long as the boss's."""
_STAYING_UP = 10
"""What it is worth that a figure doesn't fall, beyond its health."""
_THE_TARGET = construct(f.Pronoun, {"word": "target"})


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


AVERAGE = AverageChance()


class Appraiser:
    """Call it only while the table has an `AverageChance`."""

    def __init__(self, book: Rulebook, worth: Worth) -> None:
        self._book, self._formulas, self._worth = book, book.formulas, worth
        self._estimates: dict[int, Appraisal] = {}

    def steps(self, steps: Sequence[s.Step], context: EffectContext) -> float:
        """What taking some steps now would be worth."""
        estimate = self._estimates.get(id(steps))
        if estimate is None:
            estimate = self._estimates[id(steps)] = self.estimate(steps)
        return estimate(context)

    def harm(self, table: Table, target: Figure, amount: float, cause: Event) -> float:
        """What some damage is worth once the target has resisted it."""
        worths = tuple(map(worth_of, resistances(table, target, cause)))
        return blow_worth(target, _likely_left(amount, worths) if worths else amount)

    def blow(self, table: Table, hero: Figure, arm: Arm, target: Figure, mean: float) -> float:
        """The `harm` of an attack."""
        fixed = target.profile.resistances[arm.packet].worths
        hooks = hero.profile.hooks
        if fixed and "pierce" not in hooks and "damage type" not in hooks:
            return blow_worth(target, _likely_left(mean, fixed))
        return self.harm(table, target, mean, attack_event(table, hero, arm, target))

    def _amount(self, formula: f.Expression) -> Value:
        """With average rolls, plain dice always come to the same."""
        amount = self._formulas.amount(formula)
        if isinstance(formula, f.NumberDice):
            usual = formula.count * AVERAGE.number(formula.sides)
            return lambda _: usual
        return amount

    def estimate(self, steps: Sequence[s.Step]) -> Appraisal:
        estimates = [self._step(step) for step in steps]

        def total(context: EffectContext) -> float:
            worth = 0.0
            for estimate in estimates:
                worth += estimate(context)
            return worth

        return estimates[0] if len(estimates) == 1 else total

    def _step(self, step: s.Step) -> Appraisal:
        formulas = self._formulas
        match step:
            case s.Branch():
                then, otherwise = self.estimate(step.steps), self.estimate(step.otherwise)
                if rolls_dice(step.condition):
                    return lambda context: (then(context) + otherwise(context)) / 2
                holds = formulas.value(step.condition)
                return lambda context: then(context) if holds(context) else otherwise(context)
            case s.ForEach():
                each = self.estimate(step.steps)
                return self._over(step.group, lambda context, it: each(context.about(it)))
            case s.Optional():
                taken = self.estimate(step.steps)
                return lambda context: max(0, taken(context))
            case s.Spend():
                bought = self.estimate(step.steps)
                price = step.amount * (1.2 if isinstance(step.quantity, f.StatOf) else 0.1)
                return lambda context: bought(context) - price
            case s.Redirect():
                return self._redirect(step)
            case s.ClearStatuses():
                return self._over(step.who, lambda _, it: self._cleared(step, it))
            case s.Choice():
                ways = [self.estimate(alternative.steps) for alternative in step.alternatives]
                if step.at_random:
                    return lambda context: sum(way(context) for way in ways) / len(ways)
                return lambda context: max(way(context) for way in ways)
            case s.Deal() | s.MakeAttack():
                return self._damage(step)
            case s.Heal():
                amount = self._amount(step.amount)
                return self._on_figures(step.who, lambda at, it: _healing(at, it, amount(at)))
            case s.Defeat() | s.Banish():
                return self._on_figures(step.who, lambda _, it: -it.health - 2)
            case s.GiveStatus() | s.RemoveStatus():
                return self._status(step)
            case s.Change():
                return _change(step)
            case s.AddToRoll():
                return lambda context: 1
            case s.Draw():
                return lambda _: 3 if step.deck == "treasure" else -3
            case s.WorkExits(verb="open" | "unlock"):
                return _clearing(step)
            case s.EndQuest(ending="complete"):
                return lambda context: 3 if context.table.setup.objectives else 0
            case s.EndGame():
                return lambda _: 1000 if step.ending == "win" else -1000
        worth = FIXED_WORTH[type(step)]
        return lambda _: worth

    def _over(self, who: f.Who, worth: Callable[[EffectContext, Any], float]) -> Appraisal:
        """Where the players would pick one of a group, the best."""
        select = self._formulas.selectors.select(who)
        if getattr(who, "quantifier", None) == "one":
            return lambda context: max((worth(context, it) for it in select(context)), default=0)
        if isinstance(who, f.Group) and (most := who.most):
            return lambda context: sum(
                nlargest(most, [worth(context, it) for it in select(context)])
            )
        if isinstance(who, f.Pronoun):
            one = self._formulas.selectors.one(who)
            return lambda context: worth(context, it) if (it := one(context)) else 0

        def total(context: EffectContext) -> float:
            found = 0.0
            for it in select(context):
                found += worth(context, it)
            return found

        return total

    def _on_figures(self, who: f.Who, gain: Callable[[EffectContext, Figure], float]) -> Appraisal:
        """`gain` is what the figure itself gets out of it."""

        def worth(context: EffectContext, it: Piece) -> float:
            if not isinstance(it, Figure):
                return 0
            return gain(context, it) * (1.2 if it.side == PARTY else -1)

        return self._over(who, worth)

    def _damage(self, step: s.Deal | s.MakeAttack) -> Appraisal:
        source = step if isinstance(step, s.Deal) else step.dice
        if source is None:
            return self._on_figures(step.who, lambda _, __: -2)
        amount, damage_type = self._amount(source.amount), source.damage_type

        def loss(context: EffectContext, it: Figure) -> float:
            if "resist" not in it.profile.hooks:
                return -blow_worth(it, amount(context))
            return -self.harm(
                context.table, it, amount(context), cause_of(context, damage_type, it)
            )

        return self._on_figures(step.who, loss)

    def _redirect(self, step: s.Redirect) -> Appraisal:
        """It pays to spare the figure that the blow would cost more."""

        def cost(context: EffectContext, it: Figure) -> float:
            loss = blow_worth(it, context.event.amount or USUAL_AMOUNT)
            return loss + _STAYING_UP * (context.event.amount >= it.health > 0)

        taken = self._on_figures(step.who, lambda context, it: -cost(context, it))
        spared = self._on_figures(_THE_TARGET, cost)
        return lambda context: spared(context) + taken(context)

    def _cleared(self, step: s.ClearStatuses, bearer: Piece) -> float:
        lost = [it.script for it in bearer.statuses if it.labels.issuperset(step.labels)]
        is_friend = bearer.holder and bearer.holder.side == PARTY
        return sum(map(self._worth.card, lost)) * (-1 if is_friend else 1)

    def _status(self, step: s.GiveStatus | s.RemoveStatus) -> Appraisal:
        card = self._book.pack.named(Status)[step.status]
        gives, immunity = isinstance(step, s.GiveStatus), f"instead of gain {step.status}"

        def worth(context: EffectContext, it: Piece) -> float:
            script, figure = self._book.script(card), it.holder
            if figure is None or bool(status_on(it, script)) == gives:
                return 0
            if gives and immunity in figure.profile.hooks:
                return 0
            lasting = LASTING if gives and figure.side == PARTY and context.table.boss else 1
            return (
                self._worth.card(script) * lasting * (1 if gives == (figure.side == PARTY) else -1)
            )

        return self._over(step.who, worth)


@lru_cache(maxsize=4096)
def _likely_left(amount: float, resistances: tuple[int | None, ...]) -> float:
    """A lucky roll gets something through, although the usual one doesn't."""
    lucky = 0 if None in resistances else amount / (4 + sum(filter(None, resistances)) ** 2)
    return max(damage_left(cast(int, amount), resistances), lucky)


def blow_worth(target: Figure, amount: float) -> float:
    """Damage, with more for finishing a figure off."""
    health = target.health or 1
    return health + 1.5 if amount >= health else amount + 1.5 * amount / health


def _healing(context: EffectContext, figure: Figure, amount: int) -> float:
    full = full_health(context.table, figure)
    missing = full - figure.health
    return (amount if amount < missing else missing) * 1.3 * missing / full


def _clearing(step: s.WorkExits) -> Appraisal:
    """A lockpick is kept for an exit that it would open."""
    pick = picking_exits(step.exits)

    def is_in_the_way(table: Table, way: PlacedExit) -> bool:
        if step.verb == "open":
            return way.is_closed
        return obstacle(table, table.room, way) in ("condition", "key")

    return lambda context: 2 * any(is_in_the_way(context.table, way) for *_, way in pick(context))


def _change(step: s.Change) -> Appraisal:
    if isinstance(step.quantity, f.Variable):
        worth = {"turn": -3, "darkness": 0}.get(step.quantity.name, 1)
        sign = 1 if step.way == "raise" else -1
        if step.quantity.name == "damage":
            return lambda context: (
                sign * (-1 if getattr(context.target, "side", None) == PARTY else 1)
            )
        return lambda context: sign * worth * (context.table.turn > 3 or worth > 0)
    # A card that offers to change its own counter is usually mending or charging itself.
    return lambda _: 0.1
