import pytest

from tests.helpers import findings, lu, write_files
from tests.playtest.toys import COIN


def found(sentence, thorough=True, more=""):
    claim = f'claim "Fair" {{ that: {sentence} }}\n{more}'
    return [it for it in findings(COIN + claim, thorough=thorough) if it.code.startswith("claim")]


@pytest.mark.parametrize(
    "sentence",
    [
        "bots win 50 to 80% of the time",
        'bots win more than 75% of the time with "Ann" and "Bo"',
        "bots win at least 50% of the time with 1 to 2 heroes taking random exits",
        "bots reach a stalemate less than 5% of the time with 1 hero",
        "the best exits beat lighter exits by at most 10 points",
        "novice bots win at least 10% of the time",
        "expert bots beat sensible bots by at most 50 points with 1 hero",
        "the best exits beat darker exits by at most 10 points for novice bots",
    ],
)
def test_a_true_claim_holds(sentence):
    assert found(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "code", "words"),
    [
        ("bots win at most 80% of the time with 1 to 2 heroes", "failed", "With 2 heroes, bots"),
        ("the best exits beat random exits by at least 15 points", "failed", "by 0 points"),
        ("sensible bots beat novice bots by at least 10 points", "failed", "novice bots by 0"),
        ("bots win at least 200/3% of the time", "undecided", "3,000 games"),
        ("bots win at least 1% of the time with 3 heroes", "undecided", "has 2 heroes"),
    ],
)
def test_any_other_gives_the_true_value(sentence, code, words):
    (finding,) = found(sentence)
    assert finding.code == f"claim-{code}"
    assert words in finding.message


def test_games_are_played_only_on_request_and_only_on_a_pack_with_no_mistakes():
    assert found("bots win at most 1% of the time", thorough=False) == []
    assert found("bots win at most 1% of the time", more='room "Odd" { exits: many }') == []


def test_an_expansion_is_held_to_its_base_only_by_lu_claims(here):
    write_files(
        here,
        {
            "base/pack.lu": 'pack "Base"',
            "base/game.lu": COIN + 'claim "Hard" { that: bots win at most 1% of the time }',
            "more/pack.lu": 'pack "More" { extends: "../base" }',
        },
    )
    assert "claim-failed" in lu("check", "--thorough", "base").stdout
    assert lu("check", "--thorough", "more").exit_code == 0
    assert "No games were played" in lu("claims", "-p", "more").stdout
    assert "FAILS" in lu("claims", "-p", "more", "--thorough").stdout
