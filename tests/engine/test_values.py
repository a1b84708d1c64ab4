"""A game is a value: it can be copied, undone, dealt afresh, pickled and handed to a thread."""

import copy
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

import lu_lang
from lu_lang.api import games
from lu_lang.diagnostics import UsageError
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rules import turns
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.decks import Deck
from lu_lang.engine.state.dungeon import Dungeon, PlacedExit
from lu_lang.engine.state.pieces import Piece
from lu_lang.engine.state.table import Table, TriggerLoop
from tests.engine.random_effects import random_pack
from tests.engine.settled_fights import win_unhurt
from tests.helpers import pack_of

NOT_STATE = {"caches", "kit", "profile", "pending", "watcher", "is_watched", "player"}
NOT_STATE |= {"maker", "_maker", "_table", "chance", "agenda", "plans_at", "glimpses", "previews"}
NEVER_CHANGED = {"spent"}


def picture(value, mutables=None):
    """Every field that can be reached, so that one which a copy leaves out is missed here."""
    numbers, mutables = {}, [] if mutables is None else mutables

    def of(it):
        if isinstance(it, Table | Piece | Deck | Dungeon | PlacedExit):
            if id(it) in numbers:
                return numbers[id(it)]
            numbers[id(it)] = len(numbers)
            mutables.append(it)
            slots = [name for kind in type(it).__mro__ for name in vars(kind).get("__slots__", ())]
            names = [name for name in slots or vars(it) if name not in NOT_STATE]
            return {
                name: getattr(it, name) if name in NEVER_CHANGED else of(getattr(it, name))
                for name in sorted(names)
            }
        if isinstance(it, list | set | dict) and it:
            mutables.append(it)
        if isinstance(it, dict):
            return [(of(key), of(each)) for key, each in it.items()]
        if isinstance(it, list) and it and isinstance(it[0], lu_lang.model.base.Declared):
            return [*map(id, it)]
        if isinstance(it, set):
            return frozenset(it)
        return [*map(of, it)] if isinstance(it, list | tuple) else it

    return of(value)


def words(game):
    return game.outcome, [*map(str, game.legal_actions())]


def take(game, text):
    game.apply(next(it for it in game.legal_actions() if text in str(it)))


def first(table, decision):
    return next(it for it in decision.options if it.verb != "flee")


def see_copies_keep_up(setup, seed, every):
    """Each copy is made from the one before, and is fed the actions of the first game."""
    game, bot = games.Game(setup, seed, Recorder()), games.RandomBot(seed)
    whole, twin = Recorder(), game.copy()
    with suppress(TriggerLoop):
        setup.play(games.RandomBot(seed), seed, whole)
    with suppress(TriggerLoop):
        while game.decision:
            if len(game.choices) % every == 0:
                twin = twin.copy()
                assert picture(twin.state) == picture(game.state)
            assert twin.legal_actions() == game.legal_actions()
            action = bot(game.state, game.decision)
            game.apply(action)
            twin.apply(action)
        assert picture(twin.state) == picture(game.state) and twin.outcome == game.outcome
    assert entries_of(game) == whole.entries


@pytest.mark.parametrize("seed", range(6))
def test_copies_keep_up_on_random_effects(seed):
    see_copies_keep_up(games.prepare(random_pack(seed)[0]), seed, every=3)


def test_copies_keep_up_in_missions_and_scenes(london):
    see_copies_keep_up(games.prepare(london, "Defeat the Gnome Lord"), 1, every=13)
    city = lu_lang.load("tomorrow-city")
    for scene in city.scenes:
        see_copies_keep_up(games.prepare(city, scene.name), 2, every=2)


@pytest.fixture(scope="module")
def fighting(london):
    """Well into a game, in a fight."""
    game = games.new_game(london, "Defeat the Gnome Lord", seed=1)
    bot = games.SensibleBot(game.setup)
    while game.state.turn < 5 or not any(it.verb == "attack" for it in game.legal_actions()):
        game.apply(bot(game.state, game.decision))
    return game


def test_a_copy_shares_nothing_that_changes(fighting):
    ours, theirs = [], []
    picture(fighting.state, ours)
    picture(fighting.copy().state, theirs)
    assert len(ours) > 50 and not {*map(id, ours)} & {*map(id, theirs)}


def test_playing_a_copy_leaves_the_game_and_its_rolls_alone(fighting):
    before = picture(fighting.state)
    ends = [picture(copy.deepcopy(fighting).play_ahead(first)) for _ in range(2)]
    assert ends[0] == ends[1] != before == picture(fighting.state)


def test_actions_are_equal_across_copies_and_pickles(fighting):
    actions, twin = fighting.legal_actions(), fighting.copy()
    sent = pickle.loads(pickle.dumps(actions))
    assert len({*actions, *twin.legal_actions(), *sent}) == len(actions)
    assert [*map(str, sent)] == [*map(str, actions)]
    at = next(at for at, it in enumerate(actions) if it.verb == "attack")
    assert sent[at].target.health == actions[at].target.health > 0
    assert twin.legal_actions()[at].target in twin.state.monsters
    twin.apply(sent[at])
    assert twin.choices[-1] == at


def test_playing_ahead_stops_when_the_fight_ends(fighting):
    bot = games.SensibleBot(fighting.setup)
    table = fighting.play_ahead(bot, until="fight")
    assert (table.turn, table.monsters, table.outcome) == (fighting.state.turn, [], None)
    assert fighting.play_ahead(bot).outcome == fighting.copy().play_out(bot)


def test_an_undone_copy_of_an_unrecorded_game_can_be_saved(fighting, london, tmp_path):
    undone = fighting.copy().undo(2)
    games.save_game(undone, tmp_path / "game.log")
    replayed = games.replay(london, tmp_path / "game.log")
    assert replayed.divergence is None and words(replayed.game) == words(undone)
    assert undone.choices == fighting.choices[:-2]
    with pytest.raises(UsageError, match="dealt afresh"):
        games.save_game(fighting.dealt(1), tmp_path / "dealt.log")


def test_a_game_goes_on_in_a_spawned_process(fighting):
    dealt = fighting.dealt(3)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = pool.submit(games.Game.undo, dealt, 0).result()
    assert there.legal_actions() == dealt.legal_actions()
    assert there.play_ahead(first).clock == dealt.play_ahead(first).clock


def test_threads_play_copies_of_one_game_at_once(fighting):
    def play(seed):
        return picture(fighting.dealt(seed).play_ahead(games.RandomBot(seed), "fight"))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert [*pool.map(play, range(8))] == [*map(play, range(8))]
    finally:
        sys.setswitchinterval(usual)


PACK = """
entrance "Door" { exits: +1, +3 }
hero "Ann" { attack: d4
  effect:
    - before self attacks: you may heal self by 1
    - %s
}
boss "King" { health: 5
  attack: 1
  appears: turn > 20 }
mission "Go" { boss: "King" }
"""
PACK += "".join(
    f'room "Room {n}" {{ exits: +1, +2\n shift: +{n % 3} }}\n'
    f'encounter "Rat {n}" {{ darkness: {1 + n // 3}..{4 + n}\n health: 3\n attack: 0 }}\n'
    f'treasure "Coin {n}" {{ darkness: {1 + n // 2}..{3 + n} }}\n'
    for n in range(9)
)


def seer(steps, seed=0):
    """A game in which the hero has just taken these steps, at the entrance."""
    game = games.new_game(pack_of(PACK % f"between rooms: {steps}"), seed=seed)
    take(game, "Use")
    while game.decision.kind == "order":
        game.apply(game.legal_actions()[-1])
    return game


def piles(game):
    return {name: [it.name for it in deck.pile] for name, deck in game.state.decks.items()}


def test_pieces_and_watchers_stay_true_through_a_choice_inside_an_effect():
    game, whole = games.Game(seer("heal self by 1").setup, 0, Recorder()), Recorder()
    take(game, "exit A")
    table, hero, rat = game.state, game.state.heroes[0], game.state.monsters[0]
    while game.decision.kind != "may":
        game.apply(game.legal_actions()[0])
    assert not isinstance(game.decision, Prompt)
    for twin in game.copy(), pickle.loads(pickle.dumps(game)), game.undo(0):
        assert words(twin) == words(game) and twin.state.heroes[0] is not hero
    take(game, "Yes")
    assert game.state is table and table.heroes == [hero] and rat.health < 3
    game.copy(whole)
    assert entries_of(game) == whole.entries


LOOKS = [
    "heal self by 1",
    "reveal the next room",
    "reveal the next encounter",
    "reveal the next treasure; reveal the next encounter; reveal the next room",
    "reorder the top 3 of the treasure deck",
    'put "Coin 0" on top of the treasure deck',
]


@pytest.mark.parametrize("steps", LOOKS)
def test_a_deal_owes_nothing_to_what_is_hidden(steps):
    game = seer(steps)
    others = [game.dealt(seed) for seed in range(1, 7)]
    assert len({str(piles(it)) for it in others}) == len(others)
    for other in others:
        assert piles(other.dealt(0)) == piles(game.dealt(0))
        assert picture(other.dealt(0).play_ahead(first)) == picture(game.dealt(0).play_ahead(first))


def test_a_deal_owes_nothing_to_the_order_or_the_rolls_that_a_test_puts_in(fighting):
    other = fighting.copy()
    other.state.chance = Chance(99)
    for deck in other.state.decks.values():
        Random(1).shuffle(deck.pile)
    assert picture(other.dealt(5).state) == picture(fighting.dealt(5).state)
    assert picture(other.dealt(5).play_ahead(first)) == picture(fighting.dealt(5).play_ahead(first))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("way", range(2))
def test_what_was_revealed_comes_true_in_every_deal(seed, way):
    game = seer("reveal the next treasure; reveal the next encounter", seed)
    shown = {deck: cards[way].name for deck, cards in game.state.revealed.items()}
    for deal in range(4):
        dealt = game.dealt(deal)
        dealt.apply(dealt.legal_actions()[way])
        assert dealt.state.monsters[0].name == shown["encounter"]
        assert (
            dealt.dealt(deal + 1).play_ahead(first, "fight").unclaimed[0].name == shown["treasure"]
        )


@pytest.mark.parametrize(
    ("steps", "deck", "known"),
    [(LOOKS[1], "room", 1), (LOOKS[4], "treasure", 3), (LOOKS[5], "treasure", 1)],
)
def test_cards_seen_on_top_stay_there(steps, deck, known):
    game = seer(steps)
    deals = [piles(game.dealt(seed))[deck] for seed in range(8)]
    assert all(it[-known:] == piles(game)[deck][-known:] for it in deals)
    assert len({it[-known - 1] for it in deals}) > 1


def test_a_dealt_game_keeps_its_deal_when_it_goes_back():
    game = seer("heal self by 1")
    for seed in range(40):
        game = game.dealt(seed)
        before = picture(game.state)
        game.apply(game.legal_actions()[0])
        assert picture(game.undo().state) == before
        assert picture(game.copy(Recorder()).state) == picture(game.state)
        if game.outcome:
            break


def test_a_turn_is_one_step_whose_tiles_and_fights_the_caller_can_settle():
    class Stacked(Chance):
        def uncover(self, deck, count, wanted=None):
            deck.pile.sort(key=lambda card: card.name == "Room 5")

    table = seer("heal self by 1").setup.table(first, Stacked(0))
    table.settle_fight = win_unhurt
    turns.set_up(table)
    after = table.copy()
    turns.play_turn(after)
    assert (table.turn, after.turn, after.room.name, after.darkness) == (0, 1, "Room 5", 4)
    assert len(after.heroes[0].items) == 1 and after.heroes[0].activations == 0
