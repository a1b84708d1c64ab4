"""What a judge is given, and what it gives back."""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING, NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.goals import Goal
from lu_lang.english import counted, listed, quoted
from lu_lang.model import formulas as f
from lu_lang.model.base import construct
from lu_lang.model.claims import Claim, Depth
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.made_formulas import both, compared

if TYPE_CHECKING:
    from lu_lang.analysis.attacks.strike import Striker
    from lu_lang.playtest.evidence import Evidence

Ask = Callable[[Mission, Goal], Answer]


class Judgement(NamedTuple):
    holds: bool | None
    """None if it is undecided."""
    truth: str
    """What is really so, in a sentence or two."""

    def but_for(self, cards: Sequence[str], when: str = "in play") -> "Judgement":
        """Undecided, if it was worked out without the effects of some cards."""
        if not cards or self.holds is None:
            return self
        names = listed(map(quoted, cards), most=4)
        return Judgement(
            None, f"{self.truth[:-1]}, but that leaves out what {names} can do {when}."
        )

    @property
    def word(self) -> str:
        return {True: "holds", False: "fails", None: "undecided"}[self.holds]

    @property
    def standing(self) -> int:
        """The worst judgement has the lowest."""
        return (False, None, True).index(self.holds)


class Analyses:
    """Those of a pack that claims are judged by, each begun only when it is needed."""

    def __init__(self, pack: Pack, thorough: bool = False, like: Explorer | None = None) -> None:
        """`like` has already explored the pack."""
        self.pack, self.thorough, self._like = pack, thorough, like

    @cached_property
    def explorer(self) -> Explorer:
        effort = limits.SEARCH_MOVES if self.thorough else limits.SEARCH_MOVES_IN_CHECK
        return Explorer(self.pack, effort=effort, like=self._like)

    @cached_property
    def glancer(self) -> Explorer:
        """It has the bounds and the cheap games, and searches only a little."""
        return Explorer(self.pack, effort=limits.SEARCH_MOVES_ONCE_UNKNOWN, like=self.explorer)

    def one_budget(self) -> Ask:
        """For one sentence. Once a search has run out in a check, other missions get a glance."""
        explorer = self.explorer

        def ask(mission: Mission, goal: Goal) -> Answer:
            nonlocal explorer
            answer = explorer.answer(mission, goal)
            if answer.verdict == "unknown" and not self.thorough:
                explorer = self.glancer
            return answer

        return ask

    @cached_property
    def striker(self) -> "Striker":
        from lu_lang.analysis.attacks.strike import Striker

        return Striker(self.pack, self._like.book if self._like else None)

    @cached_property
    def evidence(self) -> "Evidence":
        from lu_lang.playtest.evidence import Evidence

        return Evidence(self.pack)

    def missions(self, claim: Claim) -> Sequence[Mission]:
        named = self.pack.named(Mission)
        return [named[name] for name in claim.mission] or self.known_to(claim, self.pack.missions)

    def known_to(self, claim: Claim, missions: Sequence[Mission]) -> Sequence[Mission]:
        """A base pack's claim says nothing of the missions that an expansion adds."""
        layers = self.pack.first_layers
        own = layers.get((claim.keyword, claim.name), 0)
        return [it for it in missions if layers.get((it.keyword, it.name), 0) <= own] or missions

    def in_each(
        self, missions: Sequence[Mission], judge: Callable[[Mission], Judgement]
    ) -> Judgement:
        """The worst of the judgements."""
        if not missions:
            return Judgement(None, "No mission has what it speaks of.")
        judgements = [(mission, judge(mission)) for mission in missions]
        mission, judgement = min(judgements, key=lambda it: it[1].standing)
        if len(self.pack.missions) < 2 or not mission.name:
            return judgement
        truth = f"In {quoted(mission.name)}, {judgement.truth[0].lower()}{judgement.truth[1:]}"
        if others := sum(other.holds is judgement.holds for _, other in judgements) - 1:
            verb = "is undecided" if judgement.holds is None else judgement.word
            truth += f" It {verb} in {counted(others, 'other mission')} too."
        return Judgement(judgement.holds, truth)


def narrowed(tests: Sequence[f.Formula], depth: Depth | None, last_turn: int | None) -> f.Formula:
    """All the tests together, at that depth and no later than that turn."""
    darkness = depth.numbers() if depth else range(limits.DARKNESS + 1)
    ends = [
        _compared("darkness", "at least", darkness[0]),
        _compared("darkness", "at most", darkness[-1]),
    ]
    in_time = [] if last_turn is None else [_compared("turn", "at most", last_turn)]
    return reduce(both, [*ends, *tests, *in_time])


def _compared(variable: str, operator: str, value: int) -> f.Formula:
    return compared(construct(f.Variable, {"name": variable}), operator, value)
