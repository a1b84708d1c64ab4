"""Doors and plots in messages, the editor, spreadsheets, diffs and print."""

import pytest

from lu_lang import load
from lu_lang.editing.completion import complete
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.hover import hover_at
from lu_lang.editing.mentions import definitions, mention_at, mentions_of
from lu_lang.printing.spares import spares_of
from tests.doors.test_locks import HOUSE
from tests.doors.test_plots import TEXT
from tests.helpers import compiled, findings, lu, pack_of, write_files

WORDS = 'trait damp\ntreasure "Key"\nhero "Ann"\nroom "Hall" { exits: 0 }\n'
MISTAKES = [
    ('room "A" { exits: to "Hall" }', "starts with how it changes Darkness"),
    ('room "A" { exits: +1, 0 if the party has "Key" to "Hall" }', "in this order"),
    ('room "A" { exits: 0 to "Hall" with "Key" }', 'write `spending "Key"`'),
    ('room "A" { exits: 0 to "Hall" hidden }', "Write `closed`"),
    ('room "A" { exits: 0 to "Key" }', "is a treasure, not a room"),
    ('room "A" { exits: 0 if d6 > 3 }', "Dice can be rolled in"),
    ('room "A" { contains: 2 "Key" }', "name it again"),
    ('room "A" { hazard: close the exit }', "Say which exit"),
    ('room "A" { hazard: the boss appears }', "bring on the boss"),
    ('room "A" { hazard: teleport the party to "Hall" }', "send the party to"),
    ('room "A" { hazard: advance this }', "Only a quest can advance"),
    ('quest "Q" { find: room is "damp" }', "A trait has no quotes"),
    ('quest "Q" { find: defeat 3 creatures }', "under a quest's `stages`"),
    ('quest "Q" { stages: defeat creatures }', "Say how many"),
    ('quest "Q" { stages: keep "Ann" alive }', "Say how long"),
    ('quest "Q" { stages: reach "Hall"\n find: turn > 1 }', "not both"),
    ('mission "M" { adds: cards tagged damp }', "`damp cards`"),
    ('mission "M" { adds: cards from "Nowhere" }', 'no pack called "Nowhere"'),
]


@pytest.mark.parametrize(("text", "words"), MISTAKES)
def test_a_likely_mistake_gives_one_kind_message(text, words):
    [mistake] = compiled(WORDS + text).diagnostics
    assert words in " ".join((mistake.message, *mistake.hints))


def test_the_new_words_take_no_name_from_a_pack():
    words = ("exits", "spending", "closed", "open", "stage", "door", "send", "advance", "cards")
    tracks = "".join(f"track {word}\n" for word in words)
    steps = "; ".join(f"raise {word} by {word} + 1" for word in words)
    [room] = pack_of(
        f'{tracks}room "A" {{\n exits: 0 if spending > closed\n hazard: {steps}\n}}'
    ).rooms
    assert [step.quantity.track for step in room.hazard] == list(words)


def test_a_room_of_the_map_cannot_be_put_in_the_deck_but_any_other_can():
    rule = 'room "Cave" { exits: 0\n hazard: shuffle "NAME" into the room deck }'
    assert findings(HOUSE + rule.replace("NAME", "Shed"), "wrong-card")
    assert not findings(HOUSE + rule.replace("NAME", "Cave"), "wrong-card")


def cursor_in(text):
    compilation = compiled(text.replace("‸", ""))
    return Cursor(compilation, compilation.documents[-1], text.index("‸"))


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ('exits: 0 to "‸', ["Attic", "Gate", "Hall", "New", "Shed", "Vault"]),
        ("exits: 0 spending ‸", ["Key", "Lamp"]),
        ('exits: 0 if room is "‸', ["Attic", "Gate", "Hall", "New", "Shed", "Vault"]),
        ("contains: ‸", ["Key", "Lamp"]),
        ("hazard: close the door to ‸", ["Attic", "Gate", "Hall", "New", "Shed", "Vault"]),
    ],
)
def test_the_editor_offers_rooms_and_keys(typed, names):
    offer = complete(cursor_in(f'{HOUSE}room "New" {{\n {typed}\n}}'))
    assert sorted(it.text.strip('"') for it in offer.suggestions if it.role == "name") == names


def test_the_editor_knows_every_mention_of_a_room():
    cursor = cursor_in(HOUSE.replace('room is "Attic"', 'room is "At‸tic"'))
    key = mention_at(cursor).key
    assert len(mentions_of(key, cursor.compilation)) == HOUSE.count('"Attic"')
    assert [span.text for span in definitions(key, cursor.compilation)] == ['"Attic"']
    assert "exits: none" in hover_at(cursor).markdown()


def test_plots_come_back_whole_from_a_spreadsheet(here):
    write_files(here, {"plots.lu": TEXT})
    lu("export", "-p", "plots.lu", "-o", "plots.xlsx")
    write_files(here, {"again.lu": lu("import", "plots.xlsx").stdout})
    again, first = (load(name).model_dump(exclude={"name"}) for name in ("again.lu", "plots.lu"))
    assert again == first


def test_a_diff_shows_a_lock_that_is_taken_off(here):
    opened = HOUSE.replace('"Attic" spending "Key"', '"Attic"')
    write_files(here, {"old.lu": HOUSE, "new.lu": opened})
    shown = " ".join(lu("diff", "old.lu", "new.lu", "--games", 0).stdout.split())
    assert '0 to "Attic" spending "Key"' in shown and "Hall" in shown


def test_each_mention_in_contains_has_a_card_to_print():
    pack = pack_of(HOUSE.replace('contains: "Key"', 'contains: "Key", "Key"'))
    assert {key.name: n for key, n in spares_of(pack).taken.items()} == {"Key": 2, "Lamp": 1}
