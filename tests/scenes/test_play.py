import re
import shlex

import pytest

import lu_lang
from lu_lang.api import games
from lu_lang.api.scenes import check_odds, simulate_scene
from lu_lang.api.simulation import Interrupted
from lu_lang.diagnostics import ContentError
from lu_lang.engine.state.table import TriggerLoop
from tests.helpers import ROOT, lu, lu_json, on_games, pack_of

CITY = lu_lang.load("tomorrow-city")
FOUNDRY = ("-p", "tomorrow-city", "--scene", "The Night Foundry")


def scene_of(steps, more="", party='"Odile Marsh"'):
    text = f'scene "S" {{\nparty: {party}\nsteps: {steps}\n}}\n{more}'
    return pack_of(text, extends="tomorrow-city")


def choose(game, start):
    game.apply(next(it for it in game.legal_actions() if str(it).startswith(start)))


def events(game, name):
    return [entry for entry in games.entries_of(game) if entry["event"] == name]


def test_a_player_builds_the_published_pool_tag_by_tag():
    game = games.new_game(CITY, "The Night Foundry", record=True)
    for tag in ("Quick", "Duck and Weave", "Heavy Machinery"):
        choose(game, f"Add {tag}")
    assert str(game.legal_actions()[0]) == "Roll 4 action against 2 danger"
    choose(game, "Roll")
    assert list(map(len, events(game, "checked")[0]["rolled"])) == [4, 2]


def test_a_help_can_be_left_out_or_claimed_but_a_hindrance_stays():
    game = games.new_game(CITY, "The Night Foundry", record=True)
    choose(game, "Claim Grapnel Pistol")
    assert not any("Grapnel" in str(it) or "Ankle" in str(it) for it in game.legal_actions())
    choose(game, "Roll")
    assert events(game, "pooled")[0]["dice"] == "2 action against 2 danger"


def test_a_serum_helps_for_its_rounds_and_its_side_effect_stays():
    more = 'challenge "C" {\nhelped by: "Blurred"\nhindered by: grip\n}'
    game = games.new_game(scene_of('heroes face "C" until round = 3', more), "S", record=True)
    choose(game, "Use Quicksilver")
    game.play_out(lambda _, decision: decision.options[0])
    pools = [entry["dice"] for entry in events(game, "pooled")]
    assert pools == ["2 action against 1 danger"] * 2 + ["1 action against 1 danger"]


def test_each_level_of_a_condition_is_a_danger_die():
    pack = scene_of(
        'give "Angry" to heroes for good; give "Angry" to heroes; heroes face "C"', 'challenge "C"'
    )
    game = games.new_game(pack, "S", record=True)
    assert str(game.legal_actions()[0]) == "Roll 1 action against 2 danger"


def test_the_players_see_each_pool_when_they_choose_who_rolls():
    game = games.new_game(CITY, "The Ministry Vault")
    assert list(map(str, game.legal_actions())) == [
        "Bram Okonkwo: 3 action against 1 danger",
        "Odile Marsh: 4 action against 1 danger",
    ]


def test_starting_gear_is_paid_for():
    odile = games.new_game(CITY, "The Night Foundry").state.heroes[0]
    assert odile.counters == {"grit": 2, "cred": 0}


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ('heroes face "C"', ("won", "scene over")),
        ('heroes face "C"\nwin: round = 2', ("lost", "scene unmet")),
        ('heroes face "C" until 1 = 2\nwin: round = 2', ("won", "scene won")),
        ('heroes face "C" until 1 = 2\nlose: round = 2', ("lost", "scene lost")),
        ('heroes face "C" until 1 = 2', ("stalemate", "challenge too long")),
        ("deal 6 fall damage to heroes", ("lost", "all heroes down")),
    ],
)
def test_how_a_scene_ends(lines, outcome):
    game = games.new_game(scene_of(lines, 'challenge "C"'), "S")
    assert game.play_out(games.SensibleBot(game.setup)) == outcome


def test_a_challenge_that_always_calls_for_itself_is_stopped():
    more = 'challenge "C" { results: on success or partial or failure: self faces "C" }'
    game = games.new_game(scene_of('heroes face "C"', more), "S")
    with pytest.raises(TriggerLoop, match='"C"'):
        game.play_out(games.SensibleBot(game.setup))


@pytest.mark.parametrize("scene", [scene.name for scene in CITY.scenes])
def test_any_choices_finish_a_scene_and_replay(scene, here):
    setup = games.prepare(CITY, scene)
    for seed in range(5):
        game = games.recorded_game(setup, games.RandomBot(seed), seed)
        games.save_game(game, "scene.log", force=True)
        again, divergence = games.replay(CITY, "scene.log")
        assert (again.outcome, divergence) == (game.outcome, None)


def test_a_scene_at_the_keyboard_shows_the_pool_and_the_cancelling(here):
    played = lu("play", *FOUNDRY, "--seed", 3, "--log", "a.log", input="1\n" * 60).stdout
    assert "Add all that fit, and roll 4 action against 2 danger: 39.7% success" in played
    assert re.search(r"Action: .*\[(\d)\].*\n *Danger: .*\[\1\]", played)
    told = lu("replay", "a.log", "-p", "tomorrow-city")
    assert told.exit_code == 0
    assert re.findall("outcome is .*", told.stdout) == re.findall("outcome is .*", played)


def test_simulated_rolls_agree_with_the_exact_odds():
    more = 'challenge "C" {\nadds: 3 action, 2 danger\nresults: on failure: lose the game\n}'
    done = simulate_scene(scene_of('heroes face "C"', more), "S", games=1500)
    exact = check_odds(CITY, "4 action against 2 danger").outcomes
    assert done.win_rate.low < 1 - exact["failure"] < done.win_rate.high
    assert done.challenges[0].outcomes == pytest.approx(exact, abs=0.04)


def test_lu_simulate_plays_a_scene_whose_games_can_be_watched():
    done = lu_json("simulate", *FOUNDRY, "--games", 40, "--seed", 1)
    assert done["wins"] + done["losses"] + done["stalemates"] == 40
    assert set(done["telling_games"]) == {"won", "lost"}
    for result, seed in done["telling_games"].items():
        assert lu_json("play", *FOUNDRY, "--auto", "--seed", seed)["result"] == result


def test_a_mission_settles_its_traps_by_checks():
    setup = games.prepare(lu_lang.load("beyond-the-veil"), "The Pumping Station")
    played = [games.recorded_game(setup, games.SensibleBot(setup), seed) for seed in range(2)]
    assert any(events(game, "checked") for game in played)
    sources = {entry["source"] for game in played for entry in events(game, "damaged")}
    assert not any("Trap" in name for name in sources)


def test_no_python_or_grammar_knows_the_game():
    words = re.compile(r"\b(danger|pressure|grit|cred|serums?|boons?|trademarks?)\b", re.IGNORECASE)
    files = [*(ROOT / "lu_lang").rglob("*.py"), *(ROOT / "grammar").glob("*.lark")]
    assert [(it.name, word) for it in files for word in words.findall(it.read_text("utf-8"))] == []


def test_a_scene_says_what_an_escalation_means():
    effect = 'effect: after pressure escalates: give "Cornered" to heroes'
    game = games.new_game(scene_of(f"raise pressure by 7\n{effect}"), "S")
    assert game.state.tracks["pressure"] == 0
    assert game.state.heroes[0].statuses[-1].name == "Cornered"


def test_with_no_opposing_dice_a_hindrance_takes_a_die_away():
    text = """
    pool luck { die: d8 }
    outcome hit
    check gamble {
      rolls: 3 luck
      outcomes: hit
    }
    status "Jinxed"
    hero "H" { has: "Jinxed" }
    challenge "C" { hindered by: "Jinxed" }
    scene "S" { steps: heroes face "C" }
    """
    [pooled] = events(games.new_game(pack_of(text), record=True), "pooled")
    assert (pooled["dice"], pooled["reasons"]) == ("2 luck", ["Jinxed (-1 luck)"])


def test_a_scene_gives_the_same_results_on_any_number_of_cores():
    pack = scene_of('heroes face "Gas in the Vents"')
    alone, shared = (simulate_scene(pack, "S", games=450, jobs=jobs) for jobs in (1, 2))
    assert repr(alone) == repr(shared)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_games_of_a_scene_that_are_done(jobs):
    def press(done, total):
        raise KeyboardInterrupt

    pack = scene_of("if d6 > 3: lose the game")
    with pytest.raises(Interrupted) as stop, on_games(press):
        simulate_scene(pack, "S", games=1_000_000, jobs=jobs)
    assert stop.value.done == simulate_scene(pack, "S", games=stop.value.done.games)


def test_a_mistake_in_a_scene_on_another_core_names_its_seed():
    echo = (
        'rule "Echo" { effect: after a hero heals: lower health of target by 1; heal target by 1 }'
    )
    pack = scene_of("lower health of heroes by 1; heal heroes by 1", echo)
    with pytest.raises(ContentError, match='"Echo"') as refusal:
        simulate_scene(pack, "S", games=400, jobs=2)
    assert "seed 0" in refusal.value.hints[-1]


def test_the_command_that_a_batch_gives_shows_that_game():
    told = lu("simulate", *FOUNDRY, "--party", "Bram Okonkwo", "--games", 20).stdout
    command = re.search("To watch a loss: lu (.*)", told)[1]
    assert lu(*shlex.split(command)).stdout.endswith("you lose.\n")


def test_a_player_can_look_up_the_check_and_a_track():
    told = lu("play", *FOUNDRY, input="look risk\nlook pressure\n").stdout
    assert "risk (check, rolls 1 action, against 0 danger)" in told
    assert "pressure (track, limit 6)" in told


def test_the_foundry_does_bring_more_enemies():
    escalates = simulate_scene(CITY, "The Night Foundry", games=100).escalations["pressure"]
    assert escalates.share > 0.1
