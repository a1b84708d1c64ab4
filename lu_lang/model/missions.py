"""Missions, and rules that hold in all of them."""

from typing import Annotated

from lu_lang.model import aspects as a
from lu_lang.model.base import DISTINCT, LOOKS, NEEDED, Ends, Form, Ref, about
from lu_lang.model.card_sets import MissionCards
from lu_lang.model.effects import TableEffects
from lu_lang.model.footprints import (
    ONLY_NAMES,
    Arrival,
    Brings,
    Runs,
    When,
    decides,
)
from lu_lang.model.settings import Settings
from lu_lang.model.stages import Objective
from lu_lang.model.values import CARD, Between, Card, HeroName, PlaceCondition

DeckCards = Annotated[MissionCards, DISTINCT, ONLY_NAMES]
"""The decks that a mission starts with are for `rules.exploration` to say."""
Ending = Annotated[PlaceCondition, decides(a.ENDING)]


class Mission(Settings, Card):
    """One way to play. It takes any setting too, and holds the pack's value for the rest."""

    keyword = "mission"

    boss: Annotated[
        Annotated[str, CARD, Ref(("boss",), "boss")] | None, Brings(Arrival.NO_COPY), NEEDED
    ] = about(
        "The boss, whose traits also fill `boss primary` and `boss secondary`. A mission with "
        "another way to win needs none, and is then lost when a boss would have to come."
    )
    entrance: Annotated[str, CARD, Ref(("entrance",), "entrance"), ONLY_NAMES] | None = about(
        "Where it starts. Needed only if its own pack, with its bases, has several entrances."
    )
    minutes: Annotated[Between, Ends(ge=1), LOOKS] | None = about("The likely play time.")
    party: Annotated[tuple[HeroName, ...], DISTINCT, ONLY_NAMES] = about(
        "The suggested heroes. A smaller party takes the first.", ()
    )
    adds: DeckCards = about(
        "Cards that are set aside, to shuffle into their decks: names, or sets such as "
        '`damp rooms` and `cards from "Pack"`.',
        (),
    )
    leaves_out: DeckCards = about(
        "Cards to take out of their decks, in the same way. A name in `adds` outranks a set.", ()
    )
    objective: Annotated[
        Objective | None,
        Form("objective", "a quest's name in double quotes", '"Quest"'),
        Runs(When.SET_UP),
    ] = about(
        "A quest that the party starts with. Finishing it, and all that it `leads to`, wins. "
        "Failing one of them loses."
    )
    win: Ending | None = about("Another way to win, tested before each boss roll.")
    lose: Ending | None = about("Another way to lose, tested after `win`.")
    effect: TableEffects = about("Its own rules.", ())


class Rule(Card):
    """Effects that hold in every mission."""

    keyword = "rule"

    effect: TableEffects = about("What holds.", ())
