"""The report's charts, drawn by Matplotlib as SVG for a page. Keys and captions are HTML."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from matplotlib.ticker import PercentFormatter

from lu_lang.analysis.dice.weights import Chances, mean_of
from lu_lang.english import capitalised
from lu_lang.graphs.style import INK
from lu_lang.model.looks import COLOURS
from lu_lang.model.missions import Mission
from lu_lang.numerals import percent
from lu_lang.playtest.results import Power, Simulation, Study
from lu_lang.report.plotting import BAND, BLUE, FAINT, PALE, Chart, plotting

_RED, _ORANGE = COLOURS["red"], COLOURS["orange"]
_DASHES = ("solid", "dashed", "dotted")
_FEWEST_FIGHTS = 10
_MOST_BARS = 12


def arrival_chart(
    mission: Mission, plans: Mapping[str, Chances], games: Simulation | None
) -> Chart | None:
    if not plans:
        return None
    # A card can turn the marker back, so the bots may play past the last turn.
    last = max([mission.last_turn, *(games.boss.turn.counts if games else ())])
    turns = range(last + 1)
    # Where Darkness doesn't count, the plans would hide each other.
    alike: dict[tuple[float, ...], list[str]] = {}
    for plan, chances in plans.items():
        alike.setdefault(tuple(accumulate(float(chances.get(n, 0)) for n in turns)), []).append(
            plan
        )
    caption = (
        "The chance that it has come by each turn. Each line is for one plan of going down, at the"
        " deck's usual pace, by a party that uses no cards."
    )
    if last > mission.last_turn:
        caption += " The bars count turns as played, and a card has moved the marker back."
    with plotting("Turn") as plot:
        if games and games.boss.met.count:
            came = accumulate(games.boss.turn.counts.get(turn, 0) for turn in turns)
            plot.axes.bar(turns, [count / games.boss.met.count for count in came], color=FAINT)
            plot.key("In the bots' games that met it", FAINT, "block")
        for (curve, names), colour, dash in zip(
            alike.items(), (_ORANGE, BLUE, INK), _DASHES, strict=False
        ):
            label = capitalised(" or ".join(names)) if len(alike) > 1 else "At any Darkness"
            mean = float(mean_of(plans[names[0]]))
            plot.line(turns, curve, f"{label}: turn {mean:.1f} on average", colour, dash)
        plot.axes.set(xlim=(0, last + 0.6), ylim=(0, 1.03))
        plot.axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        return plot.chart("When the boss comes", caption)


def policy_chart(study: Study) -> Chart:
    scores = [study.best, *(rival.score for rival in study.rivals)]
    names = [
        capitalised(it.policy).replace(" until turn", " to\nturn").replace(", then", ",")
        for it in scores
    ]
    with plotting("Games won") as plot:
        shares = [it.win_rate.share for it in scores]
        plot.bars(names, shares, _highlight(shares))
        for row, score in enumerate(scores):
            won = score.win_rate
            plot.axes.plot([won.low, won.high], [row, row], color=INK, linewidth=1.2)
            plot.axes.text(won.high + 0.02, row, percent(won.share), va="center", color=INK)
        plot.axes.set(xlim=(0, 1.2), xticks=[0, 0.25, 0.5, 0.75, 1])
        plot.axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        caption = "Five ways to pick exits, on the same dungeons. Lines are 95% intervals."
        return plot.chart("Does the choice of exit matter?", caption)


def _highlight(values: Sequence[float]) -> list[str]:
    return [BLUE, *[PALE] * (len(values) - 1)]


def power_chart(games: Simulation) -> Chart | None:
    if not (levels := _levels(games)):
        return None
    with plotting("Darkness") as plot:
        for measure, label, colour, dash in (
            ("hero_attack", "A hero's attack", BLUE, "solid"),
            ("monster_attack", "A monster's attack", _RED, "dashed"),
            ("monster_health", "A monster's health", INK, "dotted"),
        ):
            plot.line(
                list(levels), [getattr(it, measure) for it in levels.values()], label, colour, dash
            )
        plot.axes.set_ylim(bottom=0)
        caption = (
            f"Means, before resistance, at each Darkness with {_FEWEST_FIGHTS} fights or more."
        )
        return plot.chart("Heroes against monsters", caption)


def cost_chart(games: Simulation) -> Chart | None:
    if not (levels := _levels(games)):
        return None
    caption = (
        f"The health that the party loses, at each Darkness with {_FEWEST_FIGHTS} fights or more."
    )
    if fight := games.boss.fight:
        caption += f" In the fight with the boss, it loses {fight.damage_taken:.1f}."
    with plotting("Darkness") as plot:
        plot.axes.bar(list(levels), [it.damage_taken for it in levels.values()], color=_RED)
        return plot.chart("What a fight costs", caption)


def _levels(games: Simulation) -> dict[int, Power]:
    levels = {at: it for at, it in games.power_by_darkness.items() if it.fights >= _FEWEST_FIGHTS}
    return dict(sorted(levels.items())) if len(levels) > 1 else {}


def descent_chart(mission: Mission, games: Simulation) -> Chart | None:
    turns, depths = list(games.darkness_by_turn), list(games.darkness_by_turn.values())
    if len(turns) < 2:
        return None
    with plotting("Turn") as plot:
        plot.line(turns, [it.mean for it in depths], "Mean Darkness", BLUE, "solid")
        lows, highs = [it.low for it in depths], [it.high for it in depths]
        plot.axes.fill_between(turns, lows, highs, color=BAND, linewidth=0)
        plot.key("Where 80% of those games are", BAND, "block")
        plot.axes.set_ylim(mission.darkness_scale.low - 0.5, mission.darkness_scale.high + 0.5)
        plot.whole_heights()
        return plot.chart("How the bots go down", "Darkness by turn, in the games still going.")


def room_chart(games: Simulation, colours: Mapping[str, str]) -> Chart | None:
    harms = games.rooms.damage_by_trait
    common = [trait for trait in harms if sum(harms[trait].counts.values()) >= _FEWEST_FIGHTS]
    traits = sorted(common, key=lambda trait: -harms[trait].mean)
    if not any(harms[trait].mean for trait in traits):
        return None
    caption = "The health that the party loses in a room with each trait, the boss's room aside."
    if len(traits) > _MOST_BARS:
        traits = traits[:_MOST_BARS]
        caption += f" These are the {_MOST_BARS} harshest."
    with plotting("Health lost") as plot:
        means = [harms[trait].mean for trait in traits]
        plot.bars(traits, means, [colours.get(trait, PALE) for trait in traits])
        for row, mean in enumerate(means):
            plot.axes.text(mean + means[0] / 50, row, f"{mean:.1f}", va="center", color=INK)
        plot.axes.set_xlim(0, means[0] * 1.15)
        return plot.chart("What a room costs", caption)
