"""The odds of rolls and attacks, as text and as JSON.

`lu odds` shows any kind of answer through `odds_text` and `odds_json`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import Any

from lu_lang.analysis.attacks.rounds import Rounds
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.summary import BestBuilds, Odds, OddsComparison, is_bare_roll
from lu_lang.analysis.dice.weights import Chances
from lu_lang.english import counted, listed, quoted
from lu_lang.model.formulas import Formula
from lu_lang.model.spelling import spell
from lu_lang.numerals import decimal, division_notes, exact_decimal, exact_percent, percent
from lu_lang.terminal.text_charts import bar, chart, fractions_json, given_json, given_lines
from lu_lang.wording.plain_text import columns, paragraph

_SHOWN = Fraction(999, 1000)


@singledispatch
def odds_json(answer: object) -> dict[str, Any]:
    raise TypeError(answer)


@singledispatch
def odds_text(answer: object) -> str:
    raise TypeError(answer)


@odds_json.register
def _one_json(odds: Odds) -> dict[str, Any]:
    duel, rounds = odds.duel, odds.rounds
    return {
        "distribution": fractions_json(odds.distribution),
        "mean": str(odds.mean),
        "attack": spell(duel.attack) if isinstance(duel.attack, Formula) else duel.attack.name,
        "with": [part.name for part in duel.parts],
        "against": duel.target and duel.target.name,
        "doubtful_divisors": list(odds.doubtful_divisors),
        "left_out": list(odds.left_out),
        "given": given_json(odds.given),
        "counted_by_face": list(map(spell, odds.counted_by_face)),
        "rounds": rounds
        and {
            "health": fractions_json(rounds.health),
            "distribution": fractions_json(rounds.falls_in),
            "mean": rounds.mean and str(rounds.mean),
            "stalemate": str(rounds.stalemate),
            "left_out": list(rounds.left_out),
        },
    }


@odds_json.register
def _comparison_json(it: OddsComparison) -> dict[str, Any]:
    chances = {"more": str(it.more), "same": str(it.same), "less": str(it.less)}
    return {"first": odds_json(it.first), "second": odds_json(it.second), **chances}


@odds_json.register
def _builds_json(best: BestBuilds) -> dict[str, Any]:
    builds = list(map(odds_json, best.builds))
    effort = {"tried": best.tried, "complete": best.complete, "unknown": list(best.unknown)}
    return {"builds": builds, **effort}


@odds_text.register
def _one_text(odds: Odds) -> str:
    lines = [paragraph(_build(odds.duel) + _setting(odds.duel, odds.circumstances))]
    lines += [*given_lines(odds.given), *_counting_notes([odds])]
    lines += [*division_notes(odds.doubtful_divisors), ""]
    if isinstance(odds.duel.attack, Formula) and odds.duel.attack.gives == "truth":
        return "\n".join([*lines, f"True {exact_percent(odds.mean)} of the time."])
    lines += [*chart("Value" if is_bare_roll(odds.duel) else "Damage", odds.distribution), ""]
    lines.append(f"Mean: {exact_decimal(odds.mean)}")
    if odds.rounds:
        lines += ["", *_rounds_text(odds.rounds)]
    elif (target := odds.duel.target) and not odds.given:
        lacks = target.keyword != "hero" and not target.health
        why = f"{quoted(target.name)} has no `health`" if lacks else "there are too many outcomes"
        lines += ["", f"The rounds to kill it are unknown: {why}."]
    return "\n".join([*lines, *_left_out([odds])])


def _counting_notes(answers: Sequence[Odds]) -> Iterator[str]:
    for pool in dict.fromkeys(pool for odds in answers for pool in odds.counted_by_face):
        total = spell(pool.model_copy(update={"symbol": "SYMBOL"}))
        yield paragraph(
            f"`{spell(pool)}` counts the faces that aren't blank, each as 1 however many symbols",
            f"it shows. To count one symbol, write `{total}`.",
        )


def _rounds_text(rounds: Rounds) -> Iterator[str]:
    low, high = min(rounds.health), max(rounds.health)
    health = f"{low} health" if low == high else f"{low} to {high} health"
    if rounds.mean is None:
        yield f"It can't take the target's {health} within {rounds.stalemate_after} rounds."
    else:
        yield f"Rounds to take its {health}, counting actions and reloading:"
        rows, so_far, likeliest = [], Fraction(), max(rounds.falls_in.values())
        for number, chance in rounds.falls_in.items():
            if so_far < _SHOWN:
                so_far += chance
                rows.append([number, percent(chance), percent(so_far), bar(chance, likeliest)])
        yield from ["", *columns([["Round", "Chance", "By then", ""], *rows], left=[3]), ""]
        mean = f"Mean: {decimal(rounds.mean)} rounds"
        if rounds.stalemate >= 1 - _SHOWN:
            still = f"after {rounds.stalemate_after} rounds {percent(rounds.stalemate)} of the time"
            mean += f", when it falls. It still stands {still}"
        yield paragraph(f"{mean}.")


def _left_out(answers: Sequence[Odds]) -> Iterator[str]:
    before = [name for odds in answers for name in odds.left_out]
    between = [name for odds in answers if odds.rounds for name in odds.rounds.left_out]
    for lead, names, when in (
        ("The damage leaves", before, "before the attack"),
        ("The rounds leave", between, "between attacks"),
    ):
        if names:
            cards = listed(map(quoted, dict.fromkeys(names)))
            yield paragraph(f"{lead} out what {cards} can do {when}.")


@odds_text.register
def _comparison_text(it: OddsComparison) -> str:
    pair = (it.first, it.second)
    lines = [
        f"{letter}: {_build(odds.duel)}" + (f" given {odds.given.condition}" if odds.given else "")
        for letter, odds in zip("AB", pair, strict=True)
    ]
    if setting := _setting(it.first.duel, it.first.circumstances | it.second.circumstances):
        lines.append(f"Both{setting.removeprefix(',')}")
    lines += _counting_notes(pair)
    lines += division_notes(dict.fromkeys(text for odds in pair for text in odds.doubtful_divisors))
    longest = max(chance for odds in pair for chance in odds.distribution.values())

    def cells(chances: Chances, value: int) -> list[str]:
        chance = chances.get(value, Fraction())
        return [percent(chance), bar(chance, longest)]

    rows: list[list[object]] = [["", "A", "", "B", ""]]
    for value in sorted(it.first.distribution | it.second.distribution):
        rows.append([value, *(cell for odds in pair for cell in cells(odds.distribution, value))])
    rows.append(["Mean", f"{float(it.first.mean):.2f}", "", f"{float(it.second.mean):.2f}", ""])
    rounds = [odds.rounds for odds in pair if odds.rounds]
    if rounds:
        rows.append(["Rounds", _mean_rounds(it.first), "", _mean_rounds(it.second), ""])
    lines += ["", *columns(rows, left=[2, 4]), ""]
    lines.append(
        f"On one roll each, A is higher {percent(it.more)} of the time, B {percent(it.less)}, "
        f"and they tie {percent(it.same)}."
    )
    return "\n".join([*lines, *_left_out(pair)])


@odds_text.register
def _builds_text(best: BestBuilds) -> str:
    circumstances = frozenset().union(*(odds.circumstances for odds in best.builds))
    setting = _setting(best.builds[0].duel, circumstances)
    rounds = [odds.rounds for odds in best.builds if odds.rounds]
    rows = [["", "Damage", *["Rounds"] * bool(rounds), "Build"]]
    for place, odds in enumerate(best.builds, 1):
        kills = [_mean_rounds(odds)] * bool(rounds)
        rows.append([f"{place}.", f"{float(odds.mean):.2f}", *kills, _build(odds.duel)])
    notes = ["Damage is the mean of one attack."]
    notes += ["Rounds is the mean number to kill, with reloading."] * bool(rounds)
    if best.unknown:
        cards = listed(map(quoted, best.unknown), "or")
        notes.append(f"Some builds with {cards} have too many outcomes to work out, so a better")
        notes.append(f"one than these {best.tried:,} may exist.")
    elif best.complete:
        notes.append(f"Every build that could differ in damage was tried: {best.tried:,}.")
    else:
        notes.append(f"There are too many to try all, so a better one than these {best.tried:,}")
        notes.append("may exist. Name a weapon, or use --found-by, to narrow it down.")
    table = columns(rows, left=[len(rows[0]) - 1])
    lines = [paragraph(f"The best builds{setting}"), "", *table, "", paragraph(*notes)]
    return "\n".join([*lines, *_left_out(best.builds)])


def _mean_rounds(odds: Odds) -> str:
    """A fight that often ends in a stalemate has no fair mean."""
    rounds = odds.rounds
    if rounds is None:
        return "?"
    if rounds.mean is None or rounds.stalemate > Fraction(1, 2):
        return f">{rounds.stalemate_after}"
    return ">" * (rounds.stalemate > Fraction(1, 100)) + f"{float(rounds.mean):.1f}"


def _build(duel: Duel) -> str:
    if isinstance(duel.attack, Formula):
        return spell(duel.attack) + f" ({duel.deals} damage)" * bool(duel.deals)
    parts = listed(quoted(part.name) for part in duel.parts)
    return quoted(duel.attack.name) + (parts and f" with {parts}")


def _setting(duel: Duel, circumstances: frozenset[str]) -> str:
    assert duel.mission
    darkness = duel.darkness_in(duel.mission)
    gear = listed(quoted(item.name) for item in duel.gear)
    target = quoted(duel.target.name) if duel.target else gear and "someone"
    words = [
        duel.wielder and f"held by {quoted(duel.wielder.name)}",
        target and f"against {target}" + (gear and f" with {gear}"),
        "turn" in circumstances and f"on turn {duel.turn}",
        "round" in circumstances and f"in round {duel.round}",
        "darkness" in circumstances and f"at Darkness {darkness}",
        "heroes" in circumstances and f"for {counted(duel.heroes, 'hero')}",
    ]
    return "".join(f", {part}" for part in words if part)
