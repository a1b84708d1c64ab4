from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import rulebook_of
from lu_lang.checks.remembering import of_named_cards
from lu_lang.compile.places import key_of
from lu_lang.english import quoted
from lu_lang.model import aspects as a
from lu_lang.model.base import Declared
from lu_lang.model.effects import Standing
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.figures import Boss, Encounter, Hero, Monster
from lu_lang.model.footprints import Way, footprint_of
from lu_lang.model.formulas import Pool
from lu_lang.model.items import Weapon
from lu_lang.model.missions import Mission
from lu_lang.rules.formulas import NeedsGame
from lu_lang.rules.missions import plain_mission

if TYPE_CHECKING:
    from lu_lang.analysis.attacks.hurting import Arsenal


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    guarded = [it for it in pack.every(Monster) if _resists(it) and context.sure(it)]
    if not guarded or not _sure_of_attacks(context):
        return
    plain = plain_mission(pack)
    for monster in guarded:
        missions = [it for it in pack.missions if it.boss == monster.name] or [plain]
        unsure = (it for it in missions if not _can_be_hurt(context, monster, it))
        findings = (_finding(context, monster, it) for it in unsure)
        if finding := next(filter(None, findings), None):
            yield finding


def _arsenal(context: Context) -> "Arsenal":
    from lu_lang.analysis.attacks.hurting import Arsenal

    return Arsenal(context.shared(rulebook_of))


def _can_be_hurt(context: Context, monster: Monster, mission: Mission) -> bool:
    """A "yes" holds for as long as the weapons that showed it stay as they are."""

    def work() -> bool:
        return bool(context.shared(_arsenal).attacks) and not _finding(context, monster, mission)

    def cards() -> list[Declared]:
        return [monster, mission, *context.shared(_arsenal).hurters[monster.name]]

    return of_named_cards(context, (_can_be_hurt, key_of(monster), mission.name), work, cards)


def _sure_of_attacks(context: Context) -> bool:
    pack = context.pack
    if not all(context.sure_of(it, "attack", "deals", "tags", "effect") for it in (Weapon, Hero)):
        return False
    rolled = {it.die for it in phrases((*pack.weapons, *pack.heroes)) if isinstance(it, Pool)}
    return all(context.sure(die, "faces") for die in pack.dice if die.name in rolled)


def _resists(monster: Monster) -> bool:
    return not (isinstance(monster, Encounter) and monster.trap) and any(
        write.way is Way.RAISE
        for effect in effects_of(monster)
        if isinstance(effect, Standing)
        for write in footprint_of(effect, monster).writes_to(a.RESISTANCE)
    )


def _finding(context: Context, monster: Monster, mission: Mission) -> Finding | None:
    arsenal = context.shared(_arsenal)
    turns = range(1, _last_turn(monster, mission) + 1)
    depths = _depths(monster, mission)

    def is_safe(turn: int, at_each: Iterable[int]) -> bool:
        return not any(arsenal.may_hurt(monster, mission, turn, darkness) for darkness in at_each)

    ends = dict.fromkeys((depths[0], depths[-1]))
    safe_ends = [end for end in ends if is_safe(turns[-1], [end])]
    if not safe_ends or not arsenal.attacks:
        return None
    # From the safest end, so that the safe depths come first.
    depths = depths if safe_ends[0] == depths[0] else depths[::-1]
    depths = depths[: bisect_left(depths, True, key=lambda it: not is_safe(turns[-1], [it]))]
    first = turns[bisect_left(turns, True, key=lambda it: is_safe(it, (depths[0], depths[-1])))]
    when = [f"from turn {first}"] * (first > 1)
    if len(depths) < len(_depths(monster, mission)):
        when.append(f"at Darkness {depths[-1]} or {'more' if depths.step < 0 else 'less'}")
    lead = ", ".join([*([" and ".join(when)] if when else []), "no"])
    hints = ["Lower its resistance, or make sure that a party has attachments or bombs by then."]
    if best := arsenal.best_roll:
        hints.insert(0, f"The best roll of {quoted(best[0].name)} is {best[1]}.")
    is_timed = isinstance(monster, Boss) and monster.time_modifier
    field = "time_modifier" if is_timed and (first > 1 or not monster.effect) else "effect"
    return Finding(
        f"{lead[0].upper()}{lead[1:]} weapon can hurt {quoted(monster.name)} without attachments.",
        context.places.of(monster, field),
        tuple(hints),
    )


def _depths(monster: Monster, mission: Mission) -> range:
    """The Darkness at which it can be met."""
    own = monster.darkness if isinstance(monster, Encounter) else None
    return (own or mission.darkness_scale).numbers()


def _last_turn(monster: Monster, mission: Mission) -> int:
    """The last on which it can be met. A boss that is sure to come sooner isn't met later."""
    if isinstance(monster, Boss) and monster.appears:
        scale = mission.darkness_scale
        with suppress(NeedsGame):
            for turn in range(1, mission.last_turn):
                variables = {"darkness": (scale.low, scale.high), "turn": (turn, turn)}
                if bounds_of(monster.appears, variables)[0]:
                    return turn
    return mission.last_turn


_EXAMPLE = """\
weapon "Cudgel" {{ attack: d4 }}
boss "Rat King" {{ time modifier: resist {} }}
"""

CHECK = Check(
    code="invulnerable-target",
    severity="warning",
    summary="No bare weapon can hurt a monster.",
    explanation=(
        "On some turn, and at some Darkness where it can be met, the monster's own resistance "
        "stops the best roll of every weapon in every hero's hands, and of every hero's own "
        "attack. A party that hasn't found the right attachments can't win that fight."
    ),
    bad=_EXAMPLE.format("(turn / 5)"),
    mended=_EXAMPLE.format("(min(2, turn / 5))"),
    find=find,
)
