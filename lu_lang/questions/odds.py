"""The exact odds of dice, attacks and builds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from lu_lang import limits
from lu_lang.analysis.attacks.ranking import rank_builds
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.analysis.attacks.summary import (
    BestBuilds,
    Odds,
    OddsComparison,
    compared,
    odds_given,
    odds_of,
)
from lu_lang.compile.questions import compile_question
from lu_lang.diagnostics import UsageError
from lu_lang.english import a, did_you_mean, quoted
from lu_lang.model.base import Declared, Form, Supplies
from lu_lang.model.context import PLACE
from lu_lang.model.figures import FigureCard, Hero
from lu_lang.model.formulas import Expression, Formula
from lu_lang.model.items import Armour, Attachment, Item, Weapon
from lu_lang.model.pack import Pack
from lu_lang.model.values import DamageType
from lu_lang.names import near_names
from lu_lang.questions import situations
from lu_lang.questions.conditions import compile_condition, read_given
from lu_lang.questions.varying import Values, varied
from lu_lang.rules.builds import GearPart
from lu_lang.rules.made_formulas import number
from lu_lang.workspace.loading import PackLike, loaded

_Roll = Annotated[
    Expression, Form("formula", "dice or a formula", "2d6 + 1"), Supplies(PLACE | {"dice", "party"})
]


@dataclass(frozen=True, kw_only=True)
class Situation:
    """Whom an attack is against, where and when. Cards go by name."""

    against: str | None = None
    """A figure, or an armour that someone wears."""
    wearing: Sequence[str] = ()
    held_by: str | None = None
    deals: str | None = None
    mission: str | None = None
    room: str | None = None
    darkness: int | None = None
    turn: int = 1
    round: int = 1
    heroes: int = 1


ALONE = Situation()


def odds(
    pack: PackLike,
    what: str,
    attachments: Sequence[str] = (),
    situation: Situation = ALONE,
    settings: Values | None = None,
) -> Odds:
    """`what` is a formula, or the name of a weapon or a figure. Raises `UsageError`.

    It can end in a condition: `2d6 given result >= 7`. `settings` are as for `simulate`.
    """
    pack = varied(loaded(pack), settings, situation.mission)
    striker = Striker(pack)
    attack, condition = read_given(what, partial(_read, pack))
    duel = _duel(striker, attack, attachments, situation)
    with situations.refusing_too_many_outcomes():
        return odds_given(striker, duel, condition) if condition else odds_of(striker, duel)


def compare(first: Odds, second: Odds) -> OddsComparison:
    """How often one roll of the first is higher than, equal to or lower than one of the second."""
    return compared(first, second)


def best_builds(
    pack: PackLike,
    weapon: str | None = None,
    attachments: Sequence[str] = (),
    situation: Situation = ALONE,
    top: int = 10,
    found_by: int | None = None,
    settings: Values | None = None,
) -> BestBuilds:
    """The best builds of a weapon, or the best of each weapon, by the mean damage of one attack.

    `found_by` leaves out gear that is drawn only deeper than that Darkness.
    """
    pack = varied(loaded(pack), settings, situation.mission)
    situations.within(top, 1, limits.COPIES, "The number of builds")
    if attachments and weapon is None:
        raise UsageError("Attachments need a weapon to go on.", "Name one.")

    def is_open(item: Item) -> bool:
        return found_by is None or item.darkness is None or item.darkness.low <= found_by

    striker = Striker(pack)
    chosen = None if weapon is None else pack.find(Weapon, weapon)
    duel = _duel(striker, chosen, attachments, situation)
    with situations.refusing_too_many_outcomes():
        ranking = rank_builds(striker, duel, chosen, is_open)
        if not ranking.builds:
            raise UsageError("This pack has no weapon with an `attack` that could be used here.")
        builds = [odds_of(striker, build) for build, _ in ranking.builds[:top]]
    return BestBuilds(builds, ranking.tried, ranking.complete, ranking.unknown)


def _duel(
    striker: Striker,
    attack: Weapon | FigureCard | Formula | None,
    attachments: Sequence[str],
    situation: Situation,
) -> Duel:
    """With no attack, it is a frame for any weapon."""
    pack = striker.pack
    mission = situations.mission_or_plain(pack, situation.mission)
    room, traits = situations.room_of(pack, mission, situation.room)
    target: FigureCard | None = None
    gear = [pack.find(Item, name) for name in situation.wearing]
    if situation.against is not None:
        if armour := pack.lookup(Armour, situation.against):
            gear.insert(0, armour)
        else:
            target = pack.find(FigureCard, situation.against)
    darkness, deals = situation.darkness, situation.deals
    duel = Duel(
        attack or number(0),
        tuple(_part(pack, name) for name in attachments),
        deals and compile_question(pack, deals, DamageType, "damage type"),
        target=target,
        gear=tuple(gear),
        mission=mission,
        darkness=None if darkness is None else situations.on_scale(darkness, mission),
        turn=situations.within(situation.turn, 0, limits.TURNS, "The turn"),
        round=situations.within(situation.round, 1, limits.TURNS, "The round"),
        traits=traits,
        room=room,
        heroes=situations.party_size(situation.heroes, mission),
    )
    held = replace(duel, wielder=pack.find(Hero, situation.held_by) if situation.held_by else None)
    striker.vet(held if attack else duel)
    return held


def _read(
    pack: Pack, question: str, condition: str | None
) -> tuple[Weapon | FigureCard | Formula, Formula | None]:
    attack = _attack_of(pack, question)
    return attack, None if condition is None else compile_condition(pack, condition)


def _attack_of(pack: Pack, text: str) -> Weapon | FigureCard | Formula:
    if card := pack.lookup(Weapon, text) or pack.lookup(FigureCard, text):
        return card
    try:
        formula: Formula = compile_question(pack, text, _Roll, "roll")
    except UsageError:
        if other := pack.lookup(Declared, text):
            message = f"{quoted(other.name)} is {a(other.keyword)}, which has no attack to roll."
            hint = "Name a weapon or a figure, or write dice with their count, as in `2d6 + 1`."
            raise UsageError(message, hint) from None
        if re.search(r"(?i)\d|[-+*/(<>=]\s|^\s*$|^total .* on ", text):
            raise
        near = near_names(text, [*pack.named(Weapon), *pack.named(FigureCard)])
        message = f"This pack has no weapon or figure called {quoted(text)}."
        raise UsageError(message, *did_you_mean(list(map(quoted, near)))) from None
    return formula


def _part(pack: Pack, name: str) -> GearPart:
    weapon = pack.lookup(Weapon, name)
    return weapon if weapon and weapon.slot else pack.find(Attachment, name)
