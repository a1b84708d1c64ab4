"""Has the engine play something once for every way that it can go, and gives the tree of them."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from lu_lang.analysis.exploration.cutting.open_steps import CannotFollow
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.stepping.directors import Director, Likeness
from lu_lang.analysis.exploration.stepping.forks import Cue, Decider, Effort, Fork, Unfollowed, fork
from lu_lang.diagnostics import ContentError
from lu_lang.english import quoted
from lu_lang.model.base import Declared

L = TypeVar("L", bound=Hashable)

_STEPS_A_PLAY = 20
_STEPS_A_QUESTION = 4
_MOST_PLAYS = 3_000
_MOST_PLAYS_ONCE_TOO_MANY = 100
"""What has had too many outcomes once is likely to have them in each room."""
_MOST_QUESTIONS = 150


class _Asked(NamedTuple):
    decider: Decider
    question: Hashable
    answers: Sequence[Hashable]
    weights: Sequence[int | Fraction]
    after: tuple[Hashable, ...]


class _Repeats(Exception):
    """Other answers have led to the same table already."""


class _TooManyWays(Exception):
    pass


class Replayer(Director):
    def __init__(self, small: SmallPack, likeness: Likeness) -> None:
        super().__init__(small, likeness)
        self.news: list[Hashable] = []
        """What has happened in this play."""
        self.all_unknown = False
        """In a fight, not even the dice are known to be rolled."""
        self._given: tuple[int, ...] = ()
        self._asked: list[_Asked] = []
        self._reached: dict[Hashable, tuple[int, ...]] = {}
        self._plays = self._loops = 0
        self._most_plays = _MOST_PLAYS

    def every_way(
        self, play: Callable[[], L], effort: Effort
    ) -> L | Unfollowed | Fork[L | Unfollowed]:
        """`play` must start afresh each time. Raises `OutOfEffort`."""
        self._reached, self._plays = {}, 0
        try:
            return self._beyond((), play, effort) or Unfollowed("a fight that never ends")
        except _TooManyWays:
            self._most_plays = _MOST_PLAYS_ONCE_TOO_MANY
            return Unfollowed("an effect with too many outcomes")

    def _beyond(
        self, given: tuple[int, ...], play: Callable[[], L], effort: Effort
    ) -> L | Unfollowed | Fork[L | Unfollowed] | None:
        effort.spend(_STEPS_A_PLAY)
        self._plays += 1
        if self._plays > self._most_plays:
            raise _TooManyWays
        self._given, self._asked, self.news = given, [], []
        self._loops, self.all_unknown = 0, False
        tree: L | Unfollowed | Fork[L | Unfollowed] | None
        try:
            tree = play()
        except _Repeats:
            tree = None
        except CannotFollow as stop:
            tree = Unfollowed(f"what {_named(stop.card)} does in a fight or to a deck")
        except ContentError as refusal:
            tree = Unfollowed(f"a game that can't go on ({refusal.message})")
        asked = self._asked
        effort.spend(_STEPS_A_QUESTION * len(asked))
        for depth in reversed(range(len(given), len(asked))):
            decider, question, answers, weights, after = asked[depth]
            weights = weights or [1] * len(answers)
            path, whole = given + (0,) * (depth - len(given)), sum(weights)
            trees = [
                tree,
                *(self._beyond((*path, at), play, effort) for at in range(1, len(answers))),
            ]
            branches = [
                (Fraction(weight) / whole, (Cue(question, answer),), branch)
                for answer, weight, branch in zip(answers, weights, trees, strict=True)
                if branch is not None
            ]
            tree = fork(decider, branches, after) if branches else None
        return tree

    def answer(
        self,
        decider: Decider,
        question: Hashable,
        answers: Sequence[Hashable],
        weights: Sequence[int | Fraction] = (),
    ) -> int:
        depth = len(self._asked)
        if depth >= _MOST_QUESTIONS:
            raise _TooManyWays
        if self.all_unknown and decider is not Decider.DECK:
            decider = Decider.UNKNOWN
        self._asked.append(_Asked(decider, question, answers, weights, tuple(self.news)))
        return self._given[depth] if depth < len(self._given) else 0

    def either_way(self) -> bool:
        return bool(self.answer(Decider.UNKNOWN, "either way", (False, True)))

    def start_loop(self) -> Hashable:
        """For a part that can go round and round. Each time round must call `must_be_new`."""
        self._loops += 1
        return self._loops, self._so_far()

    def must_be_new(self, loop: Hashable, state: Hashable, rounds: int) -> None:
        here = (*self._so_far(), rounds)
        if self._reached.setdefault((loop, state, tuple(self.news)), here) != here:
            raise _Repeats

    def _so_far(self) -> tuple[int, ...]:
        depth = len(self._asked)
        return self._given[:depth] + (0,) * (depth - len(self._given))


def _named(card: Declared) -> str:
    return quoted(card.name) if card.quoted else f"`{card.name}`"
