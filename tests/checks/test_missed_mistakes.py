"""Mistakes that hang on what other cards can do, and designs that only look like them."""

import pytest

import lu_lang
from lu_lang.api.simulation import simulate
from tests.helpers import CASES, findings, pack_of, write_files

FAULTS = CASES / "faults"
CLUB = 'weapon "Club" { attack: d4 }\n'


def monster(effect, darkness="1..20"):
    fields = f"darkness: {darkness}\n health: 3\n attack: 1\n effect: {effect}"
    return f'encounter "Crab" {{\n {fields}\n}}\n'


@pytest.mark.parametrize(
    ("text", "lead"),
    [
        (monster("resist 5"), "No"),
        (monster("resist (darkness)"), "At Darkness 4 or more, no"),
        (monster("resist (darkness)", "6..9"), "No"),
        (monster("resist (10 - darkness)"), "At Darkness 6 or less, no"),
        (monster("resist (turn / 5)"), "From turn 20, no"),
        (monster("resist 5") + 'hero "Ann" { effect: add 1 }', "No"),
        (monster("resist (darkness)", "1..3"), None),
        (monster("resist 5") + 'hero "Ann" { effect: add 10 }', None),
        (monster("resist 5") + 'hero "Ann" { effect: ignore 2 resistance }', None),
        (monster("resist 5") + 'hero "Ann" { has: "Mad" }\nstatus "Mad" { effect: add 2 }', None),
        (monster("resist 5") + 'rule "Bless" { effect: add 2 }', None),
        (monster("resist 5") + 'trait holy\nweapon "Mace" { attack: (9 if room is holy) }', None),
        (monster('while the weapon is "Club": resist all') + CLUB.replace("Club", "Bat"), None),
        (monster("while round = 1: resist all"), None),
        (monster("resist (10 - 2 * heroes)"), None),
        (monster("while health of self > 1: resist all"), None),
    ],
)
def test_whether_a_weapon_can_hurt_is_settled_by_the_real_attack(text, lead):
    pack_of(CLUB + text)
    found = [it.message for it in findings(CLUB + text, "invulnerable-target")]
    assert found == ([f'{lead} weapon can hurt "Crab" without attachments.'] if lead else [])


@pytest.mark.parametrize(
    ("bonus", "crab", "eel"),
    [
        ("(9 if size of the target > 1)", "size: 1\n health: 3", "size: 2\n health: 3"),
        ("(9 if full health of the target > 5)", "health: 3", "health: 8"),
        ("(9 if move of the target > 5)", "health: 3", "health: 3\n move: 8"),
    ],
)
def test_monsters_that_a_card_tells_apart_are_each_attacked(bonus, crab, eel):
    text = f'{CLUB}field "size" {{ type: number }}\nhero "Ann" {{ effect: add {bonus} }}\n'
    for name, fields in ("Crab", crab), ("Eel", eel):
        text += monster("resist 5").replace("Crab", name).replace("health: 3", fields)
    pack_of(text)
    found = [it.message for it in findings(text, "invulnerable-target")]
    assert found == ['No weapon can hurt "Crab" without attachments.']


def test_a_weapon_is_tried_in_the_hands_of_the_one_hero_who_may_use_it():
    text = monster("resist 5") + 'hero "Ann" { effect: add 10 }\nhero "Bob"\n'
    for name, hero in ("Axe", "Ann"), ("Bat", "Bob"):
        text += f'weapon "{name}" {{\n attack: d4\n only for: "{hero}"\n}}\n'
    pack_of(text)
    assert not findings(text, "invulnerable-target")


def test_items_that_only_give_each_other_cannot_be_had():
    text = (FAULTS / "keys-give-each-other.lu").read_text()
    assert len(findings(text, "unobtainable-item")) == 2
    assert not findings(text.replace('"Red Key" {', '"Red Key" {\n  darkness: 1..20'))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("", "", "nothing raises `lamp`"),
        ("heal self by 1", "lower lamp by 1", "nothing raises `lamp`"),
        (" until lamp >= 3", "\n  win: 2 < lamp", "nothing raises `lamp`"),
        ("track lamp", "track lamp { limit: 3 }", "returns to 0 as soon as it reaches 3"),
        ("lamp >= 3", "lamp >= 3 and round > 2", "nothing raises `lamp`"),
        ("lamp >= 3", "lamp >= 3 or round > 2", None),
        ("heal self by 1", "raise lamp by 1", None),
        ("  outcomes:", "  counts: raise lamp by 1\n  outcomes:", None),
        ("track lamp", "track lamp { start: 3 }", None),
    ],
)
def test_a_scene_that_waits_in_vain(old, new, why):
    text = (FAULTS / "scene-never-ends.lu").read_text().replace(old, new)
    pack_of(text)
    assert [why in it.message for it in findings(text, "endless-wait")] == [True] * bool(why)


def test_a_rule_can_be_the_way_to_win():
    path = FAULTS / "rule-wins-game.lu"
    assert lu_lang.check(path) == []
    assert simulate(lu_lang.load(path), games=2, jobs=1).wins == 2


def test_a_mission_keeps_its_entrance_when_an_expansion_adds_one(london):
    text = """
        entrance "Manhole" { exits: +1, +2 }
        mission "Mine" { boss: "Gnome Lord" }
        change mission "Feet of Clay" { last turn: 25 }
    """
    starts = {it.name: it.entrance for it in pack_of(text, "london-underground").missions}
    assert starts.pop("Mine") is None
    assert set(starts.values()) == {london.entrances[0].name}


@pytest.mark.parametrize(("dealt", "health"), [("damage", 10), ("(damage) blunt", 15)])
def test_a_redirected_hit_keeps_its_type(dealt, health):
    text = f"""
        damage heat
        damage blunt
        settings {{ default damage: blunt }}
        hero "Ann"
        hero "Bob" {{
          effect:
            - resist all blunt
            - instead of one other ally takes damage: deal {dealt} damage to self
        }}
        creature "Imp" {{
          health: 1
          attack: 5
          deals: heat
        }}
        scenario "It" {{
          heroes: "Ann", "Bob"
          monsters: "Imp"
          script:
            - "Imp" attacks "Ann"
            - expect health of "Bob" = {health}
        }}
    """
    pack_of(text)
    assert not findings(text, "scenario-failed")


def test_art_is_looked_for_in_the_pack(here):
    cards = {"There": "art/a.png", "Gone": "art/b.png", "Out": "../c.png"}
    text = "".join(f'treasure "{name}" {{ art: "{path}" }}\n' for name, path in cards.items())
    write_files(here, {"game/cards.lu": text, "game/art/a.png": "", "c.png": ""})
    assert [(it.code, it.message) for it in lu_lang.check("game")] == [
        ("missing-art", 'The picture "art/b.png" isn\'t there.'),
        ("missing-art", 'The picture "../c.png" is outside the pack.'),
    ]


def test_text_that_is_too_long_is_found_beside_unfinished_cards_and_missing_art(here):
    text = f'weapon "Begun"\ntreasure "Saga" {{\n art: "no.png"\n flavour: "{"word " * 900}"\n}}\n'
    write_files(here, {"cards.lu": text})
    assert "text-too-long" not in [it.code for it in lu_lang.check()]
    codes = [it.code for it in lu_lang.check(thorough=True)]
    assert codes == ["unfinished", "text-too-long", "missing-art"]


@pytest.mark.parametrize(
    "card",
    [
        'gadget "G" {{ side effect: {} }}',
        'scene "S" {{ steps: {} }}',
        'outcome miss\nchallenge "C" {{ results: on miss: {} }}',
    ],
)
def test_a_wrong_card_is_found_wherever_steps_stand(card):
    text = 'treasure "Lamp" { darkness: 1..20 }\n' + card.format(
        'shuffle "Lamp" into the room deck'
    )
    assert [it.message for it in findings(text, "wrong-card")] == [
        '"Lamp" isn\'t a card of the room deck.'
    ]


@pytest.mark.parametrize(
    ("more", "other", "strands"),
    [
        ("hazard: deal 1 damage to heroes", "", True),
        ("hazard: send the party to the entrance", "", False),
        ("effect: between rooms: add a +1 exit", "", False),
        ("", 'gadget "Pick" { effect: between rooms: add a +1 exit from "Pit" }', False),
    ],
)
def test_a_room_strands_nobody_if_a_step_leads_on(more, other, strands):
    text = f'room "Pit" {{\nexits: none\none way: yes\n{more}\n}}\n{other}'
    assert len(findings(text, "stranding-room")) == strands


@pytest.mark.parametrize(("contents", "is_reported"), [("", True), ('contains: "Maul"', False)])
def test_gear_that_lies_in_a_room_may_be_the_better(contents, is_reported):
    text = 'weapon "Club" { attack: d6 }\nweapon "Maul" { attack: d6 + 1 }\n'
    text += f'room "Vault" {{\nexits: +1\n{contents}\n}}'
    assert len(findings(text, "dominated-item")) == is_reported
