"""Turns a tally into results."""

from collections import Counter

from lu_lang.engine.setup import Setup
from lu_lang.playtest import results as r
from lu_lang.playtest.growth import growth_of
from lu_lang.playtest.statistics import cautious_rate, difference, rate, ratio, spread, z_for
from lu_lang.playtest.tally import Tally, commonest
from lu_lang.playtest.trials import Trial

_TELLING = (
    "narrowest win",
    "narrowest loss",
    "easiest win",
    "quickest loss",
    "longest game",
    "stalemate",
)


def score_of(trial: Trial, seed: int, tally: Tally) -> r.Score:
    ended = tally.counts["result"]
    return r.Score(
        trial.mission,
        trial.party,
        trial.bot,
        str(trial.policy),
        dict(trial.variant.values),
        seed,
        tally.games,
        ended["won"],
        ended["lost"],
        ended["stalemate"],
        rate(ended["won"], tally.games),
        spread(tally.counts["turns"]),
        tally.outcomes or None,
    )


def simulation_of(trial: Trial, setup: Setup, seed: int, tally: Tally) -> r.Simulation:
    counts = tally.counts
    draws = counts["encounters"]
    return r.Simulation(
        **vars(score_of(trial, seed, tally)),
        endings=commonest(counts["ending"].items()),
        play_time=_play_time(setup, tally),
        boss=_boss(setup, tally),
        darkness_by_turn={turn: spread(at) for turn, at in tally.grouped("darkness").items()},
        deepest=spread(counts["deepest"]),
        power_by_darkness={
            at: _power(sums) for at, sums in tally.grouped("darkness power").items()
        },
        growth=growth_of(tally),
        rooms=r.Rooms(
            {trait: spread(harm) for trait, harm in tally.grouped("room harm").items()},
            rate(draws["matching"], draws["all"]),
            rate(draws["widened"], draws["all"]),
        ),
        quests_finished=spread(counts["quests finished"]),
        quests=[
            r.QuestUse(name, how["taken"], rate(how["completed"], how["taken"]), how["failed"])
            for name, how in tally.grouped("quests").items()
        ],
        cards=_cards(setup, tally),
        killers=commonest(counts["killers"].items()),
        telling_games={
            kind: tally.extremes[kind][1] for kind in _TELLING if kind in tally.extremes
        },
    )


def _play_time(setup: Setup, tally: Tally) -> r.PlayTime:
    mission, minutes = setup.mission, tally.counts["minutes"]
    promised = mission.minutes
    kept = sum(count for length, count in minutes.items() if promised and promised.holds(length))
    return r.PlayTime(
        spread(minutes),
        mission.seconds_per_turn,
        mission.seconds_per_activation,
        (promised.low, promised.high) if promised else None,
        rate(kept, tally.games) if promised else None,
    )


def _boss(setup: Setup, tally: Tally) -> r.BossArrival:
    by_turn = tally.grouped("boss turn")
    met = sum(ended.total() for ended in by_turn.values())
    fight = tally.grouped("boss power").get(0)
    return r.BossArrival(
        setup.boss.name if setup.boss else None,
        rate(met, tally.games),
        rate(sum(ended["won"] for ended in by_turn.values()), met),
        spread({turn: ended.total() for turn, ended in by_turn.items()}),
        spread(tally.counts["boss darkness"]),
        commonest(tally.counts["boss why"].items()),
        {turn: rate(ended["won"], ended.total()) for turn, ended in by_turn.items()},
        _power(fight) if fight else None,
    )


def _power(sums: Counter[str]) -> r.Power:
    fights = sums["fights"]
    return r.Power(
        fights,
        sums["rounds"] / fights,
        ratio(sums["hero score"], sums["hero attacks"]),
        ratio(sums["monster score"], sums["monster attacks"]),
        ratio(sums["monster health"], sums["monsters"]),
        sums["monster harm"] / fights,
        sums["hero harm"] / fights,
        sums["hero harm squared"] / fights,
        sums["fled"] / fights,
    )


def _cards(setup: Setup, tally: Tally) -> list[r.CardUse]:
    """Every card that was seen, and every card of the decks that never was."""
    counts, games, wins = tally.counts, tally.games, tally.counts["result"]["won"]
    seen = counts["card games"]
    dealt = {(card.keyword, card.name) for cards in setup.decks.values() for card in cards}
    cards = sorted(dealt | seen.keys())
    z = z_for(len(cards))
    found = []
    for card in cards:
        kind, name = card
        there, won = seen[card], counts["card wins"][card]
        sides = ((won, there), (wins - won, games - there))
        link = difference(cautious_rate(*sides[0], z), cautious_rate(*sides[1], z))
        found.append(
            r.CardUse(
                name,
                kind,
                rate(there, games),
                ratio(counts["card uses"][card], there),
                rate(*sides[0]),
                rate(*sides[1]),
                link if 0 < there < games else None,
            )
        )
    return found
