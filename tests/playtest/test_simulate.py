import shlex
from dataclasses import asdict, replace

import pytest

from lu_lang.api.simulation import Interrupted, simulate, simulated_game, study, sweep
from lu_lang.diagnostics import ContentError
from lu_lang.playtest.goals import goals_of
from lu_lang.playtest.statistics import Difference
from lu_lang.terminal.simulation import outdone
from tests.helpers import lu, lu_json, on_games, pack_of, write_files
from tests.playtest.toys import COIN, STARTER, toy

SHORT_DECK = """
hero "Ann" { attack: 9 }
entrance "Door" { exits: +1 }
room "Cave" {
  exits: +1
  copies: 2
}
encounter "Rat" {
  darkness: 1..20
  health: 1
  attack: 0
}
boss "King" {
  appears: turn > 20
  health: 7
  attack: 0
}
mission "Go" {
  boss: "King"
  going back: no
}
"""


@pytest.fixture
def mine(here):
    write_files(here, {"mine.lu": STARTER})
    return ("-p", "mine.lu", "--jobs", 1)


def test_a_game_with_known_odds():
    games = simulate(toy(COIN), games=600)
    assert games.win_rate.low < 2 / 3 < games.win_rate.high
    assert games.wins + games.losses == games.games == 600
    assert games.boss.turn.counts == games.turns.counts == {3: 600}
    assert games.killers == {"Ogre": games.losses}
    assert games.boss.fight.hero_attack == pytest.approx(0.5, abs=0.05)
    # Three turns of 90 seconds, and at most three activations of 15.
    assert games.play_time.as_promised.share == pytest.approx(7 / 8, abs=0.04)


def test_stalemates_are_apart_from_losses():
    games = simulate(toy(COIN), settings={"stalemate rounds": 1}, games=400)
    assert games.stalemates / 400 == pytest.approx(1 / 4, abs=0.06)
    assert games.losses / 400 == pytest.approx(1 / 4, abs=0.06)
    stuck = games.telling_games["stalemate"]
    again = simulated_game(toy(COIN), stuck, settings={"stalemate rounds": 1})
    assert again.outcome.result == "stalemate"


@pytest.mark.parametrize(
    ("policy", "path"),
    [
        ("always darker", [2, 3, 4, 5, 6, 7]),
        ("lighter", [2, 1, 1, 1, 1, 1]),
        ("Hold at 1 until turn 3, then dive", [2, 1, 1, 2, 3, 4]),
    ],
)
def test_exit_policies(policy, path):
    games = simulate(toy(COIN.replace("turn >= 3", "turn >= 6")), policy=policy, games=2)
    assert [at.mean for at in games.darkness_by_turn.values()] == path


def test_a_card_that_decides_games_is_linked_to_winning_and_a_trinket_is_not():
    cards = """
    treasure "Charm" {
      darkness: 1..20
      effect: add 1
    }
    treasure "Button" { darkness: 1..20 \n copies: 3 }
    room "Cellar" { exits: +1 \n copies: 20 }
    """
    games = simulate(toy(COIN + cards), games=300)
    links = {card.name: card.link for card in games.cards}
    assert links["Charm"].clear
    assert links["Charm"].change == pytest.approx(1 / 3, abs=0.1)
    assert not links["Cellar"].clear
    assert links["Button"] is None  # Every game sees one.


def test_results_do_not_depend_on_the_workers():
    for policy in ("best", "random"):
        alone, together = (
            simulate(toy(STARTER), policy=policy, games=60, seed=3, jobs=jobs, outcomes=True)
            for jobs in (1, 2)
        )
        assert repr(alone) == repr(together)


def test_a_longer_batch_begins_as_a_shorter_one_and_another_seed_shares_nothing():
    def outcomes(**effort):
        return simulate(toy(COIN), outcomes=True, **effort).outcomes

    assert outcomes(games=120).startswith(outcomes(games=70))
    assert outcomes(games=40, seed=1) not in outcomes(games=120)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_games_that_are_done(jobs):
    def press(done, total):
        if done >= 90:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop, on_games(press):
        simulate(toy(COIN), games=100_000, jobs=jobs)
    assert asdict(stop.value.done) == asdict(simulate(toy(COIN), games=100))
    with pytest.raises(Interrupted) as stop, on_games(press):
        sweep(toy(COIN), parties=[1, 2], games=60, jobs=jobs)
    assert [score.games for score in stop.value.done] == [60, 30]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mistake_in_one_game_names_its_seed(jobs):
    loop = 'rule "Echo" { effect: after a hero heals: deal 1 damage to target; heal target by 1 }'
    hurt = 'rule "Nick" { effect: after a turn ends: deal 1 damage to heroes; heal heroes by 1 }'
    with pytest.raises(ContentError, match='"Echo"') as refusal:
        simulate(toy(f"{COIN}{loop}\n{hurt}".replace("1\n  attack", "9\n  attack")), jobs=jobs)
    assert "seed 0" in refusal.value.hints[-1]


def test_the_printed_command_replays_a_telling_game(mine):
    shown = lu("simulate", *mine, "--games", 20, "--seed", 4, "--policy", "random").stdout
    assert "not people's" in shown
    command = next(line for line in shown.splitlines() if line.startswith("To watch one: lu "))
    told = lu(*shlex.split(command.removeprefix("To watch one: lu ")), "--log", "game.log")
    assert "you win" in told.stdout
    assert lu("replay", "game.log", "-p", "mine.lu").exit_code == 0


def test_every_game_of_a_batch_is_the_game_that_its_seed_replays():
    outcomes = simulate(toy(STARTER), policy="random", games=15, outcomes=True).outcomes
    replayed = [simulated_game(toy(STARTER), seed, policy="random") for seed in range(15)]
    assert "".join(game.outcome.result[0].upper() for game in replayed) == outcomes


def test_json(mine):
    found = lu_json("simulate", *mine, "--games", 10, "--goals")
    assert found["games"] == found["wins"] + found["losses"] + found["stalemates"] == 10
    assert len(found["rivals"]) == len(found["goals"]) == 4


def test_goals_tell_a_game_of_choices_from_one_without():
    prize = 'treasure "Sword" { darkness: 3..20 \n effect: add 1 }'
    armoured = COIN.replace("turn >= 3", "turn >= 3\n  effect: resist 1")

    def verdicts(text):
        return [goal.met for goal in study(toy(text), games=150).goals[1::2]]

    assert verdicts(armoured + prize) == [True, True]
    assert verdicts(COIN) == [False, False]


def test_a_sweep_has_every_combination_and_agrees_with_simulate(mine):
    options = ("--heroes", "1..2", "--every-party", "--set", "hero health=3, 30", "--games", 10)
    batches = lu_json("sweep", *mine, *options)["batches"]
    assert [(len(it["party"]), it["settings"]["hero health"]) for it in batches] == [
        (size, health) for size in (1, 1, 2) for health in ("3", "30")
    ]
    alone = simulate(toy(STARTER), party=["hewer"], settings={"hero health": 30}, games=10)
    assert batches[0]["wins"] < batches[1]["wins"] == alone.wins
    assert "Hero health" in lu("sweep", *mine, *options[3:]).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("simulate --games 0", "1 to 10,000,000 games"),
        ("simulate --jobs 0", "at least 1"),
        ("simulate --policy rendom", "Did you mean `random`?"),
        ("simulate --policy 'hold at 50'", "off the scale"),
        ("simulate --party Hewr", 'Did you mean "Hewer"?'),
        ("simulate --party ,", "not 0"),
        ("simulate --heroes 3", "has 2 heroes"),
        ("simulate --set 'hero helth=3'", "Did you mean `hero health`?"),
        ("simulate --set 'hero health=0'", "at least 1"),
        ("simulate --set fleeing", "a setting and its value"),
        ("simulate --set fleeing=no --set Fleeing=yes", "twice"),
        ("simulate --log game.log", "--replay"),
        ("simulate --replay 1 --goals", "--replay doesn't go with --goals"),
        ("simulate --bots all --cards", "--bots all doesn't go with --cards"),
        ("simulate --scheduler ''", "empty"),
        ("sweep --heroes 2..1", "isn't a number of heroes"),
        ("sweep --every-party", "needs a size"),
        ("sweep --set 'party size=1..2,3..4'", "3 to 4 heroes"),
    ],
)
def test_a_wrong_call_names_its_cause(mine, arguments, words):
    command, *options = shlex.split(arguments)
    result = lu(command, *mine, *options)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_game_of_one_length_is_said_plainly(here):
    write_files(here, {"coin.lu": COIN.replace("turn >= 3", "turn >= 1")})
    told = lu("simulate", "-p", "coin.lu", "--goals", "--games", 50, "--jobs", 1).stdout
    assert "A game lasts 1 turn." in told and "+0" not in told


def test_a_plan_that_a_simple_policy_beats_is_owned_up_to():
    found = study(toy(COIN), games=10)
    assert outdone(found) == ""
    ahead = replace(found.rivals[2], behind=Difference(-0.3, -0.5, -0.1, clear=True))
    assert "`darker` wins" in outdone(replace(found, rivals=[ahead]))
    assert [goal.met for goal in goals_of(found.best, [*found.rivals, ahead], None)[1::2]] == [
        None
    ] * 2


def test_a_boss_that_comes_when_the_tiles_run_out_has_its_own_turn_and_fight():
    games = simulate(pack_of(SHORT_DECK), games=5)
    assert games.boss.turn.counts == {3: 5}
    assert games.boss.fight.monster_health == 7
    assert sum(power.fights for power in games.power_by_darkness.values()) == 2 * 5


def test_a_few_games_settle_no_goal_by_luck():
    for seed in range(3):
        assert False not in [it.met for it in study(toy(STARTER), games=20, seed=seed).goals]


def duel_with_the_king(effect):
    text = SHORT_DECK.replace("attack: 9 }", f"attack: 1\n effect: {effect}\n}}")
    return simulate(pack_of(text.replace("7\n  attack: 0", "99\n  attack: 4")), games=3)


def test_an_attack_inside_another_counts_for_its_own_side():
    fight = duel_with_the_king("before a boss attacks self: attack the attacker").boss.fight
    assert (fight.hero_attack, fight.monster_attack) == (1, 4)


@pytest.mark.parametrize(("event", "killer"), [("takes damage", "banishment"), ("falls", "King")])
def test_a_last_hero_who_is_banished_has_a_killer(event, killer):
    assert duel_with_the_king(f"after self {event}: banish self").killers == {killer: 3}
