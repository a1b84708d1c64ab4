"""The odds that moved: both versions answer the same questions, and what differs is kept."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.comparison import questions as q
from lu_lang.comparison.bearing import grounds_of_quests
from lu_lang.comparison.results import CardChange, OddsChange, Quantity
from lu_lang.comparison.version import Version
from lu_lang.diagnostics import LuError
from lu_lang.english import listed
from lu_lang.model.base import Declared
from lu_lang.model.definitions import Ability
from lu_lang.model.items import Quest
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.pack import Pack
from lu_lang.model.values import Card

_MOST_MISSIONS = 3
_LEAST_GAP = 0.005
_OF_DRAWS = {"darkness", "copies", "set aside"}


def of_cards(
    old: Pack, new: Pack, missions: Sequence[str], changes: Sequence[CardChange]
) -> list[q.Question]:
    """The questions that are quick to answer."""
    return [
        *q.about_dice(old, new),
        *q.about_challenges(old, new),
        *q.about_attacks(old, new, _edited(new, changes) + _users(new, changes)),
        *q.about_draws(new, missions, _edited(new, changes, _OF_DRAWS)),
        *q.about_draws(new, missions, _edited(new, changes, how="added")),
        *q.about_draws(old, missions, _edited(old, changes, how="removed")),
    ]


def of_missions(
    old: Pack, new: Pack, missions: Sequence[str], left_out: list[str]
) -> Iterator[q.Question]:
    yield from q.about_bosses(new, missions)
    moved = _with_new_grounds(old, new, missions)
    if len(moved) > _MOST_MISSIONS:
        left_out.append(
            f"Quests' chances were compared in {_MOST_MISSIONS} missions of {len(moved):,}."
            " `lu diff --mission` picks others."
        )
    for name, quests in list(moved.items())[:_MOST_MISSIONS]:
        yield from q.about_quests(quests, name)


class Odds:
    """Puts questions to both versions."""

    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self._unknown: dict[str, None] = {}

    def moved(self, question: q.Question) -> list[OddsChange]:
        try:
            return _moved(question, self._old, self._new)
        except (TooManyOutcomes, LuError):
            self._unknown[q.label(question.card)] = None
            return []

    def left_out(self) -> Iterator[str]:
        if self._unknown:
            yield f"The odds of {listed(self._unknown, most=4)} can't be worked out in both."


def _moved(question: q.Question, old: Version, new: Version) -> list[OddsChange]:
    before, after = question.ask(old), question.ask(new)
    moved = [
        OddsChange(q.label(question.card), measure, was, now)
        for measure, now in after.items()
        if (was := before.get(measure)) and _differ(was, now)
    ]
    if moved and question.largest_only:
        return [max(moved, key=lambda it: abs(it.new.low - it.old.low))]
    alike = len(moved) == len(after) and len({(it.old, it.new) for it in moved}) == 1
    if alike and question.in_general:
        return [replace(moved[0], measure=question.in_general)]
    return moved


def _differ(one: Quantity, other: Quantity) -> bool:
    """A bracket comes from samples, so a hair's breadth between two shows nothing."""
    exact = one.low == one.high and other.low == other.high
    return max(one.low - other.high, other.low - one.high) > (0 if exact else _LEAST_GAP)


def _edited(
    pack: Pack,
    changes: Sequence[CardChange],
    fields: Collection[str] | None = None,
    how: str = "changed",
) -> list[Declared]:
    return [
        pack.named(CARD_KINDS[change.kind])[change.name]
        for change in changes
        if change.change == how and change.kind in CARD_KINDS
        if fields is None or any(it.field in fields for it in change.fields)
    ]


def _users(pack: Pack, changes: Sequence[CardChange]) -> list[Declared]:
    """The cards that may have changed with an ability, though nothing on them was edited."""
    if not any(change.kind == Ability.keyword for change in changes):
        return []
    edited = {(change.kind, change.name) for change in changes}
    return [it for it in pack.every(Card) if it.abilities and (it.keyword, it.name) not in edited]


def _with_new_grounds(old: Pack, new: Pack, missions: Sequence[str]) -> dict[str, list[Quest]]:
    """By mission, the quests whose chances can have moved. Those with the most come first."""
    moved = {}
    for name in missions:
        before, after = (grounds_of_quests(pack, pack.mission(name)) for pack in (old, new))
        if quests := [it for it in q.shared(Quest, old, new) if before[it.name] != after[it.name]]:
            moved[name] = quests
    return dict(sorted(moved.items(), key=lambda it: -len(it[1])))
