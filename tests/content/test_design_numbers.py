"""The design document's own numbers and formulas, which no balancing may alter."""

from fractions import Fraction
from itertools import product

import pytest

from lu_lang.analysis.dice.distributions import distribution
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss, Encounter, Hero
from lu_lang.model.items import Armour, Quest, Weapon
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Die
from lu_lang.rules.formulas import Place

DICE = {
    "white": {"dot": 2, "star": 1, "blank": 3},
    "black": {"dot": 4, "star": 1, "blank": 1},
    "blue": {"dot": 2, "star": 1, "bolt": 1, "blank": 2},
    "red": {"dot": 2, "star": 1, "flame": 1, "blank": 2},
}

# Hands, dice and slots.
WEAPONS = {
    "Handgun": (1, 3, "grip, trigger, bullets"),
    "Long Gun": (2, 4, "grip, trigger, barrel, bullets"),
    "Weapon Thing": (
        1,
        3,
        "counterweight or grip or hilt, shaft or blade or barrel, point or bullets",
    ),
    "Short Blade": (1, 4, "hilt, blade, point"),
    "Greatsword": (2, 5, "counterweight, hilt, blade, point"),
    "Crossbow": (1, 4, "grip, trigger, shaft or barrel, point with shaft or bullets with barrel"),
    "Knife": (1, 3, "hilt, point"),
    "Polearm": (2, 4, "counterweight, hilt, shaft, point"),
    "Robot": (2, 4, "counterweight or hilt, blade or shaft, point"),
    "Bayonet": (0, 4, "barrel, blade, point"),
    "Baton": (1, 3, "hilt, shaft, point"),
}

# Traits; what the d6 is added to; the room bonus and its traits; the number to beat.
BOSSES = {
    "Lightning Robot": ("steam electric", "darkness", 2, "electric", 18),
    "Clockwork Hypnotist": ("steam fields", "darkness", 0, "", 16),
    "Satanic Automaton": ("steam unholy", "turn", 2, "unholy", 20),
    "Golem": ("steam chemical", "darkness", 2, "steam fields", 19),
    "Gnome Lord": ("electric fields", "turn", 0, "", 15),
    "Vampire": ("electric unholy", "darkness turn", 2, "unholy", 36),
    "Mad Scientist": ("electric chemical", "darkness turn", 0, "", 36),
    "Succubus": ("fields unholy", "turn", 4, "unholy", 19),
    "Juggernaut": ("fields chemical", "darkness", 2, "fields", 18),
    "Acid Demon": ("unholy chemical", "darkness", 2, "chemical unholy", 17),
}

TIME_MODIFIERS = {
    "Lightning Robot": ['after self appears: summon ((turn - 10) / 2) "Minion"'],
    "Clockwork Hypnotist": ["raise full health of self by turn + 10"],
    "Satanic Automaton": [],
    "Golem": ["resist (turn / 5 + 1)"],
    "Vampire": ["after self appears: set gaze of self to (turn - 5) / 3"],
    "Juggernaut": ["add turn / 3"],
    "Acid Demon": ["set range of self to turn / 3 + 3"],
}

# The words of each card's effects that carry a number of the design's.
EFFECTS = {
    "Lightning Tip": ["replace 2 white with 2 blue"],
    "Chainsaw Blade": ["add 1 black"],
    "Holy Hilt": ["add 1 per star"],
    "Gravity Focus": ["if damage > 0: push"],
    "Shock Generating Hilt": ["add 1 electric damage"],
    "Magnetic Wave Hilt": ['"Slowed" to the target for 1 round'],
    "Slowed": ["drop 1 die", "lower move of self by 1"],
    "Unholy Hilt": ["add 1 unholy damage"],
    "Hallowed Hilt": ["is unholy: add 1 holy damage"],
    "Breast Plate": ["resist 2 physical from attacks", "resist 1 fields from attacks"],
    "Redcoat": ["resist 1 physical or electric from attacks"],
    "Leather Jacket": ["resist 1 physical or heat from attacks"],
    "Leather Duster": ["resist 1 physical or electric or heat from attacks"],
    "Holy Aura Generator": ["within 2 "],
    "Projectile Defense Generator": ["resist 2 from projectile attacks"],
    "Superior Projectile Defense Generator": ["resist 3 from projectile attacks"],
    "Magnetic Defense Generator": ["resist 1 from metal attacks"],
    "Superior Magnetic Defense Generator": ["resist 2 from metal attacks"],
    "Organic Mass Repulsor": ["resist 1 from wood or flesh attacks"],
    "Superior Organic Mass Repulsor": ["resist 2 from wood or flesh attacks"],
    "Thermal Equilibrium Generator": ["resist 1 heat or cold."],
    "Superior Thermal Equilibrium Generator": ["resist 2 heat or cold."],
    "Welding Goggles and Gloves": ["resist 2 heat from attacks"],
    "Active Field Detector": ["if d6 <= 2: discard"],
    "Perfectly Calibrated Active Field Detector": ["if d4 = 1: discard"],
    "Chronoplasm Distortion Device": ["lower turn by 2."],
    "Sonic Bomb": ["deal d4 damage to the target"],
    "Grenade": ["d6 damage to the target", "d4 damage to other figures within 2 "],
    "Acid Bomb": ["d8 acid damage to the target"],
    "Corroding": ["d4 acid damage"],
    "Holy Water": ["d8 holy damage to the target", "d6 holy damage to other unholy", "within 1 "],
    "Nitroglycerin": ["d8 damage to the target", "d4 damage to other figures within 1 "],
    "Restorative Tonic": ["by 2d6."],
    "Adrenaline Rush": ["2 * move of self", "melee: add 1 white", "resist 1 physical from attacks"],
    "Raging Beast": ["raise actions of self by 1", "resist 2 from attacks"],
    "Clockwork Soldier": ["resist 1 physical or heat from attacks"],
    "Electric Gun": ["for 2 white electric damage"],
    "Freemason": ["allies within 5 "],
    "Master of Electricity": ["is electric: add 1 white", "resist 1 electric."],
    "Cowboy": ["resist 1 from attacks"],
    "Mental Replicator": ["set images of self to 3"],
}

GEAR = {
    "Big Game Hunter": ({"Long Gun": 1, "Handgun": 2}, []),
    "Gadgeteer": ({"Robot": 1}, [2]),
    "Potion Master": ({}, [12]),
    "Freemason": ({"Breast Plate": 1, "Greatsword": 1, "Mace": 1, "Holy Water": 2}, []),
    "Master of Electricity": ({"Electric Gun": 1}, []),
    "Musketeer": ({"Redcoat": 1, "Handgun": 1, "Long Gun": 1, "Bayonet": 1, "Baton": 1}, []),
    "Cowboy": ({"Lariat": 1}, [1]),
}


@pytest.mark.parametrize("name", DICE)
def test_dice(london, name):
    assert {face.symbols[0]: face.count for face in london.find(Die, name).faces} == DICE[name]


@pytest.mark.parametrize("name", WEAPONS)
def test_weapons(london, name):
    weapon = london.find(Weapon, name)
    hands, dice, slots = WEAPONS[name]
    assert (weapon.hands, spell(weapon.attack)) == (hands, f"{dice} white")
    assert ", ".join(map(spell, weapon.slots)) == slots


@pytest.mark.parametrize("name", BOSSES)
def test_bosses_appear_by_their_formulas(london, name):
    boss = london.find(Boss, name)
    traits, terms, bonus, bonus_traits, beat = BOSSES[name]
    assert boss.traits == tuple(traits.split())
    rooms = [{trait.name} for trait in london.traits] + [set(bonus_traits.split())]
    for darkness, turn, room in product(range(11, 21), (9, 12, 15, 18), rooms):
        place = Place(darkness, turn, frozenset(room))
        total = sum(getattr(place, term) for term in terms.split())
        total += bonus if room & set(bonus_traits.split()) else 0
        chance = Fraction(sum(total + roll > beat for roll in range(1, 7)), 6)
        assert distribution(boss.appears, london, place).get(1, 0) == chance, place


@pytest.mark.parametrize("name", TIME_MODIFIERS)
def test_time_modifiers(london, name):
    assert list(map(spell, london.find(Boss, name).time_modifier)) == TIME_MODIFIERS[name]


@pytest.mark.parametrize("name", EFFECTS)
def test_effects(london, name):
    text = " ".join(f"{spell(effect)}." for effect in london.find(Declared, name).effect)
    assert [words for words in EFFECTS[name] if words not in text] == [], text


@pytest.mark.parametrize("name", GEAR)
def test_starting_gear(london, name):
    hero = london.find(Hero, name)
    items, picks = GEAR[name]
    assert items.items() <= {stack.item: stack.count for stack in hero.starts_with}.items()
    assert [pick.count for pick in hero.chooses] == picks


@pytest.mark.parametrize(
    ("name", "attack"),
    [("Juggernaut", "2d6"), ("Raging Beast", "d6"), ("Electric Gun", "3 white")],
)
def test_attacks(london, name, attack):
    assert spell(london.find(Declared, name).attack) == attack


def test_the_lightning_bug(london):
    assert spell(london.find(Encounter, "Lightning Bug").attack) == "2 white + 2 blue + 1 per bolt"


def test_the_journal_leads_to_the_stein(london):
    quest = london.find(Quest, "Demonbane's Journal")
    assert list(map(spell, quest.find)) == ["room is electric and darkness >= 15"]
    assert quest.reward == ("Stein of Healing",)


def test_heavy_armour(london):
    heavy = {armour.name for armour in london.every(Armour) if "heavy" in armour.tags}
    assert heavy == {"Breast Plate", "Leather Duster"}


def test_seven_gadgets_can_be_chosen_at_the_start(london):
    assert sum("standard" in gadget.tags for gadget in london.gadgets) == 7


def test_settings(london):
    rules = london.settings
    assert (spell(rules.darkness_scale), spell(rules.party_size)) == ("1..20", "1..6")
    assert (rules.start_darkness, rules.encounter_widening, rules.consumable_uses) == (1, 1, 3)


def test_the_mace_is_moderate_and_the_blackjack_light(london):
    attacks = [spell(london.find(Weapon, name).attack) for name in ("Mace", "Blackjack")]
    assert attacks == ["4 white", "3 white"]


def test_every_mission_starts_at_the_entrance_and_keeps_the_usual_pace(london):
    settings = {
        (m.start_darkness, m.seconds_per_turn, m.seconds_per_activation) for m in london.missions
    }
    assert settings == {(1, 90, 15)}
    assert spell(london.find(Mission, "Into the Mad Scientist's Lair").minutes) == "45..60"
