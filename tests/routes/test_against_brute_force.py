from contextlib import suppress

from hypothesis import given, settings

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.goals import RollingBoss
from lu_lang.api.routes import quests, reach
from tests.helpers import pack_of
from tests.routes.brute_force import deck_text, decks, earliest, find_text
from tests.routes.effect_packs import boss_games, games
from tests.routes.exhaustive import TooManyGames
from tests.routes.linked_packs import linked_games
from tests.routes.packs_with_bosses import held_to_every_arrival
from tests.routes.packs_with_effects import held_to_every_game


@settings(max_examples=20)
@given(decks)
def test_random_decks(deck):
    pack = pack_of(deck_text(deck))
    mission = pack.mission()
    answers = {
        "condition": reach(pack, find_text(deck["condition"])),
        "quest": quests(pack)[0].answer,
        "boss": Explorer(pack).answer(mission, RollingBoss()),
    }
    for question, answer in answers.items():
        turn = earliest(deck, question)
        assert (answer.verdict, answer.earliest_turn) == (
            "possible" if turn else "impossible",
            turn,
        )
        if turn:
            steps = [
                (("again", step.exit) if step.again else step.exit, step.room, step.darkness)
                for step in answer.witness
            ]
            assert earliest(deck, question, follow=steps) == turn
    assert (
        Explorer(pack, shortest=False).quest(mission, pack.quests[0]).verdict
        == answers["quest"].verdict
    )
    reason = answers["quest"].reason
    assert reason[0].isupper() and reason.endswith(".") and " ." not in reason


@settings(max_examples=24)
@given(games | linked_games)
def test_random_effects_against_every_game(game):
    with suppress(TooManyGames):
        held_to_every_game(game)


@settings(max_examples=6)
@given(boss_games)
def test_a_bosss_coming_against_every_game(game):
    with suppress(TooManyGames):
        held_to_every_arrival(game)
