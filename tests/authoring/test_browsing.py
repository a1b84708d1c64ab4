from tests.helpers import CASES, lu, lu_json, write_files

TOUR = CASES / "tour.lu"


def test_list_names_everything_by_kind():
    text = lu("list", "-p", TOUR).stdout
    assert 'Rooms (3)\n  "Collapsed Shaft", "Dynamo Hall", "Sealed Crypt"\n' in text
    assert "Dice (3)\n  black, blue, white\n" in text


def test_list_makes_a_table_of_one_kind():
    assert lu("list", "Attachments", "-p", TOUR).stdout.split("\n")[:3] == [
        "name            slot   darkness  effect",
        "--------------  -----  --------  ---------------------------",
        "Chainsaw Blade  blade  6..16     add 1 black",
    ]
    [card] = lu_json("list", "boss", "-p", TOUR)["cards"]
    assert (card["name"], card["line"], card["fields"]["traits"]) == (
        "Vampire",
        89,
        ["electric, unholy"],
    )


def test_show_gives_odds_and_uses():
    assert "2.67 on average" in lu("show", "lightning BUG", "-p", TOUR).stdout
    [card] = lu_json("show", "demonic", "-p", TOUR)["cards"]
    assert card["model"]["name"] == "unholy"
    assert [user["name"] for user in card["used_by"]] == ["Vampire", "Sealed Crypt"]


def test_show_gives_the_rules_text():
    [card] = lu_json("show", "Chainsaw Blade", "-p", TOUR)["cards"]
    assert "black" in card["rules"][0]
    assert f"Rules text\n  {card['rules'][0]}" in lu("show", "Chainsaw Blade", "-p", TOUR).stdout


def test_show_lays_a_change_over_its_card_and_finds_every_kind(here):
    write_files(
        here,
        {
            "base/pack.lu": 'pack "B"\nroom "Pit" {\n exits: +1\n copies: 2\n}\nhero "Pit"',
            "more/pack.lu": 'pack "M" { extends: "../base" }\nchange room "pit" { copies: 5 }',
        },
    )
    assert [card["kind"] for card in lu_json("show", "Pit", "-p", "more")["cards"]] == [
        "hero",
        "room",
    ]
    text = lu("show", "Pit", "--kind", "room", "-p", "more").stdout
    assert text == '# base/pack.lu:2\nroom "Pit" {\n  exits: +1\n  copies: 5\n}\n'


def test_an_unknown_name_gets_near_ones():
    result = lu("show", "Vampyre", "-p", TOUR)
    assert (result.exit_code, 'Did you mean "Vampire"?' in result.stderr) == (2, True)
