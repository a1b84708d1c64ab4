"""Claims about simulated games."""

from dataclasses import replace
from functools import partial

from lu_lang.bots.policies import BEST, Policy
from lu_lang.claims.judging import Analyses, Judgement
from lu_lang.diagnostics import UsageError
from lu_lang.english import capitalised, counted
from lu_lang.model import playtests as p
from lu_lang.model.claims import Claim
from lu_lang.model.missions import Mission
from lu_lang.model.thresholds import Threshold
from lu_lang.numerals import percent, percent_between, points, points_between
from lu_lang.playtest.looks import Z, rate_so_far
from lu_lang.playtest.statistics import paired_difference
from lu_lang.playtest.tally import LETTERS
from lu_lang.playtest.trials import Trial, party_of

Sentence = p.BotsWin | p.BotsStall | p.BotsDiffer | p.ExitsMatter


def judge_playtest(analyses: Analyses, claim: Claim, sentence: Sentence) -> Judgement:
    return analyses.in_each(analyses.missions(claim), partial(_in_mission, analyses, sentence))


def _in_mission(analyses: Analyses, sentence: Sentence, mission: Mission) -> Judgement:
    """With several sizes of party, the worst of their judgements."""
    party = sentence.party
    try:
        if isinstance(party, p.NamedParty):
            return _with_party(analyses, sentence, Trial(mission.name, party.heroes), "")
        judgements = []
        for size in party.numbers() if party else [None]:
            trial = Trial(mission.name, party_of(analyses.pack, mission, size))
            who = f"with {counted(size, 'hero')}, " if size else ""
            judgements.append(_with_party(analyses, sentence, trial, who))
    except UsageError as refusal:
        return Judgement(None, refusal.message)
    return min(judgements, key=lambda judgement: judgement.standing)


def _with_party(analyses: Analyses, sentence: Sentence, trial: Trial, who: str) -> Judgement:
    trial = replace(trial, bot=sentence.bot or trial.bot)
    if isinstance(sentence, p.BotsDiffer):
        other = replace(trial, bot=sentence.rival)
        beat = f"{sentence.bot} bots beat {sentence.rival} bots"
        holds, truth = analyses.evidence.weigh([trial, other], partial(_lead, beat, sentence.lead))
    elif isinstance(sentence, p.ExitsMatter):
        other = replace(trial, policy=Policy(sentence.exits))
        beat = f"the best exits beat {sentence.exits} exits"
        holds, truth = analyses.evidence.weigh([trial, other], partial(_lead, beat, sentence.lead))
    else:
        other = replace(trial, policy=Policy(sentence.exits) if sentence.exits else BEST)
        holds, truth = analyses.evidence.weigh([other], partial(_share, sentence))
    return Judgement(holds, capitalised(who + truth))


def _share(sentence: p.BotsWin | p.BotsStall, outcomes: str) -> tuple[bool | None, str]:
    wins = isinstance(sentence, p.BotsWin)
    found = rate_so_far(outcomes.count(LETTERS["won" if wins else "stalemate"]), len(outcomes))
    bots = f"{sentence.bot} bots" if sentence.bot else "bots"
    truth = (
        f"{bots} {'win' if wins else 'reach a stalemate in'} {percent(found.share)} of"
        f" {found.total:,} games, so the true rate is about"
        f" {percent_between(found.low, found.high)}."
    )
    return sentence.share.judge(found.low, found.high), truth


def _lead(beat: str, claimed: Threshold, best: str, other: str) -> tuple[bool | None, str]:
    lead = paired_difference(best, other, Z)
    truth = (
        f"{beat} by {points(lead.change)} points in"
        f" {len(best):,} pairs of games, so the true lead is about"
        f" {points_between(lead.low, lead.high)}."
    )
    return claimed.judge(100 * lead.low, 100 * lead.high), truth
