"""Quests that the party holds: meeting their stages, completing them and failing them."""

from typing import cast

from lu_lang.engine.rules.finds import gain
from lu_lang.engine.rules.flow import carry_out, end_game
from lu_lang.engine.rules.standing import trim_health
from lu_lang.engine.rules.triggers import follow, moment
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.pieces import HeldQuest, Piece
from lu_lang.engine.state.table import Table
from lu_lang.model.items import Item, Quest
from lu_lang.rules.exploration import quest_has_time
from lu_lang.rules.stages import stage_count, times_needed


def test_quests(table: Table, quests: tuple[HeldQuest, ...]) -> None:
    """A new room meets at most one stage of each quest that was held before it."""
    for at, quest in enumerate(quests):
        card = cast(Quest, quest.card)
        if (
            quest.gone
            or not card.find
            or quest.drawn_at_move == table.clock["turn"]
            or not quest_has_time(card, quest.drawn_on, table.turn)
            or not quest.script.tests[quest.stage](EffectContext(table, quest, None, NO_EVENT))
        ):
            continue
        quest.previous_darkness = table.darkness
        if quest.stage + 1 < len(card.find):
            quest.stage += 1
            table.watcher.quest_changed(quest, "advanced", quest.stage)
        else:
            complete(table, quest)
            table.then(test_quests, quests[at + 1 :])
            return


def advance(table: Table, quest: HeldQuest) -> None:
    """Counts once toward its present stage."""
    card = cast(Quest, quest.card)
    if quest.gone or quest.is_won or not quest_has_time(card, quest.drawn_on, table.turn):
        return
    quest.tally += 1
    if quest.tally < (needed := times_needed(card, quest.stage)):
        table.watcher.quest_counted(quest, quest.tally, needed)
    elif quest.stage + 1 < stage_count(card):
        quest.stage, quest.tally = quest.stage + 1, 0
        quest.previous_darkness, quest.drawn_at_move = table.darkness, table.clock["turn"]
        table.watcher.quest_changed(quest, "met", quest.stage)
    else:
        complete(table, quest)


def complete(table: Table, quest: HeldQuest) -> None:
    if quest.gone or quest.is_won:
        return
    quest.is_won = True
    moment(table, "before a quest is completed")
    table.watcher.quest_changed(quest, "completed", quest.stage + 1)
    put_away(table, quest)
    for name in cast(Quest, quest.card).reward:
        table.then(gain, table.book.pack.named(Item)[name], None)
    table.then(follow, quest, "success")
    table.then(follow, quest, "leads_to")
    table.then(moment, "after a quest is completed")
    if quest.name in table.setup.objectives and not cast(Quest, quest.card).leads_to:
        table.then(end_game, "won", "mission won")


def fail_late_quests(table: Table) -> None:
    for quest in list(table.quests):
        if not quest.gone and not quest_has_time(
            cast(Quest, quest.card), quest.drawn_on, table.turn + 1
        ):
            fail(table, quest)


def fail(table: Table, quest: HeldQuest) -> None:
    if not quest.gone and not quest.is_won:
        table.watcher.quest_changed(quest, "failed", quest.stage)
        put_away(table, quest)
        carry_out(table, follow, quest, "failure")
        if quest.name in table.setup.objectives:
            end_game(table, "lost", "mission lost")


def put_away(table: Table, card: Piece) -> None:
    """A quest, a room, a mission or a rule stops working."""
    if card.gone:
        return
    card.gone = True
    if isinstance(card, HeldQuest):
        table.quests.remove(card)
        if card.from_deck:
            table.decks["treasure"].out.append(cast(Quest, card.card))
    table.caches.cards_changed([card])
    trim_health(table)
