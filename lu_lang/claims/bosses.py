"""Judges claims about when a boss comes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from lu_lang.analysis.bosses.arrival import room_words
from lu_lang.analysis.bosses.summary import missions_of
from lu_lang.analysis.exploration.conditions import NO_TRAITS
from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.analysis.exploration.goals import EludingBoss, MeetingBoss
from lu_lang.analysis.exploration.rolls import Rolls
from lu_lang.claims.judging import Analyses, Ask, Judgement
from lu_lang.english import listed, quoted
from lu_lang.model.claims import AboutBoss, AlwaysComes, Claim, ComesBy, NamedBoss, NeverComes
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.numerals import exact_percent
from lu_lang.rules.exploration import boss_of

Sentence = NeverComes | AlwaysComes | ComesBy
_A_HAIR = Fraction(1, 10**9)


def judge_boss(analyses: Analyses, claim: Claim, sentence: Sentence) -> Judgement:
    missions = missions_for(analyses, claim, sentence)
    # A mission in which it plainly fails spares the others their search.
    quick = analyses.in_each(missions, partial(_judge, analyses, analyses.glancer.answer, sentence))
    if quick.holds is not None:
        return quick
    return analyses.in_each(missions, partial(_judge, analyses, analyses.one_budget(), sentence))


def missions_for(analyses: Analyses, claim: Claim, sentence: AboutBoss) -> Sequence[Mission]:
    if not isinstance(sentence.boss, NamedBoss):
        return [mission for mission in analyses.missions(claim) if mission.boss]
    missions = missions_of(analyses.pack, analyses.pack.named(Boss)[sentence.boss.name])
    if not claim.mission:
        return analyses.known_to(claim, missions)
    return [mission for mission in missions if mission.name in claim.mission]


def _judge(analyses: Analyses, ask: Ask, sentence: Sentence, mission: Mission) -> Judgement:
    boss = boss_of(analyses.pack, mission)
    assert boss
    if boss.appears is None:
        return Judgement(None, f"{quoted(boss.name)} has no `appears` yet.")
    scale = mission.darkness_scale
    asked = sentence.depth.numbers() if sentence.depth else scale.numbers()
    depths = range(max(asked[0], scale.low), min(asked[-1], scale.high) + 1)
    if not depths:
        return Judgement(None, f"That is off the Darkness scale, which is {spell(scale)}.")
    dungeon = analyses.explorer.dungeon(mission)
    name, can_be_played = quoted(boss.name), dungeon and dungeon.every_room
    if isinstance(sentence, NeverComes):
        if can_be_played:
            answer = ask(mission, MeetingBoss(sentence.turn, depths))
            return _never_comes(sentence, name, answer)
        return _never_rolled(_rolls(analyses, mission), sentence, name, depths)
    is_always = isinstance(sentence, AlwaysComes) or not sentence.share.judge(1 - _A_HAIR)
    if (
        can_be_played
        and is_always
        and (isinstance(sentence, AlwaysComes) or sentence.share.judge(1))
    ):
        goal = EludingBoss(sentence.turn, depths if sentence.depth else None)
        return _always_comes(sentence, name, ask(mission, goal))
    return _comes_by(_rolls(analyses, mission), sentence, name, depths)


def _rolls(analyses: Analyses, mission: Mission) -> Rolls:
    return Rolls(analyses.explorer.games_anyhow(mission))


def _never_comes(sentence: NeverComes, name: str, answer: Answer) -> Judgement:
    if answer.verdict == "unknown":
        return Judgement(None, f"It is unknown whether {name} can come sooner. {answer.reason}")
    if answer.spot is None:
        when = f" before turn {sentence.turn}" if sentence.turn else ""
        where = f" {spell(sentence.depth)}" if sentence.depth else ""
        return Judgement(True, f"{name} can't come{when}{where}.")
    _, darkness, turn = answer.spot
    why = _WHY.get(answer.ending, "")
    return Judgement(
        False, f"{name} can come on turn {turn}, at Darkness {darkness}{why}{_by(answer)}."
    )


_WHY = {
    "last turn": ", as that is the last turn",
    "no tiles": ", when the tiles run out",
    "no way on": ", when the party has no way on",
}


def _always_comes(sentence: AlwaysComes | ComesBy, name: str, answer: Answer) -> Judgement:
    where = f" {spell(sentence.depth)}" if sentence.depth else ""
    if answer.verdict == "unknown":
        return Judgement(None, f"It is unknown whether {name} can come later. {answer.reason}")
    if answer.spot is None:
        return Judgement(True, f"{name} comes by turn {sentence.turn}{where} in every game.")
    _, darkness, turn = answer.spot
    if answer.ending == "game over":
        return Judgement(False, f"The game can end on turn {turn} without {name}{_by(answer)}.")
    if sentence.depth:
        return Judgement(
            False, f"{name} can stay away on turn {turn}, at Darkness {darkness}{_by(answer)}."
        )
    return Judgement(False, f"{name} can still be away when turn {turn} begins{_by(answer)}.")


def _by(answer: Answer) -> str:
    used = dict.fromkeys(
        [*answer.opening, *(card for step in answer.witness for card in step.uses)]
    )
    return f", if the party uses {listed(map(quoted, used))}" if used else ""


def _never_rolled(rolls: Rolls, sentence: NeverComes, name: str, depths: range) -> Judgement:
    """With no dungeon yet, the party may be anywhere."""
    last = rolls.last_turn
    for turn in range(1, min(sentence.turn or last, last)):
        for darkness in depths:
            if any(rolls.of_coming(darkness, turn, kind) for kind in (NO_TRAITS, rolls.traits)):
                return Judgement(False, f"{name} can come on turn {turn}, at Darkness {darkness}.")
    if sentence.turn is None or sentence.turn > last:
        return Judgement(False, f"{name} comes on turn {last}, the last, whatever its roll.")
    arrival = rolls.arrival([depths[0]], NO_TRAITS)
    holds = Judgement(True, f"{name} can't come before turn {sentence.turn}.")
    return holds.but_for([*arrival.left_out, *arrival.unused])


def _comes_by(rolls: Rolls, sentence: AlwaysComes | ComesBy, name: str, depths: range) -> Judgement:
    """It must hold for a party that stays at any one Darkness, in any one kind of room."""

    def meets(chance: Fraction) -> bool | None:
        return sentence.share.judge(chance) if isinstance(sentence, ComesBy) else chance == 1

    kinds = rolls.kinds_of_room(rolls.dungeon.tiles_by_traits or [NO_TRAITS])
    arrivals = {
        (darkness, traits): rolls.arrival([darkness], traits)
        for darkness in (depths if rolls.uses_darkness else depths[:1])
        for traits in kinds
    }
    chances = {
        where: sum((p for turn, p in arrival.turns.items() if turn <= sentence.turn), Fraction())
        for where, arrival in arrivals.items()
    }
    least, most = min(chances, key=chances.__getitem__), max(chances, key=chances.__getitem__)
    shown = most if meets(chances[least]) and not meets(chances[most]) else least
    truth = f"{name} comes by turn {sentence.turn} {exact_percent(chances[shown])} of the time"
    where = [f"at Darkness {shown[0]}"] * rolls.uses_darkness
    where += [f"in {room_words(shown[1])}"] * (len(kinds) > 1)
    party = [f"stays {' '.join(where)}"] * bool(where) + ["uses no cards"] * bool(
        arrivals[shown].unused
    )
    truth += f", for a party that {' and '.join(party)}." if party else "."
    judgement = Judgement(meets(chances[shown]), truth).but_for(arrivals[shown].left_out)
    is_overturned = isinstance(sentence, AlwaysComes) and judgement.holds
    return judgement.but_for(arrivals[shown].unused) if is_overturned else judgement
