"""Tables as a designer first typed them, with no thought of the language."""
# ruff: noqa: E501

import pytest

from lu_lang.model.figures import Boss
from lu_lang.model.items import Weapon
from tests.helpers import lu, pack_of, write_files
from tests.sheets.tools import WORDS, imported, where

SLOTS = "grip trigger bullets barrel counterweight hilt shaft blade point"
VOCABULARY = WORDS + "\n".join(f"slot {slot}" for slot in SLOTS.split())
WEAPONS = """\
Weapon|MeleeRanged|HandsNeeded|AttachmentPoints|BaseDice
Greatsword|Melee|2|Counterweight, Hilt, Blade, Point|5
Polearm|Melee + 1|2|Counterweight, Hilt, Shaft, Point|4
Bayonet|Melee|0|Barrel, Blade, Point|4
Crossbow|Ranged|1|Grip, Trigger, Shaft or Barrel, Point (w/ Shaft) or Bullets (w/ Barrel)|4
Robot|Special|2|Counterweight or Hilt, Blade or Shaft, Point|4
""".replace("|", "\t")
COLUMNS = {"MeleeRanged": "range", "HandsNeeded": "hands", "AttachmentPoints": "slots"}
BOSSES = """\
Primary Trait|Secondary Trait|Boss Name|Appears When|Time Modifier
Electric|Mag/Grav|Gnome Lord|d6 + Turn Number > 15
Steam|Unholy|Satanic Automaton|d6 + Turn Number (+2 if Demonic room) > 20|None
Mag/Grav|Chemical|Juggernaut|d6 + Darkness (+2 if Mag/Grav room) > 18|Damage = 2d6 + (Turn Number / 3)
Steam|Chemical|Golem|d6 + Darkness (+2 if steam or gravitational room) > 19
Steam|Electric|Lightning Robot|d6 + Darkness (+2 if electrical room) > 18|Minions: (Turn Number -10) /2
""".replace("|", "\t")


def test_weapons(tmp_path):
    columns = COLUMNS | {"BaseDice": "attack: {} white"}
    pack, remarks, text = imported(tmp_path, "pasted.txt", WEAPONS, VOCABULARY, columns=columns)
    rows = [
        ("Greatsword", 1, 2, "counterweight, hilt, blade, point", 5),
        ("Polearm", 2, 2, "counterweight, hilt, shaft, point", 4),
        ("Bayonet", 1, 0, "barrel, blade, point", 4),
        (
            "Crossbow",
            1,
            1,
            "grip, trigger, shaft or barrel, point with shaft or bullets with barrel",
            4,
        ),
        ("Robot", 1, 2, "counterweight or hilt, blade or shaft, point", 4),
    ]
    form = '\nweapon "{}" {{\nrange: {}\nhands: {}\nslots: {}\nattack: {} white\n}}'
    assert pack.weapons == pack_of(VOCABULARY + "".join(form.format(*r) for r in rows)).weapons
    assert where(remarks) == [("unread-cell", 5, 2), ("unread-cell", 6, 2)]
    assert "# not imported: MeleeRanged: Special" in text


def test_a_number_of_dice_is_never_flat_damage(tmp_path):
    options = {"columns": COLUMNS | {"BaseDice": "attack"}, "meanings": {"ranged": "6"}}
    pack, remarks, _ = imported(tmp_path, "pasted.txt", WEAPONS, VOCABULARY, **options)
    assert {weapon.attack for weapon in pack.weapons} == {None}
    assert "which die" in remarks[0].message
    assert pack.find(Weapon, "Crossbow").range == 6

    words = VOCABULARY + '\nweapon "Cudgel" { attack: 2 blue }'
    pack, remarks, _ = imported(tmp_path, "pasted.txt", WEAPONS, words, **options)
    assert {weapon.attack.die for weapon in pack.weapons} == {"blue"}
    assert where(remarks) == [("assumed-die", None, 5), ("unread-cell", 6, 2)]


@pytest.mark.parametrize("order", [1, -1])
def test_bosses(order, tmp_path):
    rows = [[*line.split("\t"), ""][:5] for line in BOSSES.splitlines()]
    table = BOSSES if order == 1 else "\n".join("\t".join(row[::-1]) for row in rows)
    pack, remarks, text = imported(
        tmp_path, "pasted.txt", table, columns={"Appears When": "appears"}
    )
    expected = {
        "Gnome Lord": ("electric, fields", "d6 + turn > 15"),
        "Satanic Automaton": ("steam, unholy", "d6 + turn + (2 if room is unholy) > 20"),
        "Juggernaut": ("fields, chemical", "d6 + darkness + (2 if room is fields) > 18"),
        "Golem": ("steam, chemical", "d6 + darkness + (2 if room is steam or room is fields) > 19"),
        "Lightning Robot": ("steam, electric", "d6 + darkness + (2 if room is electric) > 18"),
    }
    for name, (traits, appears) in expected.items():
        [boss] = pack_of(f'{WORDS}boss "B" {{\ntraits: {traits}\nappears: {appears}\n}}').bosses
        found = pack.find(Boss, name)
        assert (found.traits, found.appears) == (boss.traits, boss.appears)
        assert found.time_modifier == (() if name == "Satanic Automaton" else None)
    assert [remark.place.row for remark in remarks] == [4, 6]
    assert "Minions: (Turn Number -10) /2" in text


def test_with_no_pack_each_unknown_name_is_told_once(here):
    write_files(here, {"pasted.txt": BOSSES})
    result = lu("import", "pasted.txt", "--column", "Appears When=appears")
    assert result.exit_code == 0
    assert "appears: d6 + darkness + (2 if room is mag_grav) > 18" in result.stdout
    assert result.stderr.count("There is no trait called `steam`") == 1
