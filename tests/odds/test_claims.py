import pytest

from lu_lang.api.claims import claims
from lu_lang.formatter import format_text
from lu_lang.model.spelling import spell
from tests.benchmarks.decks import GOAL, tile_deck
from tests.helpers import findings, lu, lu_json, pack_of

GAME = """
trait damp
trait haunted
slot head
entrance "Stairs" { exits: +2 }
room "Tunnel" {
  exits: +2
  copies: 3
}
room "Cistern" {
  traits: damp
  exits: +2
}
quest "Ring" {
  darkness: 5..6
  find: room is damp
}
weapon "Cudgel" {
  attack: d4
  slots: head
}
weapon "Sling" { attack: d4 }
attachment "Spike" {
  slot: head
  effect: add 1
}
boss "Rat King" {
  traits: damp
  appears: d6 + turn > 16
  health: 3
  time modifier: resist (turn / 5)
}
boss "Lurker" {
  appears: d6 + darkness > 12
  health: 3
  effect: before self activates: heal self by 1
}
mission "Descent" { boss: "Rat King" }
mission "Plunge" {
  boss: "Lurker"
  last turn: 9
}
"""


def with_claim(sentence, mission="Descent"):
    where = f'mission: "{mission}"' if mission else ""
    return GAME + f'claim "Meant" {{\n{where}\nthat: {sentence}\n}}\n'


@pytest.mark.parametrize(
    ("sentence", "holds", "truth"),
    [
        ("the boss never comes before turn 5", True, "before turn 5"),
        ("the boss never comes before turn 6", False, "when the tiles run out"),
        ("the boss always comes by turn 16", True, "in every game"),
        ("the boss always comes by turn 12", False, "when turn 13 begins"),
        ("the boss comes by turn 12 at least 50% of the time", False, "44.4% (4/9)"),
        ("the boss comes by turn 12 40% to 50% of the time", True, "4/9"),
        ('"Rat King" is damp and haunted', False, "`damp`"),
        ('"Cudgel" with "Spike" averages at least 3.5', True, "7/2"),
        ('"Cudgel" with "Spike" averages at least 3 against "Rat King" on turn 5', False, "5/2"),
        ('"Sling" with "Spike" averages at least 0', False, "needs a head slot"),
        ("2d6 + turn averages exactly 20 / 2 on turn 3", True, "10"),
        ("d4 deals more than 3 less than 25% of the time", False, "1/4"),
        ('"Cudgel" kills "Rat King" within 1 round exactly 50% of the time', True, "1/2"),
        ('"Cudgel" kills "Lurker" within 2 rounds at least 5% of the time', None, "leaves out"),
        ("a damp room at 7+ is reached at least 50% of the time", True, "50.0%"),
        ("a damp room at darkness 5 or less is reached more than 50% of the time", False, "50.0%"),
        ("a room where room is damp is reached by turn 1 at most 25% of the time", True, "25.0%"),
        ("a damp room at 9..12 can be reached by turn 4", True, "turn 4"),
        ("a haunted room can be reached", False, "no route"),
        ("a damp room cannot be reached", False, "turn 1"),
        ('"Ring" is finished at least 60% of the time', False, "50.0%"),
    ],
)
def test_each_kind_of_sentence(sentence, holds, truth):
    pack = pack_of(with_claim(sentence))
    (row,) = claims(pack)
    assert row.holds is holds and truth in row.truth
    assert pack_of(with_claim(spell(pack.claims[0].that[0]))).claims == pack.claims
    assert pack_of(format_text(with_claim(sentence))).claims == pack.claims
    codes = [d.code for d in findings(with_claim(sentence)) if d.code.startswith("claim")]
    assert codes == {True: [], False: ["claim-failed"], None: ["claim-undecided"]}[holds]


def test_a_sentence_at_darkness_0_is_quoted_whole():
    sentence = "darkness + d6 averages at most 4 at darkness 0"
    text = f'settings {{ darkness scale: 0..9 }}\nclaim "C" {{ that: {sentence} }}'
    assert [row[1:3] for row in claims(pack_of(text))] == [(sentence, True)]


@pytest.mark.parametrize(
    ("sentence", "holds", "truth"),
    [
        ('"Lurker" never comes before turn 3', True, "can't come"),
        ('"Lurker" never comes before turn 4', False, "turn 3, at Darkness 7"),
        ('"Lurker" never comes at darkness 6 or less', False, "the last turn"),
        ('"Lurker" never comes before turn 10 at darkness 6 or less', False, "the last"),
        ('"Lurker" comes by turn 1 at most 20% of the time at darkness 1..8', False, "Darkness 8"),
        ("the boss never comes before turn 5", False, 'In "Plunge"'),
    ],
)
def test_a_boss_claim_minds_the_routes_and_every_mission(sentence, holds, truth):
    (row,) = claims(pack_of(with_claim(sentence, None)))
    assert row.holds is holds and truth in row.truth


def test_a_bracket_that_straddles_the_threshold_is_undecided(monkeypatch):
    from lu_lang.analysis.exploration.chances import estimates, prospects
    from lu_lang.api.routes import reach_odds

    for module in (estimates, prospects):
        monkeypatch.setattr(module, "STUDY", estimates.GLANCE)
    deck = tile_deck(40)
    chance = reach_odds(pack_of(deck), GOAL).chance
    middle = 50 * (chance.low + chance.high)
    sentence = f"a room where {GOAL} is reached at least {middle:.4f}% of the time"
    (found,) = findings(deck + f'claim "Meant" {{ that: {sentence} }}', "claim-undecided")
    assert "99% confidence" in found.message


def test_a_thorough_claim_waits_to_be_asked():
    text = with_claim("d4 averages at least 3\nthorough: yes")
    assert not findings(text, "claim-failed") and findings(text, "claim-failed", thorough=True)


def test_a_mistake_silences_only_the_claims_that_it_could_sway():
    text = with_claim(
        '\n- "Cudgel" with "Spike" averages at least 9\n- "Sling" averages at least 9'
    )
    (found,) = findings(text.replace("add 1", "add 1 whit"), "claim-failed")
    assert found.span.text.startswith('"Sling"')


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("d4 deals at least 1 at least 140% of the time", "out-of-range"),
        ("d4 averages 3 to 2", "out-of-range"),
        ('"Cudgle" averages at least 1', "unknown-name"),
        ("the boss never come before turn 3", "syntax-error"),
    ],
)
def test_mistakes_in_a_claim(sentence, code):
    assert [d.code for d in findings(with_claim(sentence)) if d.severity == "error"] == [code]


def test_the_command_shows_true_values(tmp_path):
    (tmp_path / "game.lu").write_text(with_claim("d4 averages at least 3"))
    result = lu("claims", "-p", tmp_path)
    assert result.exit_code == 1 and "FAILS" in result.stdout and "5/2" in result.stdout
    assert lu_json("claims", "-p", tmp_path)["claims"][0]["holds"] is False
