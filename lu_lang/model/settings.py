"""The numbers of the rules. A pack changes them in `settings`, and a mission for itself."""

from typing import Annotated

from annotated_types import Interval

from lu_lang import limits
from lu_lang.model.base import ON_SCALE, Ends, Frozen, about
from lu_lang.model.values import Between, DamageType, Natural, Positive, Range, Whole, YesNo

Small = Annotated[Whole, Interval(ge=1, le=20)]


class Settings(Frozen):
    """The rule settings. Write `settings { ... }` with no name, at most once in a pack."""

    darkness_scale: Annotated[Between, Ends(ge=0, le=limits.DARKNESS)] = about(
        "The lightest and the darkest Darkness.", Range.model_construct(low=1, high=20)
    )
    start_darkness: Annotated[Whole, ON_SCALE] = about(
        "The Darkness of the entrance. The default moves onto a scale that lacks it.", 1
    )
    last_turn: Annotated[Whole, Interval(ge=1, le=limits.TURNS)] = about(
        "The turn on which the boss appears whatever its roll.", 30
    )
    going_back: YesNo = about("Whether the party may go back toward the entrance.", True)
    encounter_widening: Natural = about("How far a shared trait widens an encounter's range.", 1)
    party_size: Annotated[Between, Ends(ge=1, le=12)] = about(
        "How many heroes can play.", Range.model_construct(low=1, high=6)
    )
    heroes_per_creature: Positive = about("One creature for this many heroes, rounded up.", 2)
    heroes_per_treasure: Positive = about("One treasure for this many heroes, rounded up.", 2)
    hero_health: Positive = about("The health of a hero that states none.", 15)
    rising_health: Positive = about("The health at which a downed hero rises after a win.", 1)
    healing_after_win: Natural = about("What each standing hero heals after a win.", 1)
    usual_move: Natural = about("The hexes that a figure moves in a round.", 3)
    usual_actions: Small = about("The actions that a figure takes in a round.", 1)
    usual_hands: Natural = about("The hands that a hero has for weapons.", 2)
    map_radius: Small = about("The radius of the tactical map, in hexes.", 4)
    starting_gap: Small = about("How many hexes apart the sides start.", 6)
    stalemate_rounds: Annotated[Whole, Interval(ge=1, le=limits.TURNS)] = about(
        "A fight of this many rounds is a stalemate.", 30
    )
    fleeing: YesNo = about("Whether the party may flee from an encounter.", True)
    consumable_uses: Positive = about("The uses of a bomb or a potion that states none.", 3)
    default_damage: DamageType | None = about("The damage type of an attack that states none.")
    seconds_per_turn: Natural = about("Table time for a turn, for estimates of play time.", 90)
    seconds_per_activation: Natural = about("Table time for one figure's part of a round.", 15)


SWITCHES = ("going back", "fleeing")
"""The settings that take yes or no."""
UNCHANGING = ("darkness scale", "start darkness", "party size", "default damage", "map radius")
"""The settings that no effect may override."""
