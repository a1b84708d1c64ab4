"""All three bots on the same games, and where the expert gains far more than usual.

A mission or a card that rewards looking ahead so richly may hold an exploit.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lu_lang.bots.choice import BOT_NAMES
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.table import Table
from lu_lang.english import quoted
from lu_lang.model.pack import Pack
from lu_lang.numerals import points
from lu_lang.playtest.batches import Effort, Interrupted, play_batches, playing
from lu_lang.playtest.observer import Notetaker, Observer
from lu_lang.playtest.scenes import SceneTrial
from lu_lang.playtest.statistics import (
    WON,
    Difference,
    Rate,
    Sample,
    mean_difference,
    paired_difference,
    rate,
    z_for,
)
from lu_lang.playtest.tally import Tally
from lu_lang.playtest.trials import Trial, seeds_of

GAMES = 50
"""For each mission and each bot, unless told."""
_FAR_MORE = 0.15
_MUCH_ANYWHERE = 0.3
"""A gain that is surely above this stands out, even with no other mission to hold it against."""
_ENOUGH = 20
"""The fewest games on each side of a comparison."""

CardName = tuple[str, str]
"""Its kind and its name."""


@dataclass(frozen=True)
class SkillRow:
    name: str
    """Of a mission or a scene."""
    novice: Rate
    sensible: Rate
    expert: Rate
    gain: Difference
    """The expert's win rate less the sensible bot's."""


@dataclass(frozen=True)
class Standout:
    kind: str
    name: str
    excess: Difference
    """The expert's gain here less its gain elsewhere, or else the whole gain."""
    finding: str


@dataclass(frozen=True)
class SkillStudy:
    games: int
    """For each row and each bot."""
    rows: list[SkillRow]
    standouts: list[Standout]
    """Their intervals allow for the number of missions and cards."""


class _Played(NamedTuple):
    row: SkillRow
    kind: str
    sensible: Tally
    expert: Tally
    seeds: range

    @property
    def gains(self) -> list[int]:
        pairs = zip(self.expert.outcomes, self.sensible.outcomes, strict=True)
        return [(expert == WON) - (sensible == WON) for expert, sensible in pairs]


def study_skill(pack: Pack, trials: Sequence[Trial | SceneTrial], effort: Effort) -> SkillStudy:
    """After Ctrl-C, `done` is the study of the rows that were finished."""
    played: list[_Played] = []
    try:
        with playing(len(BOT_NAMES) * len(trials) * effort.games):
            # Missions that shared their shuffles would share luck, and seem surer than they are.
            for seed, trial in enumerate(trials, effort.seed):
                played.append(_play(pack, trial, replace(effort, seed=seed)))
    except KeyboardInterrupt:
        raise Interrupted(_study(played, effort.games)) from None
    return _study(played, effort.games)


def _play(pack: Pack, trial: Trial | SceneTrial, effort: Effort) -> _Played:
    kind, name = ("mission", trial.mission) if isinstance(trial, Trial) else ("scene", trial.scene)
    noted = _NotedTrial(**vars(trial)) if isinstance(trial, Trial) else trial
    trials = [replace(noted, bot=bot) for bot in BOT_NAMES]
    _, sensible, expert = tallies = [
        tally for _, tally in play_batches(pack, trials, effort, True, True)
    ]
    rates = [rate(it.outcomes.count(WON), it.games) for it in tallies]
    gain = paired_difference(expert.outcomes, sensible.outcomes)
    row = SkillRow(name, rates[0], rates[1], rates[2], gain)
    return _Played(row, kind, sensible, expert, seeds_of(effort.seed, effort.games))


class _NotedTrial(Trial):
    def observer(self, setup: Setup, tally: Tally) -> Notetaker:
        return _CardsByGame(setup, tally)


class _CardsByGame(Observer):
    def finish(self, table: Table, seed: int) -> None:
        seen = [((it.card.keyword, it.card.name), seed) for it in self._seen]
        self._counts["cards by game"].update(seen)
        super().finish(table, seed)


def _study(played: Sequence[_Played], games: int) -> SkillStudy:
    standouts = [*_missions(played), *_cards(played)]
    return SkillStudy(games, [it.row for it in played], standouts)


def _missions(played: Sequence[_Played]) -> Iterator[Standout]:
    z = z_for(len(played))
    for one in played:
        others = [gain for it in played if it is not one for gain in it.gains]
        whole = paired_difference(one.expert.outcomes, one.sensible.outcomes, z)
        gains = (
            f"In {quoted(one.row.name)} the expert gains {points(whole.change).lstrip('+')} points"
        )
        if excess := _excess(one.gains, others, z):
            finding = f"{gains}, which is {excess.text} more than elsewhere."
        elif whole.low > _MUCH_ANYWHERE:
            excess, finding = whole, f"{gains}, far more than looking ahead usually brings."
        else:
            continue
        yield Standout(one.kind, one.row.name, excess, finding + _favourite(one))


def _favourite(played: _Played) -> str:
    """The card that the expert uses far more, which is where to look first."""
    expert, sensible = (it.counts["card uses"] for it in (played.expert, played.sensible))
    card = max(sorted(expert), key=lambda it: expert[it] - 2 * sensible[it], default=None)
    games = played.expert.games
    if card is None or expert[card] - 2 * sensible[card] < games / 2:
        return ""
    return (
        f" It uses {quoted(card[1])} {expert[card] / games:.1f} times a game, and the sensible bot"
        f" {sensible[card] / games:.1f}."
    )


def _cards(played: Sequence[_Played]) -> Iterator[Standout]:
    """A card counts where both bots saw it, since the one that lives longer sees more cards."""
    beyond_usual: list[float] = []
    games_with: dict[CardName, set[int]] = defaultdict(set)
    for one in played:
        gains, first = one.gains, len(beyond_usual)
        usual = sum(gains) / len(gains)
        beyond_usual += [gain - usual for gain in gains]
        for card, seed in one.expert.counts["cards by game"] & one.sensible.counts["cards by game"]:
            games_with[card].add(first + one.seeds.index(seed))
    z = z_for(len(games_with))
    for (kind, name), games in sorted(games_with.items()):
        without = [gain for at, gain in enumerate(beyond_usual) if at not in games]
        if excess := _excess([beyond_usual[at] for at in sorted(games)], without, z):
            finding = (
                f"In games with the {kind} {quoted(name)}, the expert gains {excess.text} points"
                " more than in those without."
            )
            yield Standout(kind, name, excess, finding)


def _excess(here: Sequence[float], elsewhere: Sequence[float], z: float) -> Difference | None:
    """Only where it is both large and clear."""
    if min(len(here), len(elsewhere)) < _ENOUGH:
        return None
    excess = mean_difference(_sample(here), _sample(elsewhere), z)
    return excess if excess.low > 0 and excess.change >= _FAR_MORE else None


def _sample(gains: Sequence[float]) -> Sample:
    """With the spread of two more games that differ, or a run of ties would pass for certainty."""
    size = len(gains)
    return Sample(size, sum(gains) / size, (2 + sum(gain * gain for gain in gains)) / size)
