"""A whole game: the start, and one move between rooms after another."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, cast

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rules.abilities import hook_of, stop_abilities, use, uses_of
from lu_lang.engine.rules.doors import can_go_back, open_ways, share_lock, spend_key
from lu_lang.engine.rules.fights import bring_on, fight_any
from lu_lang.engine.rules.finds import (
    draw,
    gain,
    has_tile_for,
    item_or_quest,
    share,
    take_contents,
    tile_beyond,
)
from lu_lang.engine.rules.flow import carry_out, end_game
from lu_lang.engine.rules.gear import new_item, rearrange, take_up
from lu_lang.engine.rules.presence import appear, place_figure, roll_health
from lu_lang.engine.rules.quests import fail_late_quests, test_quests
from lu_lang.engine.rules.standing import rules, standing, trim_health
from lu_lang.engine.rules.statuses import run_out
from lu_lang.engine.rules.triggers import follow, moment
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext, Event
from lu_lang.engine.state.decisions import Decision, Prompt, prompt_among
from lu_lang.engine.state.dungeon import PASSAGE, PlacedExit, PlacedRoom
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import MONSTERS, PARTY, Figure, Piece
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.model.figures import Boss, Hero, Pick
from lu_lang.model.items import Item
from lu_lang.model.rooms import Tile
from lu_lang.rules.attack import keeping
from lu_lang.rules.boss_roll import PLAIN_ROLL, BossRollChanges
from lu_lang.rules.exploration import boss_is_due
from lu_lang.rules.gear import total_price

MOST_USES_AT_A_STOP = 200
REARRANGE = Action("rearrange")


def plan_game(table: Table) -> None:
    table.then(_set_up)
    table.then(_take_turns)


def set_up(table: Table) -> None:
    """Plays from nothing to the first stop, with the table's player."""
    with suppress(GameOver):
        carry_out(table, _set_up)


def play_turn(table: Table) -> None:
    """Plays from one stop to the next, or to the table's `outcome`.

    It branches only in the table's `player`, `chance` and `settle_fight`. A game samples those,
    and an analysis can go through them all on copies of the table.
    """
    with suppress(GameOver):
        carry_out(table, _take_turn)


def _set_up(table: Table) -> None:
    for deck in table.decks.values():
        deck.shuffle()
    seat_heroes(table)
    table.watcher.started(table.room, table.darkness, table.heroes)
    for hero in table.heroes:
        table.then(outfit, hero)
    table.then(start_game)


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
        table.then(_offer_gear, hero, pick, tuple(table.book.offers(card, pick)), pick.count)
    if table.book.has_prices:
        table.then(_pay_for_gear, hero)


def _offer_gear(
    table: Table, hero: Figure, pick: Pick, offered: tuple[Action, ...], left: int
) -> Prompt | None:
    if not offered or not left:
        return None
    subject = (hero, pick, offered, left)
    return prompt_among("start", table, list(offered), _take_gear, subject, hero, None, pick)


def _take_gear(
    table: Table, subject: tuple[Figure, Pick, tuple[Action, ...], int], action: Action
) -> Prompt | None:
    hero, pick, offered, left = subject
    take_up(table, hero, new_item(table, table.book.pack.named(Item)[action.text]))
    if not pick.repeats:
        offered = tuple([it for it in offered if it.number != action.number])
    return _offer_gear(table, hero, pick, offered, left - 1)


def _pay_for_gear(table: Table, hero: Figure) -> None:
    for counter, amount in total_price(cast(Item, item.card) for item in hero.items).items():
        hero.own_counters()[counter] = max(0, hero.counters.get(counter, 0) - amount)


def start_game(table: Table) -> None:
    if objective := table.setup.mission.objective:
        carry_out(table, gain, item_or_quest(table, objective.quest), None)
    moment(table, "before the game starts")
    for hero in table.heroes:
        if not hero.gone and not hero.down:
            appear(table, hero)
    moment(table, "after the game starts")


def _take_turns(table: Table) -> Prompt | None:
    prompt = _take_turn(table)
    table.then(_take_turns)
    return prompt


def _take_turn(table: Table) -> Prompt | None:
    # Effects can turn the clock back, so the last turn alone doesn't end every game.
    if table.clock["turn"] >= limits.GAME_MOVES:
        end_game(table, "stalemate", "game too long")
    return _stop(table, 0)


def _stop(table: Table, uses: int) -> Prompt | None:
    """The party uses cards and rearranges gear until it picks a way, if it has one."""
    if not table.sides[MONSTERS]:
        return _offer_ways(table, uses)
    fight_any(table)
    table.then(_offer_ways, uses)
    return None


Stop = tuple[tuple[Action, ...], int]
"""The ways on, and how much else the party has done here."""


def _offer_ways(table: Table, uses: int) -> Prompt | None:
    ways = tuple(ways_on(table))
    if not ways:
        meet_boss(table, "called" if table.boss_is_called else "no way on")
        table.then(_stop, uses)
        return None
    phrase = "ways only" if uses == MOST_USES_AT_A_STOP else None
    return Prompt("explore", table, options_at_a_stop, _do_at_a_stop, (ways, uses), phrase=phrase)


def ways_offered(decision: Decision) -> Sequence[Action]:
    """Those of the options at a stop that lead on, without the work of listing the others."""
    assert isinstance(decision, Prompt)
    return cast(Stop, decision.subject)[0]


def options_at_a_stop(table: Table, stop: Stop) -> list[Action]:
    ways, uses = stop
    if uses == MOST_USES_AT_A_STOP:
        return list(ways)
    options = [*ways, *uses_of(table, stop_abilities(table))]
    for figure in table.figures:
        if figure.is_hero and figure.items:
            return [*options, REARRANGE]
    return options


def _do_at_a_stop(table: Table, stop: Stop, action: Action) -> Prompt | None:
    if action.verb == "rearrange":
        table.then(_stop, stop[1] + 1)
        return rearrange(table)
    if action.verb == "use":
        assert action.card
        use(table, None, action.card, hook_of(action), action.target)
        return _stop(table, stop[1] + 1)
    take_way(table, action)
    return None


def take_way(table: Table, action: Action) -> None:
    if action.verb == "exit" and not has_tile_for(table, way_of(table, action)):
        start_turn(table)
        meet_boss(table, "no tiles")
        return
    _plan_move(table, action)
    table.then(_meet_what_comes, action.verb == "exit")


def _meet_what_comes(table: Table, is_new: bool) -> None:
    if why := why_boss_comes(table):
        meet_boss(table, why)
    elif is_new:
        search_room(table)
    elif table.room.has_contents:
        search_again(table)
    table.then(fight_any)
    table.then(end_turn)


def search_room(table: Table, fight: Callable[[Table], None] = fight_any) -> None:
    """What a new room holds: encounters, and then treasure unless the party flees from them."""
    table.then(draw, "encounter", share(table, rules(table).heroes_per_creature))
    table.then(fight)
    table.then(find_treasure)


def search_again(table: Table, fight: Callable[[Table], None] = fight_any) -> None:
    """What a room contains has waited there, if the party fled from it."""
    table.then(fight)
    table.then(take_contents)


def find_treasure(table: Table) -> Prompt | None:
    if table.fleeing:
        return None
    if table.has_forfeited:
        table.room.has_contents = False
        return None
    if table.room.has_contents:
        take_contents(table)
        table.then(_draw_treasure)
        return None
    return _draw_treasure(table)


def _draw_treasure(table: Table) -> Prompt | None:
    return draw(table, "treasure", share(table, rules(table).heroes_per_treasure))


def ways_on(table: Table) -> list[Action]:
    room = table.room
    if table.boss_is_called:
        return []
    if table.passage:
        return [table.passage.action(PASSAGE)]
    back = [Action("back", None, room.parent)] if can_go_back(table, room) else []
    if table.fleeing and back:
        return back
    return open_ways(table) + back


def way_of(table: Table, action: Action) -> PlacedExit:
    """The exit that `exit` or `again` takes."""
    return table.passage or table.room.exits[action.number]


def start_turn(table: Table) -> None:
    table.turn += 1
    table.fleeing = table.has_forfeited = False
    table.revealed.clear()
    for period in ("round", "fight", "turn"):
        table.clock[period] += 1


def move_party(table: Table, action: Action) -> bool:
    """The turn up to the boss roll, at once. Gives whether the room is new."""
    carry_out(table, _plan_move, action)
    return action.verb == "exit"


def _plan_move(table: Table, action: Action) -> None:
    if action.verb == "exit":
        way = way_of(table, action)
        _plan_new_room(table, tile_beyond(table, way), way)
    else:
        enter_again(table, action)


def enter_again(table: Table, action: Action) -> None:
    """Takes a way `back`, or an exit `again`."""
    assert isinstance(action.target, PlacedRoom)
    way = way_of(table, action) if action.verb == "again" else None
    how = "sent" if table.passage else action.verb
    _leave_by(table, way)
    _step_into(table, action.target, how, way)
    moment(table, "before the party enters a room")
    moment(table, "after the party enters a room")
    test_ending(table)


def enter_new_room(table: Table, tile: Tile, way: PlacedExit) -> None:
    """At once, as far as the boss roll."""
    carry_out(table, _plan_new_room, tile, way)


def _plan_new_room(table: Table, tile: Tile, way: PlacedExit) -> None:
    how = "sent" if table.passage else "new"
    _leave_by(table, way)
    room = table.dungeon.lay(table.book.script(tile), table.room, way)
    _step_into(table, room, how, way)
    moment(table, "before the party enters a room")
    moment(table, "before the party enters a new room")
    for trait in sorted(room.labels):
        script = table.book.trait(trait)
        if script.steps:
            spring_hazard(table, script)
    follow(table, room, "hazard")
    table.then(_settle_in)


def spring_hazard(table: Table, script: Script) -> None:
    """That of another card than the room, such as a trait, as if it were the room's own."""
    room = table.room
    hazard = Piece(script, f"{room.name} ({script.card.name})")
    hazard.labels, hazard.counters = room.labels, room.own_counters()
    carry_out(table, follow, hazard, "hazard")


def _settle_in(table: Table) -> None:
    moment(table, "after the party enters a room")
    moment(table, "after the party enters a new room")
    if table.quests:
        test_quests(table, tuple(table.quests))
        table.then(test_ending)
    else:
        test_ending(table)


def _leave_by(table: Table, way: PlacedExit | None) -> None:
    table.passage = None
    if way:
        way.is_used = True
        if way.printed.spending:
            spend_key(table, way)
    if table.book.heeds_leaving:
        moment(table, "before the party leaves a room")
        moment(table, "after the party leaves a room")


def _step_into(table: Table, room: PlacedRoom, how: str, way: PlacedExit | None) -> None:
    start_turn(table)
    left, table.room = table.room, room
    if way and way.is_paid:
        share_lock(left, way, room)
    table.caches.cards_changed([left, room])
    trim_health(table)
    table.watcher.entered(table.turn, room, room.darkness, how, way.number if way else 0)


def test_ending(table: Table, of: Literal["mission", "scene"] = "mission") -> None:
    values = table.setup.rule_cards[0].values
    if values:
        context = EffectContext(table, table.party, None, NO_EVENT)
        if "win" in values and values["win"](context):
            end_game(table, "won", f"{of} won")
        if "lose" in values and values["lose"](context):
            end_game(table, "lost", f"{of} lost")


def why_boss_comes(table: Table) -> str | None:
    boss = table.coming_boss
    if boss_is_due(table.turn, rules(table)):
        return "last turn"
    if table.boss_is_called:
        return "called"
    if boss is None or boss.appears is None:
        return None
    appears = _roll_for(table, boss)
    if not appears:
        table.watcher.boss_rolled(boss, False, "roll")
    return "roll" if appears else None


def take_boss_roll_changes(table: Table) -> BossRollChanges:
    """What effects do to this roll. Those for the next roll alone are used up."""
    for hook, context in standing(table, "boss roll"):
        assert hook.run
        hook.run(context)
    changes, table.boss_roll = table.boss_roll, PLAIN_ROLL
    lasting = table.lasting_boss_roll
    return changes if lasting is PLAIN_ROLL else changes.plus(lasting)


def _roll_for(table: Table, boss: Boss) -> bool:
    bonus, rerolls, keeps = take_boss_roll_changes(table)
    if bonus:
        table.watcher.boss_roll_changed(bonus, False)
    roll, context = (
        table.book.appearance(boss, keeping(keeps)),
        EffectContext(table, table.party, None, Event(amount=bonus)),
    )
    chance, table.chance = table.chance, table.chance.of_boss
    appears = roll(context)
    while appears and rerolls:
        rerolls -= 1
        table.watcher.boss_roll_changed(bonus, True)
        appears = roll(context)
    table.chance = chance
    return bool(appears)


def meet_boss(table: Table, why: str) -> None:
    boss, table.boss_is_called = table.coming_boss, False
    if boss is None:
        end_game(table, "lost", "out of time" if why == "last turn" else "out of rooms")
    table.watcher.boss_rolled(boss, True, why)
    bring_on(table, boss)
    fight_any(table)
    if why not in ("roll", "called"):
        # If the game outlasts that fight, an effect or a full map has kept the boss away.
        table.then(end_game, "stalemate", "no boss")


def end_turn(table: Table) -> None:
    moment(table, "before a turn ends")
    run_out(table, "turn")
    fail_late_quests(table)
    moment(table, "after a turn ends")
