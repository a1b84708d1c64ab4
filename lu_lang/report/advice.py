"""What to change first. Nothing is said from games unless a whole interval bears it out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median
from typing import NamedTuple

from lu_lang.analysis.exploration.chances.prospects import Prospect
from lu_lang.english import counted, listed, quoted
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item
from lu_lang.model.pack import Pack
from lu_lang.numerals import percent
from lu_lang.playtest.pooling import pooled
from lu_lang.playtest.results import Simulation
from lu_lang.playtest.statistics import Rate, cautious_rate, difference, rate, ratio, z_for
from lu_lang.report.contents import Contents
from lu_lang.report.games import Games
from lu_lang.report.quest_odds import NEAR_IMPOSSIBLE

_MOST_POINTS = 8
_MOST_NAMED = 3
_WIDE_GAP = 0.1
_LOPSIDED = 0.1
"""A win rate within this of never or always."""
_OFTEN = 0.25
_FEWEST_PEERS = 3


@dataclass(frozen=True)
class Advice:
    text: str
    section: str
    """The part of the report that has the figures."""


class _Point(NamedTuple):
    weight: float
    """About what share of games it spoils. A fault of the pack itself weighs more than 1."""
    section: str
    text: str


def advice_on(contents: Contents) -> list[Advice]:
    """The weightiest first."""
    games = contents.games
    batches = [study.best for study in games.studies.values()]
    points = [
        *_faults(contents),
        *_difficulty(batches),
        *_play_time(batches),
        *_quests(contents),
        *_parties(games),
        *_deadly_encounters(contents.pack, batches),
        *_telling_treasures(contents.pack, batches),
        *_goals(games),
    ]
    points.sort(key=lambda point: -point.weight)
    return [Advice(point.text, point.section) for point in points[:_MOST_POINTS]]


def _faults(contents: Contents) -> Iterator[_Point]:
    mistakes = set(map(id, contents.compilation.diagnostics))
    for severity, weight in (("error", 2), ("warning", 0.05)):
        found = [it for it in contents.findings if it.severity == severity]
        found.sort(key=lambda it: id(it) not in mistakes)
        if found:
            first = "" if len(found) == 1 else " The first:"
            text = f"`lu check` finds {counted(len(found), severity)}.{first} {found[0].message}"
            yield _Point(weight, "findings", text)


def _difficulty(batches: Sequence[Simulation]) -> Iterator[_Point]:
    if len(batches) > 1:
        hardest, *_, easiest = sorted(batches, key=lambda it: it.win_rate.share)
        z = z_for(len([*combinations(batches, 2)]))
        high, low = (cautious_rate(it.wins, it.games, z) for it in (easiest, hardest))
        gap = difference(high, low)
        if gap.clear and gap.change >= _WIDE_GAP:
            text = (
                f"{quoted(hardest.mission)} came out hardest, and {quoted(easiest.mission)}"
                f" easiest: the bots win {percent(low.share)} of the one, and"
                f" {percent(high.share)} of the other. Chance doesn't explain that."
            )
            yield _Point(gap.change, "missions", text)
    rates = {it.mission: cautious_rate(it.wins, it.games, z_for(len(batches))) for it in batches}
    hopeless = {name: it for name, it in rates.items() if it.high < 2 * _LOPSIDED}
    safe = {name: it for name, it in rates.items() if it.low > 1 - _LOPSIDED}
    for words, found in (("seldom win", hopeless), ("hardly ever lose", safe)):
        if found:
            each = (f"{quoted(name)} ({percent(it.share)} won)" for name, it in found.items())
            yield _Point(0.6, "missions", f"The bots {words} {listed(each, most=_MOST_NAMED)}.")


def _overrun(games: Simulation, z: float) -> Rate | None:
    """How often a game takes longer than its mission promises, if that is surely often."""
    time = games.play_time
    if not time.promised:
        return None
    late = sum(count for length, count in time.minutes.counts.items() if length > time.promised[1])
    found = cautious_rate(late, games.games, z)
    return found if found.low > _OFTEN else None


def _play_time(batches: Sequence[Simulation]) -> Iterator[_Point]:
    late = [(found, it) for it in batches if (found := _overrun(it, z_for(len(batches))))]
    late.sort(key=lambda pair: -pair[0].share)
    for found, games in late[:1]:
        time = games.play_time
        assert time.promised
        text = (
            f"{quoted(games.mission)} promises {time.promised[1]} minutes at most, but"
            f" {percent(found.share)} of its games take longer, and a middling one takes"
            f" {time.minutes.median}."
        )
        if others := [quoted(it.mission) for _, it in late[1:]]:
            text += f" Games of {listed(others, most=_MOST_NAMED)} often run over too."
        yield _Point(found.share * 0.7, "missions", text)


def _quests(contents: Contents) -> Iterator[_Point]:
    """What is impossible is a finding already."""
    played = {
        (use.name, mission): use.finished
        for mission, study in contents.games.studies.items()
        for use in study.best.quests
    }
    slim: dict[str, list[tuple[float, str, Prospect]]] = defaultdict(list)
    for quest, row in contents.quests.items():
        for mission, prospect in row.items():
            chance, finished = prospect.chance, played.get((quest, mission), rate(0, 0))
            is_open = prospect.answer.verdict != "impossible" and prospect.drawn != 0
            if is_open and chance and max(chance.high, finished.low) < NEAR_IMPOSSIBLE:
                slim[quest].append((chance.high, mission, prospect))
    if not slim:
        return
    worst, *others = sorted(slim, key=lambda quest: (-len(slim[quest]), min(slim[quest])[0]))
    _, mission, prospect = min(slim[worst])
    assert prospect.chance
    text = (
        f"{quoted(worst)} is nearly impossible in {quoted(mission)}: once drawn, the best play"
        f" finishes it {prospect.chance.text} of the time."
    )
    if more := len(slim[worst]) - 1:
        text += f" It is under {NEAR_IMPOSSIBLE:.0%} in {counted(more, 'other mission')} too."
    if others:
        names = listed(map(quoted, others), most=_MOST_NAMED)
        text += f" In some missions {names} {'are' if others[1:] else 'is'} as hard."
    yield _Point(0.3, "quests", text)


def _parties(games: Games) -> Iterator[_Point]:
    sizes = games.party_sizes
    for size in sizes:
        z = z_for(len(sizes))
        theirs, usual = (cautious_rate(it.count, it.total, z) for it in (size.won, size.usually))
        gap = difference(theirs, usual)
        if gap.clear and abs(gap.change) >= _WIDE_GAP:
            text = (
                f"The game is {'easier' if gap.change > 0 else 'harder'} for"
                f" {counted(size.heroes, 'hero')}: the bots win {percent(theirs.share)}, against"
                f" {percent(usual.share)} with the suggested party."
            )
            yield _Point(abs(gap.change), "parties", text)


def _peers(card: Encounter | Item, cards: Sequence[Encounter | Item]) -> list[str]:
    """Those that are drawn at its depth. Deeper cards are met later, in luckier games."""
    if not card.darkness:
        return []
    middle = (card.darkness.low + card.darkness.high) // 2
    return [it.name for it in cards if it is not card and it.darkness and it.darkness.holds(middle)]


def _deadly_encounters(pack: Pack, batches: Sequence[Simulation]) -> Iterator[_Point]:
    met: Counter[str] = Counter()
    kills: Counter[str] = Counter()
    for games in batches:
        seen = {it.name: it.seen.count for it in games.cards if it.kind == Encounter.keyword}
        seen.pop(games.boss.name or "", None)
        met.update(seen)
        kills.update({name: min(count, games.killers.get(name, 0)) for name, count in seen.items()})
    cards, found = [it for it in pack.encounters if met[it.name]], []
    for card in (it for it in cards if kills[it.name]):
        peers = _peers(card, cards)
        usual = ratio(sum(kills[it] for it in peers), sum(met[it] for it in peers))
        own = cautious_rate(kills[card.name], met[card.name], z_for(len(cards)))
        if own.low > max(2 * usual, _WIDE_GAP / 2):
            found.append((own.share, card.name, usual if peers else None))
    for share, name, others in sorted(found, key=lambda it: -it[0])[:1]:
        text = f"{quoted(name)} fells the party in {percent(share)} of the games that meet it."
        if others is not None:
            text += f" Other encounters of its depth do so in {percent(others)}."
        yield _Point(share, "cards", text)


def _telling_treasures(pack: Pack, batches: Sequence[Simulation]) -> Iterator[_Point]:
    held: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    expected: dict[str, float] = defaultdict(float)
    items = pack.named(Item)
    for games in batches:
        for use in games.cards:
            if use.name in items and items[use.name].keyword == use.kind and use.link:
                held[use.name] += use.wins_with.total
                wins[use.name] += use.wins_with.count
                expected[use.name] += use.wins_with.total * games.win_rate.share
    cards, found = [items[name] for name in held], []
    gains = {name: (wins[name] - expected[name]) / held[name] for name in held}
    for card in cards:
        peers = _peers(card, cards)
        if len(peers) >= _FEWEST_PEERS:
            usual = expected[card.name] / held[card.name] + median(gains[it] for it in peers)
            own = cautious_rate(wins[card.name], held[card.name], z_for(len(cards)))
            if not own.low - _WIDE_GAP / 2 <= min(1, max(0, usual)) <= own.high + _WIDE_GAP / 2:
                found.append((abs(own.share - usual), card.name, own.share, min(1, max(0, usual))))
    for gap, name, share, usual in sorted(found, reverse=True)[:1]:
        text = (
            f"Parties that hold {quoted(name)} win {percent(share)}, where a usual treasure of its"
            f" depth goes with {percent(usual)}. See whether the card is the cause."
        )
        yield _Point(gap, "cards", text)


def _goals(games: Games) -> Iterator[_Point]:
    goals = pooled([*games.studies.values()]).goals if games.studies else []
    if missed := [goal.aim[0].lower() + goal.aim[1:] for goal in goals if goal.met is False]:
        aims = listed(f"that {aim}" for aim in missed)
        yield _Point(
            0.35, "goals", f"The game misses the {'goals' if missed[1:] else 'goal'} {aims}."
        )
    for standout in games.bots.standouts[:1] if games.bots else ():
        yield _Point(standout.excess.change, "bots", standout.finding)
