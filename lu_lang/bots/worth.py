"""What a card is worth in a mission, wherever it is: roughly, in points of damage a round."""

from functools import cache

from lu_lang.analysis.dice.distributions import TooManyOutcomes, distribution
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.hooks import Hook, Script
from lu_lang.engine.state.pools import RollPart
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Status
from lu_lang.rules.damage import packet_of, resists
from lu_lang.rules.formulas import NeedsGame, Place

FIXED_WORTH: dict[type[s.Operation], float] = {
    s.Summon: 4,
    s.GainCard: 3,
    s.Reveal: 0.2,
    s.Discard: -0.1,
    s.ShoveFigure: 0.2,
    s.Reroll: 0.5,
    s.ReplaceDice: 0.4,
    s.AddDamage: 1,
    s.DropDice: -0.5,
    s.Recruit: 4,
    s.AdvanceQuest: 3,
    s.AddExit: 1,
    **dict.fromkeys((s.WorkExits, s.WorkWayBack, s.ChangeExits, s.CallBoss, s.ChooseBoss), 0),
    **dict.fromkeys((s.SendTo, s.SendBack, s.SendOn), 0),
    s.PickRerolls: 0.7,
    s.OrderAttack: 2,
    s.EndFight: 2,
    s.Forfeit: -3,
    # Whether these help depends on more than a bot can see at a glance.
    **dict.fromkeys((s.Nothing, s.MoveFigure, s.SwapPlaces, s.ActivateAgain, s.HandOver), 0),
    **dict.fromkeys((s.SetRule, s.NudgeBossRoll, s.RerollBoss, s.FaceChallenge, s.EndQuest), 0),
    **dict.fromkeys((s.Mill, s.ShuffleDeck, s.InsertCard, s.RemoveCard, s.Reorder), 0),
    **dict.fromkeys((s.TurnDice, s.Explode, s.SetDice, s.RollTwice, s.Retype), 0),
    **dict.fromkeys((s.RememberFigure, s.RememberBlow, s.Forget, s.RollTwiceForBoss), 0),
}
"""Of taking a step once, for each that `Appraiser` has no case for. There is no default."""
SOME_USE = 0.7
"""Of a trigger, or of a standing step that may be meant well."""
STANDING_WORTH: dict[type[s.Operation], float] = {
    **{kind: FIXED_WORTH[kind] for kind in (s.Reroll, s.ReplaceDice, s.AddDamage, s.DropDice)},
    **dict.fromkeys((s.AddToRoll, s.Pierce, s.Hunt, s.Initiative, s.Widen), SOME_USE),
    **dict.fromkeys((s.SetRule, s.NudgeBossRoll, s.RerollBoss, s.RollTwiceForBoss), SOME_USE),
    **dict.fromkeys((s.SetDice, s.RollTwice, s.Retype), SOME_USE),
    s.Cannot: -2,
}
"""The same for a step that holds all the time, and `Worth`."""
USUAL_AMOUNT = 3.0
"""Stands for an amount that only a game in progress can tell."""
_BOUNDLESS = 1000.0


class Worth:
    """Nothing here depends on a game, so what is remembered can't change a later one."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._book = setup, setup.book
        boss = setup.boss
        self._boss_labels = frozenset((*boss.tags, *boss.traits) if boss else ())
        self._boss_blow = boss and packet_of(
            boss.deals, "attacks", self._boss_labels, setup.mission
        )
        self.card = cache(self._card)
        self.hook = cache(self._hook)
        self.strength = cache(self._strength)
        self.healing = cache(self._healing)
        self.ceiling = cache(self._ceiling)

    def mean(self, formula: f.Formula, darkness: int = 10, turn: int = 10) -> float:
        if isinstance(formula, f.Number):
            return formula.value
        setup = self._setup
        place = Place(darkness, turn, frozenset(), setup.boss_traits, darkness, len(setup.party))
        try:
            chances = distribution(formula, self._book.pack, place)
        except (NeedsGame, TooManyOutcomes):
            return USUAL_AMOUNT
        return float(sum(value * chance for value, chance in chances.items()))

    def _card(self, script: Script) -> float:
        worth = sum(map(self.hook, (*script.hooks, *script.wide, *script.of_table)))
        if script.kind != "status":
            return worth
        # A status that hurts its bearer has hooks like any other card's.
        ills = sum(_is_an_ill(hook) for hook in script.hooks)
        return -ills if ills else worth + bool(script.attack)

    def _strength(self, part: RollPart) -> float:
        """The mean of an attack's own dice, or of those that a card adds."""
        if part.fixed is None:
            return 2
        return self._book.pools[self._book.no_dice, part.fixed].mean + bool(part.fixed.rest)

    def _hook(self, hook: Hook) -> float:
        step, share = hook.phrase, 0.6 if hook.condition else 1
        if isinstance(step, s.Resist):
            breadth = min(1, 0.2 * len(step.damage_types)) or 1
            narrow = 0.4 if step.origin and step.origin.tags else 1
            saves_from_boss = self._boss_blow and resists(step, self._boss_blow)
            return share * (hook.constant or 2) * (breadth * narrow + bool(saves_from_boss)) / 2
        if isinstance(step, s.AddToRoll) and hook.part:
            return share * max(0.5, self.strength(hook.part))
        if isinstance(step, s.RollTwice) and step.keep == "lower":
            return -share * SOME_USE
        if isinstance(step, s.Change):
            return -0.5 if (step.way == "lower") != (hook.key == "reload") else 0.5
        if hook.key == "instead of activate":
            return -USUAL_AMOUNT
        if hook.number:
            amounts = (it.amount for it in phrases(step) if isinstance(it, s.Deal | s.Heal))
            return 0.2 * max(map(self.mean, amounts), default=1) + 0.3 * _gives_status(hook)
        return share * (STANDING_WORTH[type(step)] if isinstance(step, s.Operation) else SOME_USE)

    def _healing(self, hook: Hook) -> float:
        heals = [step for step in hook.phrase.steps if isinstance(step, s.Heal)]
        return sum(self.mean(step.amount) for step in heals)

    def _ceiling(self, hook: Hook) -> float:
        """The most that an action is likely to be worth, so that a bot needn't weigh them all."""
        if hook.targets and not hook.picks_target:
            return _BOUNDLESS
        most = 0.0
        for step in phrases(hook.phrase.steps):
            if isinstance(step, s.Deal | s.Heal):
                several = getattr(step.who, "quantifier", None) == "all"
                most += (self.mean(step.amount) + 1) * (2 if several else 1)
            elif isinstance(step, s.GiveStatus):
                status = self._book.script(self._book.pack.named(Status)[step.status])
                most += abs(self.card(status))
            elif isinstance(step, s.RemoveStatus):
                most += USUAL_AMOUNT
            elif isinstance(step, s.Branch | s.Optional | s.Choice | s.Spend):
                continue
            elif isinstance(step, s.Nothing | s.Discard | s.Reveal | s.ShoveFigure):
                most += FIXED_WORTH[type(step)]
            elif isinstance(step, s.Operation):
                return _BOUNDLESS
        return most


def _is_an_ill(hook: Hook) -> bool:
    steps = getattr(hook.phrase, "steps", ())
    return any(
        isinstance(step, s.Deal) and getattr(step.who, "word", None) == "self" for step in steps
    ) or (hook.scope == "guard" and any(isinstance(step, s.AddToRoll) for step in steps))


def _gives_status(hook: Hook) -> bool:
    return any(isinstance(step, s.GiveStatus) for step in phrases(hook.phrase))


def only_heals(hook: Hook) -> bool:
    return all(isinstance(step, s.Heal) for step in hook.phrase.steps)
