"""Win rates on paired seeds, with the chance of the dice told apart from the edit's effect."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from statistics import pstdev

from lu_lang.comparison.results import WinRateChange
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import prepare_scene
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.model.scenes import Scene
from lu_lang.playtest.batches import Effort, play_batches, playing, workers_for
from lu_lang.playtest.looks import z_at
from lu_lang.playtest.scenes import scene_outcomes
from lu_lang.playtest.statistics import (
    WON,
    Difference,
    paired_difference,
    rate,
    unless_chance,
)
from lu_lang.playtest.summary import score_of
from lu_lang.playtest.trials import Trial, suggested_party

_TOO_SMALL = 0.03
"""A change that is surely smaller than this isn't worth more games."""


class Versions:
    """Plays two packs on the same seeds, and stops each mission once its question is settled."""

    def __init__(self, old: Pack, new: Pack, names: Sequence[str], bot: BotName) -> None:
        self._packs, self._names, self._bot = {"old": old, "new": new}, names, bot
        self._outcomes = {side: dict.fromkeys(names, "") for side in self._packs}
        self._looks = [0]
        self.playing = "old"

    def play(self, effort: Effort, looks: list[int]) -> Iterator[None]:
        """Pauses after each look."""
        self._looks, names = looks, self._names
        trials = [Trial(name, (), bot=self._bot) for name in names]
        with playing(2 * looks[-1] * len(names)), workers_for(trials, effort):
            for done, games in pairwise([0, *looks]):
                more = replace(effort, games=games - done, skip=done)
                for side, pack in self._packs.items():
                    self.playing = side
                    for name, outcomes in outcomes_of(pack, names, more, self._bot):
                        self._outcomes[side][name] += outcomes
                yield
                unsettled = {it.mission for it in self.changes() if not _is_settled(it.difference)}
                names = [name for name in names if not unsettled.isdisjoint((name, None))]
                if not names:
                    return

    def changes(self) -> list[WinRateChange]:
        old, new = self._outcomes.values()
        played = {name: outcomes for name, outcomes in new.items() if outcomes}
        return win_rate_changes(old, played, self._packs["new"].named(Scene), self._looks)


def _is_settled(change: Difference) -> bool:
    """It is clear and its size is roughly known, or it is too small to matter."""
    is_known = change.clear and change.high - change.low <= abs(change.change)
    return is_known or -_TOO_SMALL < change.low <= change.high < _TOO_SMALL


def outcomes_of(
    pack: Pack, names: Sequence[str], effort: Effort, bot: BotName
) -> Iterator[tuple[str, str]]:
    """A letter for each game of each mission and scene. A batch that is cut short gives none."""
    missions = pack.named(Mission)
    trials = [
        Trial(name, suggested_party(pack, missions[name]), bot=bot)
        for name in names
        if name in missions
    ]
    for trial, tally in play_batches(pack, trials, effort, False, True) if trials else ():
        if tally.games == effort.games:
            yield trial.mission, score_of(trial, effort.seed, tally).outcomes or ""
    for name in names:
        if name not in missions:
            yield name, scene_outcomes(prepare_scene(Rulebook(pack), name), effort, bot)


def win_rate_changes(
    old: Mapping[str, str],
    new: Mapping[str, str],
    scenes: Container[str] = (),
    looks: Sequence[int] = (),
) -> list[WinRateChange]:
    """From each mission's outcomes: a row for each, and one for several together.

    The intervals are wide enough to hold all at once, so that ten missions don't give ten
    chances of a false alarm, nor do several `looks`.
    """
    groups: dict[str | None, list[str]] = {name: [name] for name in new}
    groups |= {None: list(new)} if len(new) > 1 else {}
    rows = []
    for mission, names in groups.items():
        games = min(len(new[it]) for it in names)
        olds, news = ([side[it][:games] for it in names] for side in (old, new))
        rows.append(_row(mission, olds, news, z_at(games, looks or [games], len(groups))))
    return [replace(it, kind="scene") if it.mission and it.mission in scenes else it for it in rows]


def _row(mission: str | None, olds: Sequence[str], news: Sequence[str], z: float) -> WinRateChange:
    """Missions share their seeds, and so some of their luck: each seed is one piece of evidence."""
    old, new = "".join(olds), "".join(news)
    seeds = zip(zip(*olds, strict=True), zip(*news, strict=True), strict=True)
    gains = [now.count(WON) - was.count(WON) for was, now in seeds]
    plain = paired_difference(new, old, z)
    margin = z * pstdev(gains) * sqrt(len(gains)) / len(new)
    low, high = min(plain.low, plain.change - margin), max(plain.high, plain.change + margin)
    widened = Difference(plain.change, max(-1, low), min(1, high), low > 0 or high < 0)
    flipped = sum((one == WON) != (other == WON) for one, other in zip(old, new, strict=True))
    rates = rate(old.count(WON), len(old)), rate(new.count(WON), len(new))
    return WinRateChange(mission, *rates, flipped, unless_chance(widened, gains, z))
