import json
from functools import partial

import pytest
from hypothesis import given, settings
from lu_lang.analysis.routes import goals
from lu_lang.analysis.routes.graph import DarknessGraph

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.api.routes import quests, reach
from tests.helpers import CASES, lu_json, pack_of
from tests.routes.brute_force import deck_text, decks, earliest, find_text

KNOWN = json.loads((CASES / "decks.json").read_text())


@pytest.mark.parametrize("name", KNOWN)
def test_known_decks(name):
    path, known = CASES / "decks" / f"{name}.lu", KNOWN[name]
    reached = lu_json("reach", "-p", path, known["condition"])
    (quest,) = lu_json("quests", "-p", path)["quests"]
    for answer, turn in ((reached, known["earliest_turn"]), (quest, known["quest_earliest_turn"])):
        assert answer["verdict"] == ("possible" if turn else "impossible")
        assert answer["earliest_turn"] == turn
        assert len(answer["witness"]) == (turn or 0)
        assert answer["reason"].endswith(".")


@settings(max_examples=150)
@given(decks)
def test_random_decks(deck):
    pack = pack_of(deck_text(deck))
    mission = pack.mission()
    answers = {
        "condition": reach(pack, find_text(deck["condition"])),
        "quest": quests(pack)[0].answer,
        "boss": Explorer(pack).answer(
            mission, partial(goals.meeting_boss, appears=pack.bosses[0].appears)
        ),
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


@settings(max_examples=60)
@given(decks)
def test_the_graph_never_rules_out_what_is_possible_and_reasons_are_sentences(deck):
    pack = pack_of(deck_text(deck))
    dungeon = Explorer(pack).dungeon(pack.mission())
    graph = DarknessGraph(dungeon)
    if earliest(deck, "boss"):
        assert graph.can_meet(goals.meeting_boss(dungeon, dungeon.appears).stages[0])
    if earliest(deck, "quest"):
        assert all(map(graph.can_meet, goals.finishing(dungeon, pack.quests[0]).stages))
    reason = quests(pack)[0].answer.reason
    assert reason[0].isupper() and reason.endswith(".") and " ." not in reason


@settings(max_examples=60)
@given(decks)
def test_missions_that_share_routes_get_their_own_verdicts(deck):
    others = "".join(
        f'\nboss "{name}" {{\ntraits: {", ".join(deck["boss"][:2])}\nappears: {appears}\n}}'
        f'\nmission "{name}" {{\nboss: "{name}"'
        f"\nstart darkness: {deck['start']}\nlast turn: {last}\n}}"
        for name, appears, last in (
            ("A", "turn > 9", 6),
            ("B", "darkness > 9", 4),
            ("Z", "room is steam", 5),
        )
    )
    pack = pack_of(deck_text(deck) + others)
    shared = Explorer(pack, shortest=False).every_quest(pack.missions)
    verdicts = {mission.name: answer.verdict for _, group, answer in shared for mission in group}
    assert verdicts == {row.mission: row.answer.verdict for row in quests(pack)}
