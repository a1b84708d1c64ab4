"""Sends each sentence of a claim to its judge, which is imported only then."""

from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.claims.judging import Analyses, Judgement
from lu_lang.diagnostics import ContentError
from lu_lang.english import listed, quoted, ticked
from lu_lang.model import claims as c
from lu_lang.model import playtests as p
from lu_lang.model.figures import FigureCard
from lu_lang.model.rooms import Room


def judge(analyses: Analyses, claim: c.Claim, sentence: c.Statement) -> Judgement:
    try:
        return _judge(analyses, claim, sentence)
    except ContentError as refusal:
        return Judgement(None, refusal.message)
    except TooManyOutcomes:
        return Judgement(None, "It has too many outcomes to work out.")


def _judge(analyses: Analyses, claim: c.Claim, sentence: c.Statement) -> Judgement:
    match sentence:
        case c.NeverComes() | c.AlwaysComes() | c.ComesBy():
            from lu_lang.claims.bosses import judge_boss

            return judge_boss(analyses, claim, sentence)
        case c.Averages() | c.Deals() | c.Kills():
            from lu_lang.claims.attacks import judge_attack

            return judge_attack(analyses, claim, sentence)
        case c.IsReached() | c.CanBeReached() | c.IsFinished():
            from lu_lang.claims.routes import judge_route

            return judge_route(analyses, claim, sentence)
        case _ if isinstance(sentence, p.PlaytestSentence):
            from lu_lang.claims.playtests import judge_playtest

            return judge_playtest(analyses, claim, sentence)
    card = (
        analyses.pack.named(FigureCard).get(sentence.card)
        or analyses.pack.named(Room)[sentence.card]
    )
    traits = f"is {listed(ticked(card.traits))}" if card.traits else "has no traits"
    return Judgement(set(sentence.traits) <= set(card.traits), f"{quoted(card.name)} {traits}.")
