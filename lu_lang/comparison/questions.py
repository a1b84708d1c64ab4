"""The questions of odds that are put to both versions of a pack."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.bosses.usual_plans import usual_arrivals
from lu_lang.analysis.dice.challenge_odds import odds_by_hero
from lu_lang.analysis.dice.usual_checks import usual_odds
from lu_lang.analysis.dice.weights import mean_of
from lu_lang.analysis.exploration.chances.chance import Chance
from lu_lang.analysis.exploration.chances.estimates import GLANCE
from lu_lang.analysis.exploration.chances.prospects import quest_prospects
from lu_lang.comparison.results import Quantity
from lu_lang.comparison.version import Version
from lu_lang.compile.scope import written
from lu_lang.english import quoted
from lu_lang.model import figures
from lu_lang.model.base import Declared
from lu_lang.model.dice_checks import DiceCheck
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.items import Attachment, Item, Quest, Weapon
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge
from lu_lang.model.values import DeckCard
from lu_lang.model.variables import variables_in
from lu_lang.model.vocabulary import Die
from lu_lang.numerals import percent
from lu_lang.rules.attack import mean_value
from lu_lang.rules.builds import fits
from lu_lang.rules.exploration import starts_in_deck

D = TypeVar("D", bound=Declared)
Quantities = dict[str, Quantity]
"""By what each measures."""


class Question(NamedTuple):
    card: Declared
    ask: Callable[[Version], Quantities]
    """It may raise `TooManyOutcomes` or `LuError`."""
    in_general: str = ""
    """What the measures are called where they all moved alike."""
    largest_only: bool = False


def shared(kind: type[D], old: Pack, new: Pack) -> list[D]:
    return [card for card in new.every(kind) if card.name in old.named(type(card))]


def label(card: Declared) -> str:
    return f"{card.keyword} {written(card.keyword, card.name)}"


def _mean(value: Fraction) -> Quantity:
    return Quantity(float(value), float(value), f"{float(value):.2f}")


def _chance(value: Fraction) -> Quantity:
    return Quantity(float(value), float(value), percent(value))


def about_dice(old: Pack, new: Pack) -> Iterator[Question]:
    def of_die(die: Die, version: Version) -> Quantities:
        faces, found = version.own(die).faces, {}
        sides = sum(face.count for face in faces)
        both = (*old.named(Die)[die.name].faces, *die.faces)
        for symbol in dict.fromkeys(symbol for face in both for symbol in face.symbols):
            showing = sum(face.count for face in faces if symbol in face.symbols)
            found[f"chance of {symbol}"] = _chance(Fraction(showing, sides))
            if any(face.symbols.count(symbol) > 1 for face in both):
                total = sum(face.count * face.symbols.count(symbol) for face in faces)
                found[f"mean {symbol}"] = _mean(Fraction(total, sides))
        if any(face.number is not None for face in both):
            found["mean value"] = _mean(mean_value(version.own(die)))
        return found

    def of_check(check: DiceCheck, version: Version) -> Quantities:
        table = usual_odds(version.pack, version.own(check), helps=2, hindrances=1)
        eased = " with two helps" + " and a hindrance" * bool(version.own(check).against)
        return {
            f"{outcome}{words}": _chance(chance)
            for words, odds in (("", table[0]), (eased, table[-1]))
            for outcome, chance in odds.outcomes.items()
        }

    yield from (Question(die, partial(of_die, die)) for die in shared(Die, old, new))
    yield from (Question(it, partial(of_check, it)) for it in shared(DiceCheck, old, new))


def about_challenges(old: Pack, new: Pack) -> Iterator[Question]:
    """The best outcome, for each hero with every help that fits."""

    def facing(challenge: Challenge, version: Version) -> Quantities:
        found = {}
        for hero, scene, _, odds, _ in odds_by_hero(version.pack, version.own(challenge)):
            outcome, chance = next(iter(odds.outcomes.items()))
            where = f" in {quoted(scene)}" if scene and len(version.pack.scenes) > 1 else ""
            found[f"{outcome} for {quoted(hero)}{where}"] = _chance(chance)
        return found

    yield from (Question(it, partial(facing, it)) for it in shared(Challenge, old, new))


def about_attacks(old: Pack, new: Pack, edited: Sequence[Declared]) -> Iterator[Question]:
    """Against a plain target. An edited attachment is tried on the first weapon that takes it."""
    attackers: list[Weapon | figures.FigureCard] = [*shared(Weapon, old, new)]
    attackers += shared(figures.FigureCard, old, new)
    armed = [it for it in attackers if it.attack and old.named(type(it))[it.name].attack]
    for card in armed:
        places = _places([old.named(type(card))[card.name], card], new)
        yield Question(card, partial(_damage, card, (), places), "mean damage")
    for part in (it for it in edited if isinstance(it, Attachment)):
        earlier = old.named(Attachment)[part.name]
        for weapon in (it for it in armed if isinstance(it, Weapon)):
            if fits(weapon, [part.slot]) and fits(old.named(Weapon)[weapon.name], [earlier.slot]):
                places = _places([earlier, part, weapon], new)
                yield Question(part, partial(_damage, weapon, (part,), places))
                break


def _places(cards: Sequence[Declared], pack: Pack) -> dict[str, tuple[int | None, int]]:
    """Both ends of the Darkness and of the turns, where the cards' text asks about them."""
    fighting = tuple((getattr(it, "attack", None), *effects_of(it)) for it in cards)
    names = variables_in(phrases(fighting))
    if not names & {"darkness", "turn"}:
        return {"": (None, 1)}
    scale = getattr(cards[1], "darkness", None) or pack.settings.darkness_scale
    last = max([it.last_turn for it in pack.missions if it.boss == cards[1].name], default=0)
    return {
        f" at Darkness {darkness}" * ("darkness" in names)
        + f" on turn {turn}" * ("turn" in names): (darkness, turn)
        for darkness, turn in ((scale.low, 1), (scale.high, last or pack.settings.last_turn))
    }


def _damage(
    card: Weapon | figures.FigureCard,
    parts: tuple[Attachment, ...],
    places: dict[str, tuple[int | None, int]],
    version: Version,
) -> Quantities:
    attacker, attached = version.own(card), tuple(map(version.own, parts))
    what = f"mean damage on {quoted(card.name)}" if parts else "mean damage"
    return {
        what + words: _mean(
            mean_of(version.striker.damage(Duel(attacker, attached, darkness=darkness, turn=turn)))
        )
        for words, (darkness, turn) in places.items()
    }


def about_draws(
    pack: Pack, missions: Sequence[str], moved: Sequence[Declared]
) -> Iterator[Question]:
    """In a room with no trait, in the first mission whose deck has the card."""

    def drawn(card: DeckCard, name: str, version: Version) -> Quantities:
        found, mission = {}, version.pack.mission(name)
        for darkness in mission.darkness_scale.numbers():
            chance = version.draws(name, darkness).get((card.deck, card.name), Fraction())
            found[f"chance of being drawn at Darkness {darkness}"] = _chance(chance)
        return found

    for card in moved if missions else ():
        if isinstance(card, figures.Encounter | Item | Quest):
            homes = (name for name in missions if starts_in_deck(pack, pack.mission(name), card))
            yield Question(card, partial(drawn, card, next(homes, missions[0])), largest_only=True)


def about_bosses(new: Pack, missions: Sequence[str]) -> Iterator[Question]:
    def arrival(name: str, version: Version) -> Quantities:
        work = partial(usual_arrivals, version.pack, version.pack.mission(name))
        plans = version.of_routes(("arrivals", name), work)
        return {f"boss's mean turn, if you {plan}": _mean(mean_of(plans[plan])) for plan in plans}

    for name in missions:
        yield Question(new.mission(name), partial(arrival, name), "boss's mean turn")


def about_quests(quests: Sequence[Quest], name: str) -> list[Question]:
    """Of one mission. They share their work, so the first to be asked answers all."""
    names = tuple(quest.name for quest in quests)

    def chances(version: Version) -> dict[str, Chance | None]:
        explorer, mission = version.explorer, version.pack.mission(name)
        own = [it for it in explorer.quests_of(mission) if it.name in names]
        found = quest_prospects(explorer, mission, own, GLANCE)
        return {quest.name: it.chance for quest, it in zip(own, found, strict=True)}

    def ask(quest: str, version: Version) -> Quantities:
        chance = version.of_routes(("chances", names, name), partial(chances, version)).get(quest)
        measure = f"chance to finish in {quoted(name)}"
        return {measure: Quantity(chance.low, chance.high, chance.text)} if chance else {}

    return [Question(quest, partial(ask, quest.name)) for quest in quests]
