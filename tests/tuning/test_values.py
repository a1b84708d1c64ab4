import pytest

from lu_lang.api.games import load_game
from lu_lang.api.odds import odds
from lu_lang.api.simulation import simulate
from lu_lang.cli.batches import alternatives, name_and_value
from lu_lang.questions.varying import Varier, varied
from lu_lang.tuning.shapes import Shape
from tests.helpers import lu, lu_json, pack_of, write_files
from tests.playtest.toys import toy
from tests.tuning.test_tune import DUEL, HEALTH, SURE


def test_a_value_plays_as_if_it_were_in_the_file():
    edited = pack_of(DUEL.replace(":  9", ": 2 * heroes"))
    values = {"Health of “ogre”": "2 * heroes"}
    assert varied(toy(DUEL), values) == edited
    games = simulate(toy(DUEL), settings=values, games=30, outcomes=True)
    assert games.outcomes == simulate(edited, games=30, outcomes=True).outcomes
    assert games.settings == {HEALTH: "2 * heroes"}
    assert odds(toy(DUEL), "Ogre", settings={"attack of boss Ogre": "6 coin"}).mean == 3


def test_a_sweep_and_a_saved_game(here):
    write_files(here, {"pack.lu": 'pack "Duels"\n' + SURE})
    swept = lu_json("sweep", "--set", f"{HEALTH}=4,max(1, 5)", "--games", 2, "--jobs", 1)
    assert [it["wins"] for it in swept["batches"]] == [2, 0]
    assert lu_json("odds", "Ann", "--set", "attack of Ann=3")["mean"] == "3"
    lu("simulate", "--set", f"{HEALTH}=1", "--set", "fleeing=no", "--replay", 1, "--log", "g.json")
    replay = load_game("g.json")
    assert replay.divergence is None and replay.game.setup.book.pack.name == "Duels"
    assert not replay.game.setup.mission.fleeing


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("helth of Ogre=1", "Did you mean `health`?"),
        ('health of "Ogr"=1', 'Did you mean "Ogre"?'),
        ("health of Ogre=lots", "has a mistake"),
        ("health of Ogre=1 } trait x {", "has a mistake"),
        ("exits of Hall=+40", "can't change by"),
        ("health=3", 'health of "Name"'),
        ('flavour of Gate="A"', 'Say which: flavour of entrance "Gate"'),
    ],
)
def test_wrong_values(here, value, words):
    write_files(here, {"duel.lu": SURE + 'rule "Gate"'})
    result = lu("simulate", "-p", "duel.lu", "--set", value)
    assert result.exit_code == 2 and words in result.stderr


def test_names_and_values_are_cut_outside_quotes_and_brackets():
    assert name_and_value('appears of "A=B: C"= d6 >= 3') == ('appears of "A=B: C"', "d6 >= 3")
    assert name_and_value("appears of A: d6 >= 3") == ("appears of A", "d6 >= 3")
    assert alternatives('1, min(2, 3),"a,b",') == ["1", "min(2, 3)", '"a,b"']
    assert alternatives("+1, -1; +2") == ["+1, -1", "+2"]


@pytest.mark.parametrize(
    ("field", "before", "after"),
    [
        (HEALTH, "10 * heroes", "12 * heroes"),
        (HEALTH, "14 * max(heroes, 2) - 1", "16 * max(heroes, 2) + 1"),
        (HEALTH, "min(13 * heroes + 4, 57)", "min(15 * heroes + 6, 59)"),
        (HEALTH, "6 * heroes + [9]", "6 * heroes + 11"),
        (
            "appears of Ogre",
            "d6 + turn + (2 if darkness > 3) > 16",
            "d6 + turn + (2 if darkness > 3) > 18",
        ),
        ("attack of Ogre", "8 coin + 1 per head + 1", "10 coin + 1 per head + 1"),
        ("attack of Ogre", "(4 + heroes / 5) coin", "(6 + heroes / 5) coin"),
        ("attack of Ogre", "2d6", "4d6"),
        ("effect of Ogre", "resist 1\nresist [3] from attacks", "resist 1\nresist 5 from attacks"),
        ("exits of Hall", "-1, +1", "+1, +3"),
        ("minutes of Duel", "3..9", "5..11"),
    ],
)
def test_a_value_keeps_its_shape(field, before, after):
    varier = Varier(toy(DUEL))
    shape = Shape(varier, varier.address(field, None), before, range(1, 7))
    assert shape.text(tuple(it + 2 for it in shape.start)) == after
