"""Judges claims about attacks."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from lu_lang.analysis.attacks.rounds import rounds_to_kill
from lu_lang.analysis.attacks.stage import Duel
from lu_lang.analysis.attacks.summary import left_out, outcome_weights
from lu_lang.analysis.dice.weights import chances_of, mean_of
from lu_lang.claims.judging import Analyses, Judgement
from lu_lang.diagnostics import UsageError
from lu_lang.english import counted, quoted
from lu_lang.model.claims import Averages, Claim, ClaimedAttacker, Deals, Kills
from lu_lang.model.figures import FigureCard, Hero
from lu_lang.model.items import Attachment, Item, Weapon
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.numerals import exact_decimal, exact_percent

Sentence = Averages | Deals | Kills


def judge_attack(analyses: Analyses, claim: Claim, sentence: Sentence) -> Judgement:
    """A mission's own rules count if the claim names it, or if it is the only one."""
    duel = _duel(analyses.pack, sentence)
    try:
        analyses.striker.vet(duel)
    except UsageError as wrong:
        return Judgement(False, wrong.message)
    if claim.mission or len(analyses.pack.missions) == 1:
        return analyses.in_each(analyses.missions(claim), partial(_judge, analyses, sentence, duel))
    return _judge(analyses, sentence, duel, analyses.striker.book.plain_mission)


def _duel(pack: Pack, sentence: Sentence) -> Duel:
    attack, victim = sentence.attack, sentence.target
    if isinstance(attack, ClaimedAttacker):
        weapons, parts = pack.named(Weapon), pack.named(Attachment)
        duel = Duel(
            weapons.get(attack.name) or pack.named(FigureCard)[attack.name],
            tuple(parts.get(name) or weapons[name] for name in attack.parts),
            wielder=pack.named(Hero).get(attack.wielder or ""),
        )
    else:
        duel = Duel(attack)
    if victim:
        gear = tuple(pack.named(Item)[name] for name in victim.gear)
        duel = replace(duel, target=pack.named(FigureCard)[victim.name], gear=gear)
    return replace(duel, turn=sentence.turn or 1, darkness=sentence.darkness)


def _judge(analyses: Analyses, sentence: Sentence, duel: Duel, mission: Mission) -> Judgement:
    duel = replace(duel, mission=mission)
    if isinstance(sentence, Kills):
        judgement = _kills(analyses, sentence, duel)
    else:
        judgement = _deals(analyses, sentence, duel)
    return judgement.but_for(left_out(analyses.striker, duel), "before the attack")


def _deals(analyses: Analyses, sentence: Averages | Deals, duel: Duel) -> Judgement:
    weights = outcome_weights(analyses.striker, duel)
    if isinstance(sentence, Averages):
        mean = mean_of(weights)
        return Judgement(sentence.amount.judge(mean), f"It averages {exact_decimal(mean)}.")
    wanted = (p for value, p in chances_of(weights).items() if sentence.amount.judge(value))
    chance = sum(wanted, Fraction())
    truth = f"It deals {spell(sentence.amount)} in {exact_percent(chance)} of its attacks."
    return Judgement(sentence.share.judge(chance), truth)


def _kills(analyses: Analyses, sentence: Kills, duel: Duel) -> Judgement:
    rounds, name = rounds_to_kill(analyses.striker, duel), quoted(sentence.target.name)
    if rounds is None:
        return Judgement(None, f"{name} has no `health`.")
    chance = rounds.within(sentence.rounds)
    truth = f"It kills {name} within {counted(sentence.rounds, 'round')} "
    truth += f"{exact_percent(chance)} of the time"
    judgement = Judgement(sentence.share.judge(chance), f"{truth}.")
    return judgement.but_for(rounds.left_out, "between attacks")
