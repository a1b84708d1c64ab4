from random import Random

import lu_lang
from lu_lang.api.games import SensibleBot, entries_of, make_bot, new_game, prepare, recorded_game
from lu_lang.api.simulation import simulate, simulated_game
from tests.playtest.toys import COIN, toy

LONG = COIN.replace("turn >= 3", "turn >= 7")
STURDY = LONG.replace("health: 1\n  attack: 1 coin\n  range: 9\n}\nhero", "health: 12\n}\nhero", 1)


def uses(games):
    return {card.name: card.uses for card in games.cards if card.seen.count}


def test_it_makes_only_legal_moves_with_any_party_and_policy():
    pack, random = lu_lang.load("beyond-the-veil"), Random(0)
    for seed, mission in enumerate(pack.missions):
        party = random.choices([hero.name for hero in pack.heroes], k=1 + seed % 6)
        policy = ("best", "random", "best", "hold at 12")[seed % 4]
        assert simulated_game(pack, seed, mission.name, party, policy).outcome


def test_it_takes_the_action_of_the_room_that_it_is_in():
    cannon = "copies: 20\n  effect: as an action: deal 9 damage to monsters"
    rat = 'encounter "Rat" {\ndarkness: 1..20\nhealth: 5\nattack: 0\n}'
    game = LONG.replace("copies: 20", cannon).replace(">= 7\n  health: 1", ">= 7\n  health: 5")
    setup = prepare(toy(game + rat))
    bot = SensibleBot(setup)
    rooms = []

    def player(table, decision):
        action = bot(table, decision)
        if action.verb == "use":
            assert action.card is table.room
            rooms.append(action.card)
        return action

    assert setup.play(player, 0).outcome.result == "won"
    assert len(set(rooms)) == 7


def test_a_game_does_not_depend_on_those_that_the_bot_played_before(london):
    party = ["Potion Master", "Gadgeteer", "Musketeer"]
    used = SensibleBot(prepare(london, "The Runaway", party))
    for seed in range(3):
        used.play(seed)
    fresh = SensibleBot(prepare(london, "The Runaway", party))
    first, second = (entries_of(recorded_game(bot.setup, bot, 9)) for bot in (used, fresh))
    assert first == second


def test_it_takes_up_a_better_weapon_and_moves_its_parts_across():
    gear = """
    slot tip
    weapon "Stick" { attack: 1 coin \n range: 9 \n slots: tip }
    weapon "Lance" { attack: 6 coin \n range: 9 \n slots: tip \n darkness: 1..20 }
    attachment "Barb" { slot: tip \n effect: add 1 coin }
    """
    text = STURDY.replace("health: 12", 'health: 12\n  starts with: "Stick", "Barb"') + gear
    used = uses(simulate(toy(text), games=5))
    assert used["Stick"] == 0
    assert used["Barb"] == used["Lance"] >= 1


def test_it_heals_between_rooms_without_waste_and_keeps_a_bomb_for_the_boss():
    gear = """
    potion "Tea" { uses: 5 \n effect: between rooms on a hero: heal the target by 4 }
    bomb "Squib" { uses: 1 \n effect: as an action on an enemy: deal 2 damage to the target }
    rule "Thorns" { effect: after the party enters a room: deal 1 damage to heroes }
    encounter "Rat" { darkness: 1..20 \n health: 2 \n attack: 0 }
    settings { healing after win: 0 }
    """
    armed = 'health: 12\n  attack: 1\n  range: 9\n  starts with: "Tea", "Squib"'
    text = STURDY.replace("health: 12", armed).replace("7\n  health: 1", "7\n  health: 2") + gear
    games = simulate(toy(text), policy="lighter", games=3)
    assert uses(games)["Tea"] == 2  # On turn 4, and again just before the boss.
    assert (games.boss.fight.rounds, games.boss.fight.hero_attack) == (1, 0)


def test_the_best_policy_goes_as_dark_as_is_safe():
    cards = """
    treasure "Whetstone" { darkness: 3..20 \n copies: 9 \n effect: add 1 coin }
    encounter "Doom" { darkness: 5..20 \n health: 50 \n attack: 50 \n range: 9 }
    """
    games = simulate(toy(LONG + cards), games=3)
    assert [at.mean for at in games.darkness_by_turn.values()][:6] == [2, 3, 4, 3, 4, 3]


def test_the_best_policy_pursues_a_mission_and_a_quest():
    hopeless = LONG.replace("7\n  health: 1", "9\n  health: 99")
    escape = hopeless.replace("minutes: 1..5", "win: darkness = 6")
    assert simulate(toy(escape), games=3).wins == 3
    errand = """
    quest "Map" { darkness: 1..2 \n find: darkness = 6 \n reward: "Hoard" }
    treasure "Hoard" { effect: add 99 }
    """
    assert simulate(toy(hopeless + errand), games=3).quests_finished.mean == 1


def fight(ann, ogre, more=""):
    text = COIN.replace("health: 1\n  attack: 1 coin\n  range: 9", ann, 1)
    return toy(text.replace("3\n  health: 1\n  attack: 1 coin\n  range: 9", f"1\n{ogre}") + more)


def blows(pack, bot, party=None):
    """Who attacks whom, in order."""
    game = new_game(pack, party=party, record=True)
    game.play_out(make_bot(bot, game.setup).player_of(game))
    return [(it["attacker"], it["target"]) for it in entries_of(game) if it["event"] == "attacked"]


def test_it_keeps_its_distance_and_the_novice_does_not():
    pack = fight("attack: 1 \n range: 4 \n move: 4", "health: 6 \n attack: 99 \n move: 2")
    assert blows(pack, "sensible") == [("Ann", "Ogre")] * 6
    assert blows(pack, "novice")[-1] == ("Ogre", "Ann")


def test_it_never_walks_into_reach_without_attacking():
    pack = fight("attack: 9 \n move: 2", "health: 1 \n attack: 99 \n move: 1")
    assert blows(pack, "sensible") == [("Ann", "Ogre")]


def test_the_sturdy_stand_in_front_of_the_weak():
    pack = fight("health: 20 \n attack: 1 \n range: 9", "health: 4 \n attack: 1 \n range: 9")
    for bot, prey in ("sensible", "Ann"), ("novice", "Bo"):
        assert ("Ogre", prey) == next(
            it for it in blows(pack, bot, ["Bo", "Ann"]) if it[0] == "Ogre"
        )


def test_it_wastes_no_ability_on_a_dying_monster():
    ann = """attack: 1 \n range: 9
      effect: as an action on an enemy: give "Roped" to the target"""
    roped = 'status "Roped" { effect: instead of self activates: remove "Roped" from self }'
    pack = fight(ann, "health: 1 \n attack: 1", roped)
    assert simulate(pack, games=1).boss.fight.rounds == 1
    assert simulate(pack, games=1, bot="novice").boss.fight.rounds > 1
