"""Win rates on paired seeds, with the chance of the dice told apart from the edit's effect."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import stdev

from lu_lang.comparison.results import WinRateChange
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import prepare_scene
from lu_lang.engine.setup import NOBODY
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.playtest.batches import Effort, play_batches
from lu_lang.playtest.sensible_bot import SensibleBot
from lu_lang.playtest.statistics import WON, Difference, paired_difference, rate, z_for
from lu_lang.playtest.summary import score_of
from lu_lang.playtest.tally import LETTERS
from lu_lang.playtest.trials import Trial, party_of, seeds_of


def outcomes_of(pack: Pack, names: Sequence[str], effort: Effort) -> Iterator[tuple[str, str]]:
    """A letter for each game of each mission and scene. A batch that is cut short gives none."""
    missions = pack.named(Mission)
    trials = [Trial(name, party_of(pack, missions[name])) for name in names if name in missions]
    for trial, tally in play_batches(pack, trials, effort, False, True) if trials else ():
        if tally.games == effort.games:
            yield trial.mission, score_of(trial, effort.seed, tally).outcomes or ""
    scenes = [name for name in names if name not in missions]
    for done, name in enumerate(scenes, len(trials) + 1):
        bot = SensibleBot(prepare_scene(Rulebook(pack), name))
        endings = (bot.play(seed, NOBODY).outcome for seed in seeds_of(effort.seed, effort.games))
        yield name, "".join(LETTERS[ending.result] for ending in endings if ending)
        if effort.progress:
            effort.progress(done * effort.games, len(names) * effort.games)


def win_rate_changes(old: Mapping[str, str], new: Mapping[str, str]) -> list[WinRateChange]:
    """From each mission's outcomes: a row for each, and one for several together.

    The intervals are wide enough to hold all at once, so that ten missions don't give ten
    chances of a false alarm.
    """
    pairs = [(name, old[name], new[name]) for name in new]
    several = len(pairs) > 1
    z = z_for(len(pairs) + several)
    rows = [_row(name, was, now, paired_difference(now, was, z)) for name, was, now in pairs]
    if several:
        _, olds, news = zip(*pairs, strict=True)
        rows.append(_row(None, "".join(olds), "".join(news), _together(olds, news, z)))
    return rows


def _row(mission: str | None, old: str, new: str, difference: Difference) -> WinRateChange:
    flipped = sum((one == WON) != (other == WON) for one, other in zip(old, new, strict=True))
    rates = rate(old.count(WON), len(old)), rate(new.count(WON), len(new))
    return WinRateChange(mission, *rates, flipped, difference)


def _together(olds: Sequence[str], news: Sequence[str], z: float) -> Difference:
    """Missions share their seeds, and so some of their luck. Each seed is one piece of evidence."""
    plain = paired_difference("".join(news), "".join(olds), z)
    gains = [
        (now.count(WON) - was.count(WON)) / len(olds)
        for was, now in zip(zip(*olds, strict=True), zip(*news, strict=True), strict=True)
    ]
    margin = z * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 2
    low = max(-1, min(plain.low, plain.change - margin))
    high = min(1, max(plain.high, plain.change + margin))
    return Difference(plain.change, low, high, low > 0 or high < 0)
