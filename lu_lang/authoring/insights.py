"""What the analyses say about one card, in a few lines, for the editor and for `lu show`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from lu_lang.analysis.dice import TooManyOutcomes, distribution
from lu_lang.analysis.routes.explorer import Explorer
from lu_lang.english import counted, quoted
from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.fields import phrases, specs
from lu_lang.model.items import Quest
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.rules.formulas import NeedsGame, Place

_BAR = 24
_MOST_ROWS = 16


class Insight(NamedTuple):
    title: str
    lines: list[str]


def card_insights(card: Declared, pack: Pack) -> list[Insight]:
    """Effects are left out: their dice are a detail, for `field_insights`."""
    if isinstance(card, Quest):
        return [_quest(card, pack)]
    formulas = [s for s in specs(type(card)) if isinstance(getattr(card, s.attribute), f.Formula)]
    return [
        insight
        for spec in formulas
        for insight in field_insights(card, getattr(card, spec.attribute), pack)
    ]


def field_insights(card: Declared, value: object, pack: Pack) -> list[Insight]:
    """For the value of one of the card's fields, or some items of it."""
    if isinstance(card, Quest) and any(part in card.find for part in phrases(value)):
        return [_quest(card, pack)]
    return [insight for roll in _rolls(value) if (insight := _odds(roll, pack))]


def _rolls(value: object) -> Iterator[f.Formula]:
    """The outermost formulas that roll dice."""
    if isinstance(value, f.Formula):
        if any(isinstance(part, f.Pool | f.NumberDice) for part in phrases(value)):
            yield value
    elif isinstance(value, tuple | Phrase):
        for part in value if isinstance(value, tuple) else value.__dict__.values():
            yield from _rolls(part)


def _odds(formula: f.Formula, pack: Pack) -> Insight | None:
    title = f"Odds of {spell(formula)}"
    place = Place(pack.settings.start_darkness, 1, heroes=1)
    try:
        chances = distribution(formula, pack, place)
    except NeedsGame:
        return Insight(title, ["They depend on the figures or counters of a game in progress."])
    except TooManyOutcomes:
        return Insight(title, ["It has too many outcomes to work out."])
    if not chances:
        return None
    lines = []
    if any(isinstance(part, f.Variable | f.HasLabel) for part in phrases(formula)):
        lines.append(f"At Darkness {place.darkness} on turn 1, with one hero and no room trait:")
    if formula.gives == "truth":
        chance = chances.get(1, Fraction(0))
        return Insight(title, [*lines, f"True {float(chance):.1%} of the time ({chance})."])
    mean = sum((value * chance for value, chance in chances.items()), Fraction(0))
    lines.append(f"From {min(chances)} to {max(chances)}, and {float(mean):.2f} on average.")
    likeliest = max(chances.values())
    for value, chance in chances.items() if len(chances) <= _MOST_ROWS else ():
        lines.append(f"{value:>3} {float(chance):>6.1%} {'█' * round(_BAR * chance / likeliest)}")
    return Insight(title, lines)


def _quest(quest: Quest, pack: Pack) -> Insight:
    explorer = Explorer(pack, shortest=False)
    answers = {
        mission.name: explorer.quest(mission, quest)
        for mission in pack.missions
        if quest in explorer.quests_of(mission)
    }
    if not answers:
        return Insight("No mission includes it", [])
    possible = [name for name, answer in answers.items() if answer.verdict == "possible"]
    lines = [
        f"{quoted(name)}: {answer.verdict}. {answer.reason}"
        for name, answer in answers.items()
        if answer.verdict != "possible"
    ]
    lines += [f"{quoted(name)}: possible." for name in possible]
    title = f"It can be finished in {len(possible)} of {counted(len(answers), 'mission')}"
    return Insight(title, lines)
