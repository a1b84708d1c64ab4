"""A figure faces a challenge: the pool is picked and rolled, and the results follow."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.planned_steps import plan_step
from lu_lang.engine.effects.steps import compile_step, compile_steps
from lu_lang.engine.rules.abilities import fight_abilities, hook_of, use, uses_of
from lu_lang.engine.rules.flow import end_game
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.rules.triggers import run_hook
from lu_lang.engine.scenes.building import DiceSource, DiceSources, PoolBuilder
from lu_lang.engine.scenes.rounds import next_round, test_scene_ending
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.base_rulebook import BaseRulebook
from lu_lang.engine.state.chance import SymbolDie
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Run, Value
from lu_lang.engine.state.decisions import Plan, Prompt, prompt_among
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.scenes import Challenge, Result
from lu_lang.model.vocabulary import Track
from lu_lang.rules.dice_checks import Side, Verdict, pool_text, side_of
from lu_lang.rules.made_formulas import number

_ALWAYS = number(1)


class PoolQuestion(NamedTuple):
    """The `phrase` of a decision of the kind `check`. With no figure, it asks who steps up."""

    builder: PoolBuilder
    sources: Sequence[DiceSource] = ()
    """What is in the pool so far."""
    rolls: Sequence[Sequence[DiceSource]] = ()
    """What each of the first options would roll."""


@plan_step.register
def _face(step: s.FaceChallenge, formulas: Formulas) -> Plan:
    return _Call(step, formulas).start


Attempts = tuple[EffectContext, int]
"""What the step's words mean, and how many rounds are left before a stalemate."""


class _Call:
    """A step that calls for a challenge, round after round if it has an `until`."""

    def __init__(self, step: s.FaceChallenge, formulas: Formulas) -> None:
        self._step, self._book = step, formulas.book
        self._figures = formulas.selectors.figures(step.who, None)
        self._is_done = formulas.value(step.until) if step.until else None
        self._is_choice = getattr(step.who, "quantifier", None) == "one"

    @cached_property
    def _challenge(self) -> CompiledChallenge:
        """Built on first use, as its results may call for the same challenge again."""
        book = self._book
        return CompiledChallenge(book, book.pack.named(Challenge)[self._step.challenge])

    def start(self, context: EffectContext) -> Prompt | None:
        return self._round(context.table, (context, rules(context.table).stalemate_rounds))

    def _round(self, table: Table, attempts: Attempts) -> Prompt | None:
        context, left = attempts
        if not left:
            end_game(table, "stalemate", "challenge too long")
        facing = tuple([figure for figure in self._figures(context) if not figure.down])
        if not facing:
            return None
        next_round(table)
        if not self._is_choice or len(facing) == 1:
            return self._in_turn(table, attempts, facing)
        options = [self._challenge.stepping_up(table, figure) for figure in facing]
        question = PoolQuestion(self._challenge)
        return prompt_among("check", table, options, self._step_up, attempts, phrase=question)

    def _step_up(self, table: Table, attempts: Attempts, action: Action) -> Prompt | None:
        assert isinstance(action.target, Figure)
        return self._in_turn(table, attempts, (action.target,))

    def _in_turn(
        self, table: Table, attempts: Attempts, facing: tuple[Figure, ...]
    ) -> Prompt | None:
        table.then(self._go_on, attempts, facing[1:])
        return self._challenge.face(table, facing[0])

    def _go_on(self, table: Table, attempts: Attempts, facing: tuple[Figure, ...]) -> Prompt | None:
        context, left = attempts
        test_scene_ending(table)
        if self._is_done and self._is_done(context):
            return None
        if facing:
            return self._in_turn(table, attempts, facing)
        return self._round(table, (context, left - 1)) if self._is_done else None


Picking = tuple[Figure, tuple[str, ...], tuple[tuple[Piece, int], ...]]
"""Who faces the challenge, the labels of the dice added so far, and the actions used."""
Offer = tuple[Picking, DiceSources, dict[str, list[DiceSource]], dict[str, DiceSource]]
"""With the figure's own dice, and what each option would roll or add, by its words."""


class CompiledChallenge(PoolBuilder):
    def __init__(self, book: BaseRulebook, challenge: Challenge) -> None:
        super().__init__(book, challenge)
        self._texts = lru_cache(maxsize=1024)(lambda it: pool_text(self.check, self.pool(it)))
        self._changes: dict[tuple[int, int], Run] = {}

    def stepping_up(self, table: Table, figure: Figure) -> Action:
        pool = self._text(self.best(table, figure))
        return Action("option", None, figure, text=f"{figure.name}: {pool}")

    def face(self, table: Table, figure: Figure) -> Prompt | None:
        if figure.down:
            return None
        table.watcher.challenged(figure, self.challenge, self.challenge.flavour)
        return self._offer_dice(table, (figure, (), ()))

    def _offer_dice(
        self, table: Table, picking: Picking, own: DiceSources | None = None
    ) -> Prompt | None:
        figure, picked, used = picking
        if figure.down:
            return None
        own = own or self.own_sources(figure)
        forced, fitting, claimable = self.sources(table, figure, own)
        so_far = [it for it in (*fitting, *claimable) if it.label in picked] + forced
        offers = [it for it in fitting if it.label not in picked]
        claims = [it for it in claimable if it.label not in picked]
        with_all = [it for it in fitting if it in offers or it in so_far]
        with_all += [it for it in so_far if it not in with_all]
        rolls = {f"Add all that fit, and roll {self._text(with_all)}": with_all} if offers else {}
        rolls[f"Roll {self._text(so_far)}"] = so_far
        adds = {f"Add {it}": it for it in offers}
        adds |= {f"Claim {it}, if the table agrees": it for it in claims}
        options = [Action("option", number=at, text=it) for at, it in enumerate(rolls | adds)]
        if table.setup.scene:
            actions = uses_of(table, fight_abilities(table, figure))
            options += [it for it in actions if (it.card, it.number) not in used]
        offer = (picking, own, rolls, adds)
        if len(options) == 1 or not figure.is_hero:
            return self._take(table, offer, options[0])
        question = PoolQuestion(self, so_far, list(rolls.values()))
        return prompt_among("check", table, options, self._take, offer, figure, None, question)

    def _take(self, table: Table, offer: Offer, action: Action) -> Prompt | None:
        (figure, picked, used), own, rolls, adds = offer
        if action.card:
            used += ((action.card, action.number),)
            use(table, figure, action.card, hook_of(action), action.target)
            return self._offer_dice(table, (figure, picked, used))
        if action.text in adds:
            picked += (adds[action.text].label,)
            return self._offer_dice(table, (figure, picked, used), own)
        self._check(table, figure, rolls[action.text])
        return None

    def _check(self, table: Table, figure: Figure, sources: Sequence[DiceSource]) -> None:
        dice = self.pool(sources)
        table.watcher.pooled(self._text(sources), [str(source) for source in sources])
        if table.setup.scene:
            figure.activations += 1
        rolled = {pool: self._roll(table, pool, count) for pool, count in dice.items()}
        left = self.rules.cancel(rolled)
        verdict = self.rules.verdict(self.rules.read(left), table.tracks)
        table.watcher.checked(
            list(dice), list(rolled.values()), list(left.values()), verdict.outcome
        )
        run = Hook("result", None, run=lambda context: self._settle(context, verdict))
        run_hook(run, EffectContext(table, self.piece_for(figure), None, NO_EVENT))

    def _text(self, sources: Sequence[DiceSource]) -> str:
        return self._texts(tuple(sources))

    def _roll(self, table: Table, pool: str, count: int) -> list[Side]:
        die: SymbolDie | None = self.book.dice.get(pool)
        if die:
            rolled = map(side_of, table.chance.faces([die] * count))
            return sorted(rolled, key=lambda it: (-it, ()) if isinstance(it, int) else (0, it))
        sides = len(self.rules.sides[pool])
        return sorted((table.chance.number(sides) for _ in range(count)), reverse=True)

    def _settle(self, context: EffectContext, verdict: Verdict) -> None:
        """Results can speak of the counters, and a track escalates only once they are over."""
        self._count(context, verdict, of_tracks=False)
        for result, holds, run in self._results:
            if verdict.outcome in result.outcomes and holds(context):
                run(context)
        self._count(context, verdict, of_tracks=True)

    def _count(self, context: EffectContext, verdict: Verdict, of_tracks: bool) -> None:
        assert context.me
        for at, (tally, amount) in enumerate(zip(self.check.counts, verdict.counts, strict=True)):
            name = tally.quantity
            is_track = name in self.book.pack.named(Track)
            now = context.table.tracks[name] if is_track else context.me.counters.get(name, 0)
            if is_track == of_tracks and amount != (now if tally.way == "set" else 0):
                if (at, amount) not in self._changes:
                    step = _change(tally.way, name, is_track, amount)
                    self._changes[at, amount] = compile_step(step, self.formulas)
                self._changes[at, amount](context)

    @cached_property
    def _results(self) -> list[tuple[Result, Value, Run]]:
        formulas = self.formulas
        return [
            (it, formulas.value(it.condition or _ALWAYS), compile_steps(it.steps, formulas))
            for it in self.challenge.results
        ]


def _change(way: str, name: str, is_track: bool, amount: int) -> s.Change:
    quantity = (
        construct(f.TrackValue, {"track": name})
        if is_track
        else construct(
            f.CounterOf, {"counter": name, "holder": construct(f.Pronoun, {"word": "self"})}
        )
    )
    return construct(s.Change, {"way": way, "quantity": quantity, "amount": number(amount)})
