from collections import Counter
from collections.abc import Container, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from lu_lang.analysis.dice.distributions import terms_of
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import brought_by_steps
from lu_lang.diagnostics import Label
from lu_lang.english import listed, quoted
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.effects import Standing
from lu_lang.model.items import Armour, Attachment, Base, Weapon
from lu_lang.model.spelling import spell
from lu_lang.model.values import Range
from lu_lang.rules.builds import fits
from lu_lang.rules.exploration import starts_in_deck
from lu_lang.rules.gear import options_of, total_price

_MOST_RIVALS = 30
_MOST_BUILDS = 2_000
"""Each item meets only the strongest of its kind, which keeps a huge pack quick."""

Gear = Weapon | Armour | Attachment


class Merits(NamedTuple):
    item: Gear
    amounts: dict[tuple[str, str], int]
    """By the way in which it is good, and the detail. More is better, and a missing one is 0."""


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    gear: list[Gear] = [*pack.weapons, *pack.armours, *pack.attachments]
    risky = {die.name for die in pack.dice for face in die.faces if (face.number or 0) < 0}
    alike: dict[object, list[Merits]] = {}
    for item in gear:
        finished = item.attack if isinstance(item, Weapon) else item.effect
        if finished and context.sure(item) and not item.set_aside and item.copies:
            merits, rest = _weighed(item, risky)
            kind = (getattr(item, name, None) for name in ("keyword", "slot", "deals", "uses"))
            key = (*kind, *map(frozenset, (item.tags, item.only_for, rest)), not item.darkness)
            key += (item.own_fields,)  # One of them may be what the better item costs.
            key += (getattr(item, "range", 1) > 1,)  # Close weapons have uses of their own.
            alike.setdefault(key, []).append(merits)
    for group in alike.values():
        unbeaten: list[Merits] = []
        for merits in sorted(group, key=lambda it: -sum(it.amounts.values()) - _room(it.item)):
            for rival in unbeaten:
                if ways := _beats(rival, merits):
                    if _can_be_compared(context, rival.item, merits.item):
                        yield _finding(context, rival.item, merits.item, ways)
                    break
            else:
                unbeaten += [merits][: _MOST_RIVALS - len(unbeaten)]


def _weighed(item: Gear, risky: Container[str]) -> tuple[Merits, list[str]]:
    """Also gives whatever can't be weighed, which has to be the same on both items.

    More of the `risky` dice isn't better: they have faces below 0.
    """
    amounts: Counter[tuple[str, str]] = Counter()
    rest: list[str] = []
    added: list[f.Formula] = []
    if isinstance(item, Weapon) and item.attack:
        added += terms_of(item.attack)
        amounts["more range", ""] = item.range
        amounts["fewer hands", ""] = -item.hands
        amounts["quicker reloading", ""] = -item.reload
    for need in item.needs:
        amounts["fewer needs", need] = -1
    for counter, cost in total_price([item]).items():
        amounts["a lower price", counter] = -cost
    rest += [f"side effect: {spell(step)}" for step in item.side_effect]
    for effect in item.effect:
        always = isinstance(effect, Standing) and not effect.condition
        steps: tuple[Phrase, ...] = effect.steps if always else (effect,)
        for step in steps:
            match step:
                case s.AddToRoll():
                    added += terms_of(step.amount)
                case s.Resist(who=None, amount=f.Number(value=value)):
                    for kind in step.damage_types or ("",):
                        amounts["more resistance", f"{kind} {spell(step.origin)}"] += value
                case s.AddDamage(amount=f.Number(value=value)):
                    amounts["more damage", step.damage_type] += value
                case _:
                    rest.append(spell(step))
    for term in added:
        match term:
            case f.Pool(count=f.Number(value=count), symbol=None) if term.die not in risky:
                amounts["more dice", term.die] += count
            case f.NumberDice():
                amounts["more dice", str(term.sides)] += term.count
            case f.Number():
                amounts["more damage", ""] += term.value
            case f.Per():
                amounts["more damage", f"per {term.symbol}"] += term.each
            case _:
                rest.append(spell(term))
    return Merits(item, dict(amounts)), [f"{at} {text}" for at, text in enumerate(sorted(rest))]


def _room(item: Gear) -> int:
    return sum(len(mount.sockets) for mount in item.slots) if isinstance(item, Base) else 0


def _beats(better: Merits, worse: Merits) -> list[str]:
    """The ways in which it is better. There are none if it is worse in any, or harder to get."""
    one, other = better.item, worse.item
    if one.darkness and other.darkness and _is_scarcer(one.darkness, other.darkness):
        return []
    ways = []
    for key in better.amounts | worse.amounts:
        lead = better.amounts.get(key, 0) - worse.amounts.get(key, 0)
        if lead < 0:
            return []
        ways += [key[0]] * (lead > 0)
    if one.copies < other.copies or not _takes_builds_of(one, other):
        return []
    return [*dict.fromkeys(ways), *["more slots"] * (not _takes_builds_of(other, one))]


def _is_scarcer(one: Range, other: Range) -> bool:
    return one.low > other.low or len(one.numbers()) < len(other.numbers())


def _takes_builds_of(one: Gear, other: Gear) -> bool:
    if not isinstance(one, Base) or not isinstance(other, Base) or one.slots == other.slots:
        return True
    offers = [[None, *dict.fromkeys(it.slot for it in mount.sockets)] for mount in other.slots]
    # An empty mount matters only where a `with` can shut a full build out.
    is_plain = not any(it.beside for mount in other.slots for it in mount.sockets)
    choices = [offer[is_plain:] for offer in offers]
    if prod(map(len, choices)) > _MOST_BUILDS:
        return not Counter(other.slots) - Counter(one.slots)
    builds = (list(filter(None, build)) for build in product(*choices))
    return all(fits(one, build) or not fits(other, build) for build in builds)


def _can_be_compared(context: Context, better: Gear, worse: Gear) -> bool:
    """Gear that is handed out instead of drawn may well be meant to be weak, or strong."""
    for mission in context.pack.missions:
        if starts_in_deck(context.pack, mission, worse) and not starts_in_deck(
            context.pack, mission, better
        ):
            return False
    return bool(worse.darkness) or context.shared(_handed_out).isdisjoint((better.name, worse.name))


def _handed_out(context: Context) -> set[str]:
    pack = context.pack
    picks = ((pick, hero) for hero in pack.heroes for pick in hero.chooses)
    return {
        *context.shared(brought_by_steps),
        *(name for quest in pack.quests for name in quest.reward),
        *(name for room in pack.rooms for name in room.contains),
        *(stack.item for hero in pack.heroes for stack in hero.starts_with),
        *(item.name for pick, hero in picks for item in options_of(pick, hero, pack)),
    }


def _finding(context: Context, better: Gear, worse: Gear, ways: list[str]) -> Finding:
    return Finding(
        f"{quoted(better.name)} is as good as {quoted(worse.name)} in every listed way, and has "
        f"{listed(ways)}.",
        context.places.of(worse),
        (f"Give {quoted(worse.name)} an edge, or make the other rarer or deeper in the dungeon.",),
        (Label(context.places.of(better), "the better one"),),
    )


_EXAMPLE = """\
weapon "Cudgel" {{
  darkness: 1..8
  attack: d6
}}
weapon "Maul" {{
  darkness: 1..8
  attack: d6 + 1
  hands: {}
}}
"""

CHECK = Check(
    code="dominated-item",
    severity="warning",
    summary="Another item is better in some way, worse in none, and no harder to get.",
    explanation=(
        "Nobody who has the choice takes the weaker one. Weapons, armours and attachments for one "
        "slot are compared, if their tags and their other effects are the same. An item that is "
        "rarer or dearer, or is first found deeper, is allowed to be better."
    ),
    bad=_EXAMPLE.format(1),
    mended=_EXAMPLE.format(2),
    find=find,
)
