"""What the analyses say about one card, in a few lines, for the editor and for `lu show`."""

from collections.abc import Iterator
from typing import NamedTuple

from lu_lang.analysis.dice.distributions import TooManyOutcomes, distribution
from lu_lang.analysis.dice.weights import mean_of
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses
from lu_lang.english import capitalised, counted, quoted
from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.claims import Claim, Statement
from lu_lang.model.fields import phrases, specs
from lu_lang.model.figures import Boss, Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import Playtest
from lu_lang.model.rooms import Room
from lu_lang.model.sorts import rolls_dice
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Die
from lu_lang.numerals import decimal, percent
from lu_lang.rules.exploration import start_darkness
from lu_lang.rules.formulas import NeedsGame, Place
from lu_lang.terminal.bosses import first_points_text
from lu_lang.terminal.text_charts import bar

_MOST_ROWS = 16
_TOO_MANY = "It has too many outcomes to work out."


class Insight(NamedTuple):
    title: str
    lines: list[str]


def card_insights(card: Declared, pack: Pack) -> list[Insight]:
    """The dice of its effects are a detail, which only `field_insights` gives."""
    if isinstance(card, Quest):
        return [_quest(card, pack)]
    values = (getattr(card, spec.attribute) for spec in specs(type(card)))
    items = (
        card.that if isinstance(card, Claim) else [v for v in values if isinstance(v, f.Formula)]
    )
    return field_insights(card, tuple(items), pack)


def field_insights(card: Declared, items: tuple[object, ...], pack: Pack) -> list[Insight]:
    """For some of the values that the card's fields hold."""
    if isinstance(card, Quest) and any(item in card.find for item in items):
        return [_quest(card, pack)]
    if isinstance(card, Claim):
        analyses = Analyses(pack)
        return [_judgement(analyses, card, sentence) for sentence in card.that if sentence in items]
    appears = card.appears if isinstance(card, Boss) else None
    return [
        _arrival(card, pack)
        if isinstance(card, Boss) and item == appears
        else _odds(item, card, pack)
        for item in _formulas(items)
        if rolls_dice(item) or item == appears
    ]


def _judgement(analyses: Analyses, claim: Claim, sentence: Statement) -> Insight:
    if isinstance(sentence, Playtest):
        how = "Bots must play many games to tell. `lu claims --thorough` has them do so."
        return Insight(f"Not tried: {spell(sentence)}", [how])
    judgement = judge(analyses, claim, sentence)
    return Insight(f"{capitalised(judgement.word)}: {spell(sentence)}", [judgement.truth])


def _formulas(value: object) -> Iterator[f.Formula]:
    """The outermost ones."""
    if isinstance(value, f.Formula):
        yield value
    elif isinstance(value, tuple | Phrase):
        for part in value if isinstance(value, tuple) else value.__dict__.values():
            yield from _formulas(part)


def _odds(formula: f.Formula, card: Declared, pack: Pack) -> Insight:
    title = f"Odds of {spell(formula)}"
    drawn = card.darkness if isinstance(card, Room | Encounter | Item | Quest) else None
    darkness = drawn.low if drawn else start_darkness(pack.settings)
    if not all(pack.named(Die)[it.die].faces for it in phrases(formula) if isinstance(it, f.Pool)):
        return Insight(title, ["One of its dice has no faces yet."])
    try:
        chances = distribution(formula, pack, Place(darkness, 1, heroes=1))
    except NeedsGame:
        return Insight(title, ["They depend on the figures or counters of a game in progress."])
    except TooManyOutcomes:
        return Insight(title, [_TOO_MANY])
    lines = []
    if any(isinstance(part, f.Variable | f.HasLabel) for part in phrases(formula)):
        lines.append(f"At Darkness {darkness} on turn 1, with one hero and no room trait:")
    if formula.gives == "truth":
        return Insight(title, [*lines, f"True {percent(chances.get(1, 0))} of the time."])
    lines.append(
        f"From {min(chances)} to {max(chances)}, and {decimal(mean_of(chances))} on average."
    )
    likeliest = max(chances.values())
    for value, chance in chances.items() if len(chances) <= _MOST_ROWS else ():
        lines.append(f"{value:>3} {percent(chance):>7} {bar(chance, likeliest)}".rstrip())
    return Insight(title, lines)


def _arrival(boss: Boss, pack: Pack) -> Insight:
    try:
        lines = first_points_text(pack, boss)
    except TooManyOutcomes:
        lines = [_TOO_MANY]
    return Insight("When its roll brings it", lines)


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
    missions = counted(len(answers), "mission")
    title = f"It can be finished in {len(possible)} of {missions}"
    if unknown := sum(answer.verdict == "unknown" for answer in answers.values()):
        title += f", and it is unknown in {unknown}"
        if not possible:
            title = f"Whether it can be finished is unknown in {unknown} of {missions}"
    return Insight(title, lines)
