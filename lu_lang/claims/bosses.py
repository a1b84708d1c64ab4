"""Judges claims about when a boss comes."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod

from lu_lang.analysis.bosses.arrival import BossRoll, Traits, room_words
from lu_lang.analysis.bosses.summary import missions_of, room_traits
from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.routes import goals
from lu_lang.analysis.routes.influence import DELAYING, HASTENING, ON_ARRIVAL
from lu_lang.claims.court import Court, Ruling, narrowed
from lu_lang.english import listed, quoted
from lu_lang.model.claims import AboutBoss, AlwaysComes, Claim, ComesBy, NamedBoss, NeverComes
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.model.vocabulary import Die
from lu_lang.numerals import exact_percent
from lu_lang.rules.exploration import boss_is_due, boss_of
from lu_lang.rules.formulas import NeedsGame

Sentence = NeverComes | AlwaysComes | ComesBy


def judge_boss(court: Court, claim: Claim, sentence: Sentence) -> Ruling:
    return court.in_each(missions_for(court, claim, sentence), partial(_judge, court, sentence))


def missions_for(court: Court, claim: Claim, sentence: AboutBoss) -> Sequence[Mission]:
    if not isinstance(sentence.boss, NamedBoss):
        return [mission for mission in court.missions(claim) if mission.boss]
    missions = missions_of(court.pack, court.pack.named(Boss)[sentence.boss.name])
    return [mission for mission in missions if not claim.mission or mission.name in claim.mission]


def _judge(court: Court, sentence: Sentence, mission: Mission) -> Ruling:
    boss = boss_of(court.pack, mission)
    assert boss
    if boss.appears is None:
        return Ruling(None, f"{quoted(boss.name)} has no `appears` yet.")
    scale = mission.darkness_scale
    depths = [d for d in scale.numbers() if not sentence.depth or d in sentence.depth.numbers()]
    if not depths:
        return Ruling(None, f"That is off the Darkness scale, which is {spell(scale)}.")
    forced = partial(court.explorer.influences.forced_in, mission)
    if isinstance(sentence, NeverComes):
        ruling = _never_comes(court, sentence, mission, boss, depths)
        return ruling if ruling.holds else ruling.but_for(forced(DELAYING))
    ruling = _comes_by(court, sentence, mission, boss, depths)
    if isinstance(sentence, AlwaysComes):
        return ruling.but_for(forced(DELAYING if ruling.holds else HASTENING))
    return ruling.but_for(forced(ON_ARRIVAL))


def _never_comes(
    court: Court, sentence: NeverComes, mission: Mission, boss: Boss, depths: list[int]
) -> Ruling:
    assert boss.appears
    name, last = quoted(boss.name), mission.last_turn
    until = sentence.turn or last
    first = next((t for t in range(1, last) if _might_come(court.pack, boss, depths, t)), last)
    hastening = [
        quoted(it.card.name)
        for it in court.explorer.influences.helpful_in(mission)
        if it.bend & HASTENING
    ]
    if hastening and first >= until:
        return Ruling(None, f"The effects of {listed(hastening)} could bring {name} sooner.")
    if first >= until:
        return Ruling(True, f"{name} can't come before turn {first}.")
    dungeon = court.explorer.dungeon(mission)
    if dungeon and dungeon.rooms:
        early = narrowed([boss.appears], sentence.depth, until - 1)
        answer = court.explorer.answer(mission, partial(goals.meeting_boss, appears=early))
        if answer.witness:
            turn, darkness = len(answer.witness), answer.witness[-1].darkness
            return Ruling(False, f"{name} can come on turn {turn}, at Darkness {darkness}.")
        if answer.verdict == "unknown" and until <= last:
            return Ruling(None, f"It is unknown whether {name} can come sooner. {answer.reason}")
    else:
        roll = BossRoll(boss.appears, court.pack, boss.traits)
        for turn in range(first, min(until, last)):
            for darkness in depths:
                if any(roll.at(darkness, turn, kind) for kind in (frozenset(), roll.traits)):
                    return Ruling(False, f"{name} can come on turn {turn}, at Darkness {darkness}.")
    if until > last:
        return Ruling(False, f"{name} comes on turn {last}, the last, whatever its roll.")
    return Ruling(True, f"No route meets {name} before turn {until}.")


def _might_come(pack: Pack, boss: Boss, depths: list[int], turn: int) -> bool:
    try:
        variables = {"darkness": (depths[0], depths[-1]), "turn": (turn, turn)}
        return bool(bounds_of(boss.appears, variables, pack.named(Die))[1])
    except NeedsGame:
        return True


def _comes_by(
    court: Court, sentence: AlwaysComes | ComesBy, mission: Mission, boss: Boss, depths: list[int]
) -> Ruling:
    """It must hold for a party that stays at any one Darkness, in any one kind of room."""
    assert boss.appears
    roll = BossRoll(boss.appears, court.pack, boss.traits)
    turns = range(1, sentence.turn + 1)

    def has_come(darkness: int, traits: Traits) -> Fraction:
        if boss_is_due(sentence.turn, mission):
            return Fraction(1)
        return Fraction(1 - prod(1 - roll.at(darkness, turn, traits) for turn in turns))

    def meets(chance: Fraction) -> bool | None:
        return sentence.share.judge(chance) if isinstance(sentence, ComesBy) else chance == 1

    kinds = roll.kinds_of_room(room_traits(court.pack, mission) if roll.traits else [frozenset()])
    chances = {
        (darkness, traits): has_come(darkness, traits)
        for darkness in (depths if roll.uses_darkness else depths[:1])
        for traits in kinds
    }
    least, most = min(chances, key=chances.__getitem__), max(chances, key=chances.__getitem__)
    shown = most if meets(chances[least]) and not meets(chances[most]) else least
    truth = f"{quoted(boss.name)} comes by turn {sentence.turn} "
    truth += f"{exact_percent(chances[shown])} of the time"
    where = [f"at Darkness {shown[0]}"] * roll.uses_darkness
    if len(kinds) > 1:
        where.append(f"in {room_words(shown[1])}")
    truth += f", for a party that stays {' '.join(where)}." if where else "."
    return Ruling(meets(chances[shown]), truth)
