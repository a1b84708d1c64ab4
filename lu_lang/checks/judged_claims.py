"""The judgements that `lu check` reports: those that no mistake in the pack can have swayed."""

from collections.abc import Iterator
from functools import partial

from lu_lang.checks.check import Context
from lu_lang.checks.exploring import explorer_of, sure_of_routes
from lu_lang.checks.remembering import of_named_cards, of_routes
from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses, Judgement
from lu_lang.compile.places import SETTINGS, key_of
from lu_lang.model import claims as c
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss, FigureCard, Status
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission, Rule
from lu_lang.model.playtests import Playtest
from lu_lang.model.rooms import Room
from lu_lang.source import Span


def judgements(context: Context) -> list[tuple[c.Claim, Span, Judgement]]:
    analyses = Analyses(context.pack, context.thorough, context.shared(explorer_of))
    return [
        (claim, context.places.of(claim, "that", at), _judged(context, analyses, claim, at))
        for claim in context.pack.claims
        if (context.thorough or not claim.thorough) and context.sure(claim, "that", "mission")
        for at, sentence in enumerate(claim.that)
        if (not isinstance(sentence, Playtest) or _is_played(context, claim))
        and (context.whole or _is_sure(context, analyses, claim, sentence))
    ]


def _judged(context: Context, analyses: Analyses, claim: c.Claim, at: int) -> Judgement:
    sentence = claim.that[at]
    work = partial(judge, analyses, claim, sentence)
    if isinstance(sentence, c.AboutAttack | c.HasTraits):
        return of_named_cards(context, (key_of(claim), at), work, lambda: [claim])
    if isinstance(sentence, c.AboutBoss | c.IsReached | c.CanBeReached | c.IsFinished):
        return of_routes(context, (claim.mission, sentence), work)
    return work()


def _is_played(context: Context, claim: c.Claim) -> bool:
    """A base pack's games take minutes, and were meant for that pack's own cards."""
    return context.thorough and context.is_own(claim) and not claim.slow


def _is_sure(context: Context, analyses: Analyses, claim: c.Claim, sentence: c.Statement) -> bool:
    pack = context.pack
    if isinstance(sentence, Playtest):
        return False  # Any card can sway a game.
    if isinstance(sentence, c.HasTraits):
        card = pack.named(FigureCard).get(sentence.card) or pack.named(Room)[sentence.card]
        return context.sure(card, "traits")
    if isinstance(sentence, c.AboutAttack):
        cards = list(_cards_named(context, claim, sentence))
        parts = [part for it in (sentence, *cards, *pack.rules) for part in phrases(it)]
        dice = {getattr(part, "die", None) or getattr(part, "new", None) for part in parts}
        return (
            all(map(context.sure, [*cards, *(die for die in pack.dice if die.name in dice)]))
            and all(context.sure_of(kind) for kind in (Rule, Status))
            and SETTINGS.kind not in context.compilation.lost_kinds
        )
    missions = analyses.missions(claim)
    if isinstance(sentence, c.AboutBoss) and isinstance(sentence.boss, c.NamedBoss):
        missions = [mission for mission in missions if mission.boss == sentence.boss.name]
        if not context.sure(pack.named(Boss)[sentence.boss.name], "appears", "traits"):
            return False
    if isinstance(sentence, c.IsFinished):
        quest = pack.named(Quest)[sentence.quest]
        if not context.sure(quest, "darkness", "find", "within"):
            return False
    return context.sure_of(Mission, "boss") and all(sure_of_routes(context, m) for m in missions)


def _cards_named(context: Context, claim: c.Claim, sentence: c.AboutAttack) -> Iterator[Declared]:
    names: list[str | None] = [*claim.mission]
    for part in phrases(sentence):
        if isinstance(part, c.ClaimedAttacker):
            names += [part.name, *part.parts, part.wielder]
        elif isinstance(part, c.Victim):
            names += [part.name, *part.gear]
    for kind in (Item, FigureCard, Mission):
        cards = context.pack.named(kind)
        yield from (cards[name] for name in names if name and name in cards)
