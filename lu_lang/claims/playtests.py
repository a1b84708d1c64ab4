"""Claims about simulated games."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from lu_lang.bots.policies import BEST, Policy
from lu_lang.claims.judging import Analyses, Judgement
from lu_lang.diagnostics import UsageError
from lu_lang.english import capitalised, counted, listed, quoted
from lu_lang.model import playtests as p
from lu_lang.model.claims import Claim
from lu_lang.model.missions import Mission
from lu_lang.model.thresholds import Share, Threshold
from lu_lang.numerals import percent, percent_between, points, points_between
from lu_lang.playtest.evidence import Ruling, Weighing, settle
from lu_lang.playtest.growth import growth_of
from lu_lang.playtest.looks import Z, rate_so_far
from lu_lang.playtest.statistics import paired_difference
from lu_lang.playtest.tally import LETTERS, Tally
from lu_lang.playtest.trials import Trial, sampled_parties, suggested_party

_OfOneParty = p.BotsWin | p.BotsStall | p.BotsDiffer | p.ExitsMatter | p.CourseSentence


def judge_playtest(analyses: Analyses, claim: Claim, sentence: p.PlaytestSentence) -> Judgement:
    missions = analyses.missions(claim)
    if isinstance(sentence, p.CourseSentence) and sentence.across and missions:
        return _in_groups(analyses, sentence, {"": missions})[""]
    found = _in_groups(analyses, sentence, {it.name: [it] for it in missions})
    holds, truth = analyses.in_each(missions, lambda mission: found[mission.name])
    unsettled = sum(it.holds is None for it in found.values())
    if holds is False and unsettled:
        truth += f" Play stopped there, with {counted(unsettled, 'other mission')} undecided."
    return Judgement(holds, truth)


def _in_groups(
    analyses: Analyses, sentence: p.PlaytestSentence, groups: Mapping[str, Sequence[Mission]]
) -> dict[str, Judgement]:
    """For each group of missions, the worst judgement among its sizes of party."""
    weighings: dict[tuple[str, str], Weighing] = {}
    found: dict[str, list[Judgement]] = {name: [] for name in groups}
    for name, missions in groups.items():
        try:
            if isinstance(sentence, p.PartiesWin):
                weighings[name, ""] = _sampled_parties(analyses, sentence, missions[0])
            else:
                for who, trials in _parties(analyses, sentence, missions).items():
                    weighings[name, who] = _weighing(analyses, sentence, trials)
        except UsageError as refusal:
            found[name].append(Judgement(None, refusal.message))
    try:
        rulings = settle(weighings)
    except UsageError as refusal:  # The workers, which all the groups share, have failed.
        return dict.fromkeys(groups, Judgement(None, refusal.message))
    for (name, who), (holds, truth) in rulings.items():
        found[name].append(Judgement(holds, capitalised(who + truth[0].lower() + truth[1:])))
    return {name: min(each, key=lambda it: it.standing) for name, each in found.items()}


def _parties(
    analyses: Analyses, sentence: _OfOneParty, missions: Sequence[Mission]
) -> dict[str, list[Trial]]:
    """Each party's trial in each mission, by the words that say which party it is."""
    party = sentence.party
    if isinstance(party, p.NamedParty):
        return {"": [Trial(mission.name, party.heroes) for mission in missions]}
    return {
        f"with {counted(size, 'hero')}, " if size else "": [
            Trial(it.name, suggested_party(analyses.pack, it, size)) for it in missions
        ]
        for size in (party.numbers() if party else [None])
    }


def _weighing(analyses: Analyses, sentence: _OfOneParty, trials: Sequence[Trial]) -> Weighing:
    """There is a trial for each mission, and only a sentence about a game's course has several."""
    trials = [replace(it, bot=sentence.bot or it.bot) for it in trials]
    trial, evidence = trials[0], analyses.evidence
    if isinstance(sentence, p.CourseSentence):
        return evidence.weigh_course(trials, partial(_course, sentence))
    if isinstance(sentence, p.BotsDiffer):
        other = replace(trial, bot=sentence.rival)
        beat = f"{sentence.bot} bots beat {sentence.rival} bots"
        return evidence.weigh([trial, other], partial(_lead, beat, sentence.lead))
    if isinstance(sentence, p.ExitsMatter):
        other = replace(trial, policy=Policy(sentence.exits))
        beat = f"the best exits beat {sentence.exits} exits"
        return evidence.weigh([trial, other], partial(_lead, beat, sentence.lead))
    other = replace(trial, policy=Policy(sentence.exits) if sentence.exits else BEST)
    return evidence.weigh([other], partial(_ending, sentence))


def _sampled_parties(analyses: Analyses, sentence: p.PartiesWin, mission: Mission) -> Weighing:
    parties = sampled_parties(analyses.pack, sentence.sampled, sentence.size, sentence.needed)
    trials = [Trial(mission.name, party) for party in parties]
    trials = [replace(it, bot=sentence.bot or it.bot) for it in trials]
    return analyses.evidence.count(
        trials, sentence.enough, lambda outcomes: _ending(sentence, outcomes)[0], _parties_that_pass
    )


def _parties_that_pass(passes: Mapping[Trial, bool | None]) -> str:
    failing = [trial.party for trial in passes if passes[trial] is False]
    truth = (
        f"that is so for {list(passes.values()).count(True)} of the {len(passes)} parties, and not"
        f" for {len(failing)}"
    )
    if failing:
        truth += f", such as {listed(map(quoted, failing[0]))}"
    if None in passes.values():
        truth += ". The others' games don't tell"
    return f"{truth}."


def _ending(sentence: p.BotsWin | p.BotsStall | p.PartiesWin, outcomes: str) -> Ruling:
    stalls = isinstance(sentence, p.BotsStall)
    count = outcomes.count(LETTERS["stalemate" if stalls else "won"])
    deed = f"{_bots(sentence)} {'reach a stalemate in' if stalls else 'win'}"
    return _share(sentence.share, deed, count, len(outcomes), "game")


def _course(sentence: p.CourseSentence, tally: Tally) -> Ruling:
    counts, bots = tally.counts, _bots(sentence)
    match sentence:
        case p.BotsGoPast(darkness=line):
            past = sum(games for deepest, games in counts["deepest"].items() if deepest > line)
            deed = f"{bots} go past Darkness {line} in"
            return _share(sentence.share, deed, past, tally.games, "game")
        case p.BossComesByRoll():
            why = counts["boss why"]
            if not why.total():
                return None, f"{bots} met no boss in {tally.games:,} games."
            deed = "the boss comes by its own roll in"
            return _share(sentence.share, deed, why["roll"], why.total(), "meeting")
        case p.BotsFallTo(card=card):
            killers = counts["killers"]
            if not killers.total():
                return None, f"{bots} lost none of {tally.games:,} games."
            deed = f"{quoted(card)} fells the last hero in"
            return _share(sentence.share, deed, killers[card], killers.total(), "lost game")
    growth = growth_of(tally)
    if (factor := growth.factor(Z)) is None:
        return None, f"too few of {tally.games:,} games had attacks that scored, and a boss."
    truth = (
        f"a hero's attack goes from {growth.first.mean:.1f} in the first fight to"
        f" {growth.boss.mean:.1f} against the boss in {tally.games:,} games, a factor of"
        f" {factor.text}."
    )
    return sentence.factor.judge(factor.low, factor.high), truth


def _bots(sentence: p.PlaytestSentence) -> str:
    return f"{sentence.bot} bots" if sentence.bot else "bots"


def _share(claimed: Share, deed: str, count: int, total: int, noun: str) -> Ruling:
    found = rate_so_far(count, total)
    truth = (
        f"{deed} {percent(found.share)} of {counted(total, noun)}, so the true rate is about"
        f" {percent_between(found.low, found.high)}."
    )
    return claimed.judge(found.low, found.high), truth


def _lead(beat: str, claimed: Threshold, best: str, other: str) -> Ruling:
    lead = paired_difference(best, other, Z)
    truth = (
        f"{beat} by {points(lead.change)} points in"
        f" {len(best):,} pairs of games, so the true lead is about"
        f" {points_between(lead.low, lead.high)}."
    )
    return claimed.judge(100 * lead.low, 100 * lead.high), truth
