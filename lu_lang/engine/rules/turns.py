"""A whole game: the start, and one move between rooms after another."""

from contextlib import suppress
from functools import partial
from typing import cast

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rules.abilities import hook_of, stop_abilities, use, uses_of
from lu_lang.engine.rules.fights import bring_on, fight
from lu_lang.engine.rules.finds import draw, fail_late_quests, share, test_quests
from lu_lang.engine.rules.gear import new_item, rearrange, take_up
from lu_lang.engine.rules.presence import appear, place_figure, roll_health
from lu_lang.engine.rules.standing import rules, standing, trim_health
from lu_lang.engine.rules.statuses import run_out
from lu_lang.engine.rules.triggers import follow, moment
from lu_lang.engine.state.decisions import Action, Decision
from lu_lang.engine.state.dungeon import Exit, PlacedRoom
from lu_lang.engine.state.hooks import NO_EVENT, Context, Event
from lu_lang.engine.state.pieces import PARTY, Figure, Piece
from lu_lang.engine.state.table import GameOver, Outcome, Table
from lu_lang.model.figures import Boss, Hero
from lu_lang.model.items import Item
from lu_lang.model.rooms import Room
from lu_lang.rules.exploration import boss_is_due, can_go_back_from
from lu_lang.rules.gear import total_price

MOST_USES_AT_A_STOP = 200


def play(table: Table) -> Outcome:
    with suppress(GameOver):
        for deck in table.decks.values():
            deck.shuffle()
        seat_heroes(table)
        table.watcher.started(table.room, table.darkness, table.heroes)
        for hero in table.heroes:
            outfit(table, hero)
        start_game(table)
        # Effects can turn the clock back, so the last turn alone doesn't end every game.
        while table.clock["turn"] < limits.GAME_MOVES:
            _take_turn(table)
        table.end("stalemate", "game too long")
    assert table.outcome
    return table.outcome


def seat_heroes(table: Table) -> None:
    for card in table.setup.party:
        if place_figure(table, table.book.script(card), PARTY) is None:
            raise ContentError("The heroes don't fit on the map.", "Raise `map radius`.")
    for hero in table.heroes:
        roll_health(table, hero)


def outfit(table: Table, hero: Figure) -> None:
    card = hero.card
    assert isinstance(card, Hero)
    items = table.book.pack.named(Item)
    for stack in card.starts_with:
        for _ in range(stack.count):
            take_up(table, hero, new_item(table, items[stack.item]))
    for pick in card.chooses:
        offered = list(table.book.offers(card, pick))
        for _ in range(pick.count):
            if not offered:
                break
            action = table.ask(Decision("start", offered.copy, hero, phrase=pick))
            take_up(table, hero, new_item(table, items[action.text]))
            if not pick.repeats:
                offered.remove(action)
    for counter, amount in total_price(cast(Item, item.card) for item in hero.items).items():
        hero.counters[counter] = max(0, hero.counters.get(counter, 0) - amount)


def start_game(table: Table) -> None:
    moment(table, "before the game starts")
    for hero in table.heroes:
        if not hero.gone and not hero.down:
            appear(table, hero)
    moment(table, "after the game starts")


def _take_turn(table: Table) -> None:
    action = _choose_way(table)
    if action is None:
        _meet_boss(table, "no way on")
        return
    if action.verb == "exit" and not table.decks["room"].pile:
        start_turn(table)
        _meet_boss(table, "no tiles")
        return
    is_new = move_party(table, action)
    if why := why_boss_comes(table):
        _meet_boss(table, why)
    elif is_new:
        draw(table, "encounter", share(table, rules(table).heroes_per_creature))
        _fight_any(table)
        if not table.fleeing:
            draw(table, "treasure", share(table, rules(table).heroes_per_treasure))
    _fight_any(table)
    end_turn(table)


def _fight_any(table: Table) -> None:
    if table.monsters:
        fight(table)


def _choose_way(table: Table) -> Action | None:
    """Lets the party use cards and rearrange gear until it picks a way, if it has one."""
    for uses in range(MOST_USES_AT_A_STOP + 1):
        _fight_any(table)
        ways = ways_on(table)
        if not ways or uses == MOST_USES_AT_A_STOP:
            break
        action = table.ask(Decision("explore", partial(_at_a_stop, table, ways)))
        if action.verb == "rearrange":
            rearrange(table)
        elif action.verb == "use":
            assert action.card
            use(table, None, action.card, hook_of(action), action.target)
        else:
            return action
    return table.ask(Decision("explore", ways.copy, phrase="ways only")) if ways else None


def _at_a_stop(table: Table, ways: list[Action]) -> list[Action]:
    options = [*ways, *uses_of(table, stop_abilities(table))]
    if any(hero.items for hero in table.figures if hero.is_hero):
        options.append(Action("rearrange"))
    return options


def ways_on(table: Table) -> list[Action]:
    room = table.room
    back = [Action("back", None, room.parent)] if can_go_back_from(room.tile, rules(table)) else []
    if table.fleeing and back:
        return back
    return room.ways() + back


def start_turn(table: Table) -> None:
    table.turn += 1
    table.fleeing = False
    table.revealed.clear()
    for period in ("round", "fight", "turn"):
        table.clock[period] += 1


def move_party(table: Table, action: Action) -> bool:
    """The turn up to the boss roll. Gives whether the room is new."""
    if action.verb == "exit":
        tile = table.decks["room"].pile.pop()
        assert isinstance(tile, Room)
        enter_new_room(table, tile, table.room.exits[action.number])
        return True
    assert isinstance(action.target, PlacedRoom)
    number = table.room.exits[action.number].number if action.verb == "again" else 0
    _step_into(table, action.target, action.verb, number)
    moment(table, "before the party enters a room")
    moment(table, "after the party enters a room")
    _test_ending(table)
    return False


def enter_new_room(table: Table, tile: Room, way: Exit) -> None:
    room = table.dungeon.lay(table.book.script(tile), table.room, way)
    _step_into(table, room, "new", way.number)
    moment(table, "before the party enters a room")
    moment(table, "before the party enters a new room")
    for trait in sorted(room.labels):
        script = table.book.trait(trait)
        if script.steps:
            hazard = Piece(script, f"{room.name} ({trait})")
            hazard.labels, hazard.counters = room.labels, room.counters
            follow(table, hazard, "hazard")
    follow(table, room, "hazard")
    moment(table, "after the party enters a room")
    moment(table, "after the party enters a new room")
    test_quests(table)
    _test_ending(table)


def _step_into(table: Table, room: PlacedRoom, way: str, number: int) -> None:
    start_turn(table)
    left, table.room = table.room, room
    table.changed([left, room])
    trim_health(table)
    table.watcher.entered(table.turn, room, room.darkness, way, number)


def _test_ending(table: Table) -> None:
    values = table.setup.rule_cards[0].values
    if values:
        context = Context(table, table.party, None, NO_EVENT)
        if "win" in values and values["win"](context):
            table.end("won", "mission won")
        if "lose" in values and values["lose"](context):
            table.end("lost", "mission lost")


def why_boss_comes(table: Table) -> str | None:
    boss = table.setup.boss
    if boss_is_due(table.turn, rules(table)):
        return "last turn"
    if boss is None:
        return None
    appears = _roll_for(table, boss)
    if not appears:
        table.watcher.boss_rolled(boss, False, "roll")
    return "roll" if appears else None


def _roll_for(table: Table, boss: Boss) -> bool:
    for hook, context in standing(table, "boss roll"):
        assert hook.run
        hook.run(context)
    bonus, rerolls = table.boss_roll_bonus, table.boss_rerolls
    table.boss_roll_bonus = table.boss_rerolls = 0
    if bonus:
        table.watcher.boss_roll_changed(bonus, False)
    roll, context = (
        table.book.appearance(boss),
        Context(table, table.party, None, Event(amount=bonus)),
    )
    chance, table.chance = table.chance, table.chance.of_boss
    appears = roll(context)
    while appears and rerolls:
        rerolls -= 1
        table.watcher.boss_roll_changed(bonus, True)
        appears = roll(context)
    table.chance = chance
    return bool(appears)


def _meet_boss(table: Table, why: str) -> None:
    boss = table.setup.boss
    if boss is None:
        table.end("lost", "out of time" if why == "last turn" else "out of rooms")
    table.watcher.boss_rolled(boss, True, why)
    bring_on(table, boss)
    _fight_any(table)
    if why != "roll":
        # An effect, or a full map, has kept it away.
        table.end("stalemate", "no boss")


def end_turn(table: Table) -> None:
    moment(table, "before a turn ends")
    run_out(table, "turn")
    fail_late_quests(table)
    moment(table, "after a turn ends")
