"""The booklet's rules, in general words with the pack's own numbers."""

from collections.abc import Container, Iterator

from lu_lang.english import counted, listed
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.formulas import NotatedDice, NumberDice
from lu_lang.model.items import Consumable
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Tile
from lu_lang.rules.exploration import start_darkness
from lu_lang.rules.notated_dice import MOST_EXPLOSIONS
from lu_lang.wording.palette import span

Article = tuple[str, list[str]]


def exploring(pack: Pack, kinds: Container[str]) -> Iterator[Article]:
    """`kinds` are those of the copy's pieces."""
    rules, scale = pack.settings, pack.settings.darkness_scale
    yield "The game", [
        f"{span(rules.party_size)} players each take a hero. Together you go from room to room, "
        "gathering gear, until the mission's boss appears. Defeat it and you all win. If every "
        "hero is down, you all lose.",
        f"Each room has a Darkness from {scale.low} to {scale.high}, which decides the encounters "
        "and treasures that can be found in it. The exits that you choose steer it.",
        "A mission's page outranks these rules, and so does a card. A * on a card marks a usual "
        "number that some missions change. Division rounds down.",
    ]  # fmt: skip
    marks = [*["“Spare”"] * ("spare" in kinds), "“Set aside”", "“Not in the deck”"]
    marks += ["“Map tile”"] * bool(pack.named_rooms)
    repeats = any(pick.repeats for hero in pack.heroes for pick in hero.chooses)
    yield "Setting up", [
        f"Bring: {listed(['A pencil and paper', *_dice(pack)], most=100)}.",
        "Mission: Choose one, and read its page aloud.",
        "Heroes: Each player takes a different hero, and its gear. Starting gear, rewards and "
        "whatever else a card brings into play come from outside the decks."
        + " A bomb or a potion that is chosen again shares one card: add up its uses."
        * (repeats and bool(pack.every(Consumable))),
        "Decks: Shuffle the rooms, the encounters and the treasures apart, leaving out cards "
        f"marked {listed(marks, 'or')}.",
        f"Entrance: Lay it down. The game starts there on turn 0, at Darkness "
        f"{start_darkness(rules)}. It gives no cards.",
    ]  # fmt: skip
    yield "A turn", [
        "Move: Advance the turn and choose an unused exit. Draw the top room and lay its arrow "
        "against that exit. If the place is taken, the tunnel runs straight on to the first free "
        "one.",
        "Darkness: Add the exit's number, and then the new room's shift, staying within "
        f"{span(scale)} each time. The room keeps this Darkness.",
        "Hazards: Follow each “On entry” of the room's traits, and then the room's own.",
        "Quests: See whether the room meets one that you hold.",
        "The boss: Roll for it. If it appears, fight it in place of the rest of the turn.",
        f"Encounter: Draw {_share(rules.heroes_per_creature)}, and fight.",
        f"Treasure: Draw {_share(rules.heroes_per_treasure)}, even if there was no fight.",
    ]  # fmt: skip
    drawing = [
        "Turn cards over until one's range holds the Darkness, and discard the others. An empty "
        "deck takes back its discards, shuffled. If a whole pass finds none, there is no card."
    ]
    if rules.encounter_widening:
        drawing.append(
            "An encounter that shares any trait with the room has its range widened by "
            f"{rules.encounter_widening} each way."
        )
    if "stand-in" in kinds:
        drawing.append("Some cards only stand in for a larger one. Take that when you draw them.")
    yield "Drawing a card", drawing
    if pack.quests:
        yield "Quests", [
            "A quest stays with the party. It is met by the first new room, after the one where it "
            "was drawn, that fits its words. Stages are met in order, each in a new room."
            + " One that asks for deeds is met as it says." * any(it.stages for it in pack.quests)
        ]  # fmt: skip
    if any(not way.is_plain for tile in pack.every(Tile) for way in tile.exits):
        yield "Doors", [
            "An exit that names a room leads there and draws no tile. The first time, lay that map "
            "tile as a new room. After that it keeps its Darkness and gives nothing.",
            "“Only if” is tested each time. An item that you spend leaves the game, and the exit "
            "stays open, as does one back that asks for the same item. Going back is never locked.",
            "Take what a room contains once, with its treasure.",
        ]  # fmt: skip
    if any(room.darkness for room in pack.rooms):
        yield "Rooms with a Darkness", [
            "Such a room fits only an exit that leads to that Darkness, before any shift. Draw "
            "until one fits, and shuffle the others back."
        ]  # fmt: skip
    yield "Going back", [
        "In place of a new exit, you may go back to the room from which this one was first "
        "entered, unless this one is one way. You may also walk through a used exit again. Either "
        "takes a turn and a boss roll at that room's Darkness, and gives nothing."
        if rules.going_back
        else "The party can't go back."
    ]  # fmt: skip
    yield "The boss", [
        "It appears whatever the roll on the mission's last turn, when you have no way on, or when "
        "you take an exit with no room left to draw. Its time modifier uses the turn on which it "
        "appeared, and never falls below 0.",
        "Rooms marked I and II have the boss's first and second trait, with its hazard.",
    ]  # fmt: skip


def numbered_dice(pack: Pack) -> set[int | None]:
    """The sides of each that the pack rolls. None is a Fudge die."""
    parts = phrases(pack.every(Declared))
    return {part.sides for part in parts if isinstance(part, NumberDice | NotatedDice)}


def _dice(pack: Pack) -> list[str]:
    kinds = numbered_dice(pack)
    numbered = [f"a d{sides}" for sides in sorted(filter(None, kinds))]
    return [
        *numbered,
        *["Fudge dice"] * (None in kinds),
        *(f"{die.name} dice" for die in pack.dice),
    ]


def _notation(pack: Pack) -> Iterator[str]:
    """Explains only what the pack's cards use."""
    used = [part for part in phrases(pack.every(Declared)) if isinstance(part, NotatedDice)]
    if any(dice.keeps for dice in used):
        yield "Keeping: 4d6kh3 rolls four d6 and keeps the highest three. “kl” keeps the lowest."
    if any(dice.explodes for dice in used):
        yield (
            "Exploding: When a die with a “!” shows its top number, roll it again and add that, "
            f"up to {MOST_EXPLOSIONS} times."
        )
    if any(dice.sides is None for dice in used):
        yield "Fudge dice: Each dF is −1, 0 or +1."


def _share(heroes: int) -> str:
    return "one for each hero" if heroes == 1 else f"one for every {heroes} heroes, rounded up"


def fighting(pack: Pack) -> Iterator[Article]:
    rules = pack.settings
    yield "The map", [
        f"Fights take place on hexes, up to {rules.map_radius} from the middle. The sides line up "
        f"{counted(rules.starting_gap, 'hex')} apart. One figure stands on a hex, figures can "
        "pass through each other, and nothing blocks a line of sight."
    ]  # fmt: skip
    yield "A round", [
        "The heroes activate in seat order, and then the monsters. Each may move up to its move, "
        f"usually {counted(rules.usual_move, 'hex')}, and then take "
        f"{counted(rules.usual_actions, 'action')}: an attack, a reload or an “Action” on a card. "
        "A “Free action” costs none. Rounds never advance the turn.",
        "Monsters: Each goes for the nearest hero. Ties go to the lowest health, then seat order.",
    ]  # fmt: skip
    usual = f", {rules.default_damage} unless it says otherwise" if rules.default_damage else ""
    yield "Attacks", [
        "Choose a target in range and roll the attack's dice. Each face that isn't blank counts "
        "1, and a numbered die counts its number. “1 per” a symbol adds 1 for each that shows. An "
        "attack worth 1 or more is a hit.",
        "Dice: First add all that cards add, and then replace as many as are there to replace.",
        *_notation(pack),
        f"Damage: An attack has one type{usual}. What a hit “also deals” is counted apart.",
        "Resistance: Add up all that applies, and take it from each lot of damage, down to 0. A "
        "room's damage isn't an attack.",
    ]  # fmt: skip
    gear = [
        f"A hero has {counted(rules.usual_hands, 'hand')} for weapons, and wears one armour. "
        "Putting a weapon away for another takes the move. Gear that needs a skill works only for "
        "a hero who has it.",
        "Reload: After each shot, the weapon needs that many actions. It is free between rooms.",
        "Uses: Each action of such a card spends one. Discard it after the last.",
    ]
    if pack.slots:
        gear.append(
            "Slots: Each holds one attachment of its kind, moved only between fights. “Or” is one "
            "slot that takes either. “With” needs another slot to be used as that kind."
        )
    yield "Gear", gear
    if pack.statuses:
        yield "Statuses", [
            "A status lasts as long as the card that gave it says, or else until the fight ends "
            "(outside one, the turn). Gaining it again renews it and doesn't stack."
        ]  # fmt: skip
    healing = f", and the others heal {rules.healing_after_win}" * bool(rules.healing_after_win)
    yield "The end of a fight", [
        "A monster at 0 health is defeated, and a hero at 0 is down. After a win, heroes who are "
        f"down rise with {rules.rising_health} health{healing}.",
        "Fleeing: With a way back, you may flee from anything but the boss. Each monster gets a "
        "free attack, there is no treasure, and your next move is back."
        if rules.fleeing
        else "The party can't flee.",
        f"Stalemate: A fight of {counted(rules.stalemate_rounds, 'round')} ends the game, drawn.",
    ]  # fmt: skip
