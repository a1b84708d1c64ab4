"""The shipped game holds everything that its design document names, and fills in the rest."""

from itertools import combinations

import pytest

from lu_lang.model.figures import Hero
from lu_lang.model.items import Base
from lu_lang.rules.builds import offered_slots

NAMED = {
    "traits": "steam, electric, fields, chemical, holy, unholy",
    "dice": "white, black, blue, red",
    "weapons": """Handgun, Long Gun, Weapon Thing, Short Blade, Greatsword, Crossbow, Knife,
        Polearm, Robot, Bayonet, Baton, Mace, Electric Gun""",
    "armours": "Breast Plate, Redcoat, Leather Jacket, Leather Duster",
    "gadgets": """Holy Aura Generator, Projectile Defense Generator, Magnetic Defense Generator,
        Organic Mass Repulsor, Thermal Equilibrium Generator, Welding Goggles and Gloves,
        Repulsor Ray, Active Field Detector, Perfectly Calibrated Active Field Detector,
        Remote Environment Detector, Superior Projectile Defense Generator,
        Superior Magnetic Defense Generator, Superior Organic Mass Repulsor,
        Superior Thermal Equilibrium Generator, Chronoplasm Distortion Device""",
    "bombs": "Sonic Bomb, Grenade, Acid Bomb, Holy Water, Nitroglycerin",
    "potions": "Restorative Tonic, Adrenaline Draft, Elixir of Metamorphosis",
    "heroes": """Big Game Hunter, Gadgeteer, Potion Master, Freemason, Grenadier, Master of Fields,
        Master of Electricity, Mesmerist, Musketeer, Aetherographer, Cowboy, Scientist,
        Vampire Hunter, Rogue""",
    "encounters": """Steam Trap, Battle Bot I, Battle Bot II, Battle Bot III, Battle Bot IV,
        Battle Bot V, Lightning Bug, Glow Worm, Eel Monster, Electric Trap, Ogre of Static,
        Charge Mites, Mental Replicator, Blink Beast, Displaced Dog, Magneto Monster,
        Hypnotic Toad, Magnetic Field Trap, Living Stones, Gravity Trap, Repulsor Beast,
        False Stalactites, Imp, Kobold, Abomination, Furies, Temptors, Acid Trap,
        Giant Spitting Cobra, Giant Frog, Gelatinous Blob, Minion, Chameleon""",
}


@pytest.mark.parametrize("shelf", NAMED)
def test_a_kind_holds_what_the_design_names(london, shelf):
    names = {name.strip() for name in NAMED[shelf].split(",")}
    assert {card.name for card in getattr(london, shelf)} == names


def test_ten_bosses_cover_the_ten_pairs_of_disciplines(london):
    pairs = combinations(sorted(["steam", "electric", "fields", "chemical", "unholy"]), 2)
    assert sorted(tuple(sorted(boss.traits)) for boss in london.bosses) == list(pairs)


def test_every_boss_has_a_whole_mission(london):
    assert sorted(m.boss for m in london.missions) == sorted(b.name for b in london.bosses)
    for mission in london.missions:
        assert mission.minutes and mission.flavour and len(mission.party) == 4, mission.name


def test_every_hero_is_suggested_for_some_mission(london):
    assert {hero for m in london.missions for hero in m.party} == set(london.named(Hero))


def test_the_room_deck_is_big_and_every_tile_is_a_choice(london):
    assert len(london.rooms) >= 30
    assert sum(room.copies for room in london.rooms) >= 48
    assert [room.name for room in london.rooms if len(set(room.exits)) < 2] == []


def test_there_are_ten_quests(london):
    assert len(london.quests) >= 10


def test_every_slot_has_an_attachment_in_the_deck(london):
    offered = {slot for base in london.every(Base) for slot in offered_slots(base)}
    assert {part.slot for part in london.attachments if part.darkness} == offered
