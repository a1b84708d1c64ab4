from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from lu_lang.analysis.dice.bounds import Bounds, bounds_of
from lu_lang.analysis.dice.distributions import weights_of
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Phrase
from lu_lang.model.effects import Standing
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.figures import Boss, Hero, Monster
from lu_lang.model.items import Weapon
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.vocabulary import Die
from lu_lang.rules.damage import Packet, damage_left, packet_of, resists
from lu_lang.rules.formulas import NeedsGame, Place

_ANY = 10**9


class Blow(NamedTuple):
    most: int
    weapon: Weapon | Hero
    packet: Packet


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    guarded = [(it, own) for it in pack.every(Monster) if (own := _own_resistances(it))]
    if not guarded or not (weapons := _weapons(pack)):
        return
    if not all(context.sure_of(it, "attack", "deals", "tags", "effect") for it in (Weapon, Hero)):
        return
    if any(isinstance(step, s.Pierce) for it in weapons for step in phrases(it.effect)):
        return
    blows = _best_blows(pack, context.sure_of(Die, "faces"))
    missions: dict[str | None, list[Mission]] = {}
    for mission in pack.missions:
        missions.setdefault(mission.boss, []).append(mission)
    for monster, resistances in guarded:
        last = _last_turn(pack, monster, missions.get(monster.name, ()))
        if not getattr(monster, "trap", False) and _stops_all(pack, resistances, blows, last):
            first = last
            while first > 1 and _stops_all(pack, resistances, blows, first - 1):
                first -= 1
            yield _finding(context, monster, first, blows[0])


def _weapons(pack: Pack) -> list[Weapon | Hero]:
    """A hero's own attack counts as one."""
    return [*pack.weapons, *(hero for hero in pack.heroes if hero.attack)]


def _own_resistances(monster: Monster) -> list[s.Resist]:
    """Those that always hold."""
    return [
        step
        for effect in effects_of(monster)
        if isinstance(effect, Standing) and not effect.condition
        for step in effect.steps
        if isinstance(step, s.Resist) and (not step.who or getattr(step.who, "word", "") == "self")
    ]


def _best_blows(pack: Pack, knows_faces: bool) -> list[Blow]:
    """For each kind of packet, the most that a weapon scores. The greatest first."""
    best: dict[Packet, Blow] = {}
    for weapon in _weapons(pack):
        packet = packet_of(weapon.deals, "attacks", weapon.tags, pack.settings)
        blows = [Blow(_most(pack, weapon, knows_faces), weapon, packet)]
        for step in phrases(weapon.effect):
            if isinstance(step, s.AddDamage | s.Deal | s.WithDice):
                packet = packet_of(step.damage_type, "attacks", weapon.tags, pack.settings)
                blows.append(Blow(_bound(step.amount), weapon, packet))
        for blow in blows:
            if blow.packet not in best or blow.most > best[blow.packet].most:
                best[blow.packet] = blow
    return sorted(best.values(), key=lambda blow: -blow.most)


def _most(pack: Pack, weapon: Weapon | Hero, knows_faces: bool) -> int:
    """`_ANY` where it can't be told, which keeps the check quiet."""
    if weapon.attack is None:
        return _ANY
    steps = list(phrases(weapon.effect))
    if any(isinstance(step, s.ReplaceDice | s.Explode | s.Defeat) for step in steps):
        return _ANY
    adds = [step.amount for step in steps if isinstance(step, s.AddToRoll)]
    if knows_faces and not adds and not any(map(_varies, phrases(weapon.attack))):
        with suppress(NeedsGame, TooManyOutcomes):
            return max(weights_of(weapon.attack, pack, Place(0, 0)))
    return min(_ANY, sum(map(_bound, [weapon.attack, *adds])))


def _bound(formula: f.Formula) -> int:
    with suppress(NeedsGame):
        return max(0, bounds_of(formula, {})[1])
    return _ANY


def _varies(part: Phrase) -> bool:
    return isinstance(part, f.Variable | f.HasLabel)


def _last_turn(pack: Pack, monster: Monster, missions: Sequence[Mission]) -> int:
    """The last on which it can be met. A boss that is sure to come sooner isn't met later."""
    last = max((mission.last_turn for mission in missions), default=pack.settings.last_turn)
    if not isinstance(monster, Boss) or monster.appears is None:
        return last
    scale = pack.settings.darkness_scale
    with suppress(NeedsGame):
        for turn in range(1, last):
            variables = {"darkness": (scale.low, scale.high), "turn": (turn, turn)}
            if bounds_of(monster.appears, variables)[0]:
                return turn
    return last


def _stops_all(pack: Pack, resistances: list[s.Resist], blows: list[Blow], turn: int) -> bool:
    scale, party = pack.settings.darkness_scale, pack.settings.party_size
    variables: dict[str, Bounds] = {
        "turn": (turn, turn),
        "darkness": (scale.low, scale.high),
        "heroes": (party.low, party.high),
    }

    def least(resist: s.Resist) -> int | None:
        with suppress(NeedsGame):
            return bounds_of(resist.amount, variables)[0] if resist.amount else None
        return 0

    return not any(
        damage_left(blow.most, [least(it) for it in resistances if resists(it, blow.packet)])
        for blow in blows
    )


def _finding(context: Context, monster: Monster, turn: int, best: Blow) -> Finding:
    field = "time_modifier" if turn > 1 and getattr(monster, "time_modifier", None) else "effect"
    lead = "No" if turn == 1 else f"From turn {turn}, no"
    hints = ["Lower its resistance, or make sure that a party has attachments or bombs by then."]
    if best.most < _ANY:
        hints.insert(0, f"The best roll of {quoted(best.weapon.name)} is {best.most}.")
    return Finding(
        f"{lead} weapon can hurt {quoted(monster.name)} without attachments.",
        context.places.of(monster, field),
        tuple(hints),
    )


_EXAMPLE = """\
weapon "Cudgel" {{ attack: d4 }}
boss "Rat King" {{ time modifier: resist {} }}
"""

CHECK = Check(
    code="invulnerable-target",
    severity="warning",
    summary="No bare weapon can hurt a monster.",
    explanation=(
        "On some turn that the game can reach, the monster's own resistance stops the best roll "
        "of every weapon, and of every hero's own attack. A party that hasn't found the right "
        "attachments can't win that fight."
    ),
    bad=_EXAMPLE.format("(turn / 5)"),
    mended=_EXAMPLE.format("(min(2, turn / 5))"),
    find=find,
)
