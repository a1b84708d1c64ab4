"""What the steps on cards and decks do."""

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.engine.effects.formulas import Formulas
from lu_lang.engine.effects.steps import compile_step, count_of
from lu_lang.engine.rules import finds, quests
from lu_lang.engine.rules.flow import carry_out, end_game
from lu_lang.engine.rules.gear import discard_item, take_up
from lu_lang.engine.rules.health import banish
from lu_lang.engine.rules.statuses import remove_status
from lu_lang.engine.state.context import EffectContext, Run
from lu_lang.engine.state.pieces import Figure, HeldQuest, HeldStatus
from lu_lang.english import quoted
from lu_lang.model import steps as s
from lu_lang.model.formulas import ITEM_KINDS
from lu_lang.model.pack import Pack
from lu_lang.model.values import DeckCard
from lu_lang.rules.decks import card_of_deck
from lu_lang.rules.past_limits import within


@compile_step.register
def _discard(step: s.Discard, formulas: Formulas) -> Run:
    select = formulas.selectors.select(step.what, step)

    def run(context: EffectContext) -> None:
        table = context.table
        for piece in select(context):
            if piece.gone:
                continue
            if isinstance(piece, Figure):
                banish(table, piece)
            elif isinstance(piece, HeldStatus):
                remove_status(table, piece)
            elif piece.holder:
                discard_item(table, piece)
            else:
                table.watcher.discarded(piece, None)
                quests.put_away(table, piece)

    return run


@compile_step.register
def _hand_over(step: s.HandOver, formulas: Formulas) -> Run:
    select = formulas.selectors.select(step.what, step)
    takers = formulas.selectors.figures(step.who, step)

    def run(context: EffectContext) -> None:
        items = [it for it in select(context) if it.script.kind in ITEM_KINDS and not it.gone]
        for taker in takers(context)[:1] if items else ():
            for item in [it for it in items if it.host not in items]:
                if item.holder is not taker:
                    take_up(context.table, taker, item)

    return run


@compile_step.register
def _end_quest(step: s.EndQuest, formulas: Formulas) -> Run:
    select = formulas.selectors.select(step.quest)
    end = quests.complete if step.ending == "complete" else quests.fail

    def run(context: EffectContext) -> None:
        for quest in select(context):
            if isinstance(quest, HeldQuest):
                carry_out(context.table, end, quest)

    return run


@compile_step.register
def _reorder(step: s.Reorder, formulas: Formulas) -> Run:
    count = formulas.amount(step.count)
    return lambda context: finds.reorder(
        context.table, step.deck, count(context), context.this, step
    )


@compile_step.register
def _mill(step: s.Mill, formulas: Formulas) -> Run:
    count = formulas.amount(step.count)
    return lambda context: context.table.decks[step.deck].mill(count(context))


@compile_step.register
def _shuffle(step: s.ShuffleDeck, formulas: Formulas) -> Run:
    return lambda context: context.table.decks[step.deck].reshuffle()


@compile_step.register
def _insert(step: s.InsertCard, formulas: Formulas) -> Run:
    card = deck_card(formulas.book.pack, step.deck, step.card)
    count = count_of(step.count, formulas)

    def run(context: EffectContext) -> None:
        name = context.this.card.name
        copies = within(limits.COPIES, count(context), "the number of copies", name)
        context.table.decks[step.deck].insert(card, copies, step.on_top)

    return run


@compile_step.register
def _remove(step: s.RemoveCard, formulas: Formulas) -> Run:
    card = deck_card(formulas.book.pack, step.deck, step.card)
    return lambda context: context.table.decks[step.deck].remove(card)


@compile_step.register
def _reveal(step: s.Reveal, formulas: Formulas) -> Run:
    return lambda context: finds.reveal(context.table, step.deck)


@compile_step.register
def _end_game(step: s.EndGame, formulas: Formulas) -> Run:
    return lambda context: end_game(
        context.table, "won" if step.ending == "win" else "lost", "card"
    )


def deck_card(pack: Pack, deck: str, name: str) -> DeckCard:
    if card := card_of_deck(pack, deck, name):
        return card
    raise ContentError(f"{quoted(name)} isn't a card of the {deck} deck.", "Name its own deck.")
