"""Keeps a witness clear of effects that the party can't refuse, and that could spoil it."""

from dataclasses import replace

from lu_lang.analysis.routes.dungeon import Dungeon
from lu_lang.analysis.routes.goals import Goal
from lu_lang.analysis.routes.influence import Influences
from lu_lang.analysis.routes.witness import Witness
from lu_lang.model.base import Declared
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Item, Quest
from lu_lang.model.rooms import Room
from lu_lang.rules import exploration as rules


def calm_part(dungeon: Dungeon, influences: Influences) -> Dungeon:
    """The dungeon with its meddling rooms shuffled to the bottom of the deck."""
    if not influences.meddlers:
        return dungeon
    traits = {name for kind, name in influences.meddlers if kind == "trait"}
    if not traits and not any(map(influences.meddles, dungeon.rooms)):
        return dungeon
    rooms = [
        room
        for room in dungeon.rooms
        if not influences.meddles(room) and traits.isdisjoint(dungeon.shape(room).traits)
    ]
    return replace(dungeon, rooms=rooms)


def meddlers_on(
    witness: Witness, dungeon: Dungeon, goal: Goal, influences: Influences
) -> list[Declared]:
    """The meddling cards that no shuffle and no choice of heroes is known to avoid."""
    if not influences.meddlers:
        return []
    pack, mission = dungeon.pack, dungeon.mission
    in_play: list[Declared] = [mission, *pack.rules]
    if all(map(influences.meddles, pack.heroes)):
        in_play += pack.heroes
    if (
        isinstance(goal.card, Quest)
        and len(goal.stages) > 1
        and influences.meddles_when_held(goal.card)
    ):
        return [goal.card]
    decks: list[list[Encounter] | list[Item | Quest]] = [
        rules.deck_cards(pack, mission, Encounter),
        rules.treasure_cards(pack, mission),
    ]
    for deck in decks:
        for step in witness[:-1] if any(map(influences.meddles, deck)) else ():
            if step.is_new:
                traits = dungeon.shape(pack.named(Room)[step.room]).traits
                matching = [
                    card
                    for card in deck
                    if step.darkness in rules.drawn_at(card, traits, dungeon.boss_traits, mission)
                    and card is not goal.card
                ]
                spare = sum(card.copies for card in matching if not influences.meddles(card))
                in_play += matching if spare < len(witness) - 1 else []
    return [card for card in in_play if influences.meddles(card)]
