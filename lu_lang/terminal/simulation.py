"""Simulated games, for the terminal."""

from collections.abc import Iterator, Sequence

from lu_lang.english import capitalised, counted, listed, plural
from lu_lang.numerals import percent
from lu_lang.playtest.goals import ahead_of_best
from lu_lang.playtest.results import CardUse, Score, Simulation, Study
from lu_lang.playtest.skill import SkillStudy
from lu_lang.playtest.statistics import Spread, rate
from lu_lang.wording.plain_text import EVERY_COLUMN, columns, wrapped

NOT_PEOPLE = "These are bots' results, not people's. Brackets hold 95% intervals."
NO_STANDOUT = "These games show no mission or card where the expert gains far more than usual."
_SHOWN = 5
_VERDICTS = {True: "yes", False: "no", None: "undecided"}
_FORCED = {
    "last turn": "on the last turn",
    "no tiles": "when the tiles ran out",
    "no way on": "at a dead end",
}


def simulation_text(games: Simulation, replay: str, every_card: bool = False) -> str:
    """`replay` is the command that shows a game, all but the seed."""
    sections = [
        _heading(games),
        _outcome(games),
        _length(games),
        _darkness(games),
        _power(games),
        _quests(games),
        _cards(games, every_card),
        _killers(games),
        _telling(games, replay),
    ]
    return "\n\n".join([*filter(None, map("\n".join, sections)), NOT_PEOPLE])


def study_text(study: Study) -> str:
    rows = [(study.best.policy, study.best.win_rate.text, "")]
    rows += [(it.score.policy, it.score.win_rate.text, it.behind.text) for it in study.rivals]
    lines = _columns(("Exit policy", "Won", "Points behind the best"), rows)
    if warning := outdone(study):
        lines += ["", *wrapped(warning, "")]
    for goal in study.goals:
        lines += ["", f"{goal.aim}: {_VERDICTS[goal.met]}."]
        lines += wrapped(goal.finding)
    return "\n".join(lines)


def skill_text(study: SkillStudy) -> str:
    rows = [
        (it.name, it.novice.text, it.sensible.text, it.expert.text, it.gain.text)
        for it in study.rows
    ]
    played = f"Each bot played the same {counted(study.games, 'game')}."
    table = _columns(("Won", "Novice", "Sensible", "Expert", "Expert's gain"), rows)
    findings = [it.finding for it in study.standouts] or [NO_STANDOUT]
    paragraphs = ["\n".join(wrapped(it, "")) for it in findings]
    return "\n\n".join([played, "\n".join(table), *paragraphs, NOT_PEOPLE])


def outdone(study: Study) -> str:
    """A warning, where a simple policy clearly beats the one that the goals take for good play."""
    better = [rival.score for rival in ahead_of_best(study.rivals)]
    if not better:
        return ""
    winner = max(better, key=lambda score: score.win_rate.share)
    return (
        f"The bots' plan misjudges this game: `best` wins {percent(study.best.win_rate.share)}, and"
        f" `{winner.policy}` wins {percent(winner.win_rate.share)}. The goals take `best` for good"
        " play, so they can't rule out that a good choice of exits gains more."
    )


def sweep_text(scores: Sequence[Score]) -> str:
    """What every batch shares is said once, above the table."""
    facts = [
        {
            "Mission": it.mission,
            "Party": ", ".join(it.party),
            "Bot": it.bot,
            "Exit policy": it.policy,
        }
        | {capitalised(name): value for name, value in it.settings.items()}
        | {"Games": f"{it.games:,}"}
        for it in scores
    ]
    varied = [name for name in facts[0] if any(row[name] != facts[0][name] for row in facts)]
    shared = [f"{name}: {value}" for name, value in facts[0].items() if name not in varied]
    # The widest column goes last.
    first, last = [name for name in varied if name != "Party"], ["Party"] * ("Party" in varied)
    rows = [
        (
            *(row[name] for name in first),
            it.win_rate.text,
            percent(it.stalemates / it.games),
            f"{it.turns.mean:.1f}",
            *(row[name] for name in last),
        )
        for it, row in zip(scores, facts, strict=True)
    ]
    table = _columns((*first, "Won", "Stalemates", "Turns", *last), rows)
    return "\n\n".join(filter(None, ["\n".join(shared), "\n".join(table), NOT_PEOPLE]))


def _heading(games: Simulation) -> Iterator[str]:
    yield f"{games.mission}: {counted(games.games, 'game')}, seed {games.seed}"
    yield f"Party: {listed(games.party)}"
    yield f"Bot: {games.bot}"
    yield f"Exit policy: {games.policy}"
    yield from (f"With {name}: {value}" for name, value in games.settings.items())


def _outcome(games: Simulation) -> Iterator[str]:
    yield f"Won         {games.win_rate.text}"
    yield f"Lost        {rate(games.losses, games.games).text}"
    yield f"Stalemates  {rate(games.stalemates, games.games).text}"


def _length(games: Simulation) -> Iterator[str]:
    time, boss = games.play_time, games.boss
    yield f"A game lasts {usually(games.turns, 'turn')}."
    yield f"That is {usually(time.minutes, 'minute')},"
    yield (
        f"  at {time.seconds_per_turn} seconds a turn and {time.seconds_per_activation}"
        " for each figure's part of a round."
    )
    if time.promised and time.as_promised:
        low, high = time.promised
        share = percent(time.as_promised.share)
        yield f"The mission promises {low} to {high} minutes, and {share} of games keep to that."
    if not boss.met.count:
        yield from ["No game lasted until a boss came."] if boss.name else ()
        return
    yield (
        f"The boss comes in {percent(boss.met.share)} of games, and the party wins"
        f" {percent(boss.beaten.share)} of those."
    )
    yield (
        f"It comes around turn {boss.turn.mean:.0f} (mostly {_most(boss.turn)}),"
        f" at about Darkness {boss.darkness.mean:.0f}."
    )
    for why, count in boss.why.items():
        if why in _FORCED:
            yield f"In {percent(count / games.games)} of games it comes {_FORCED[why]}."


def _darkness(games: Simulation) -> list[str]:
    has_boss = bool(games.boss.name or games.boss.met.count)
    rows = [
        (
            str(turn),
            percent(sum(at.counts.values()) / games.games),
            *[percent(games.boss.turn.counts.get(turn, 0) / games.games)] * has_boss,
            f"{at.mean:4.1f}",
            f"{at.low}..{at.high}",
        )
        for turn, at in games.darkness_by_turn.items()
    ]
    note = "Turns are counted as played, even where a card moves the turn marker."
    heads = ("Turn", "Still playing", *["Boss comes"] * has_boss, "Darkness", "Mostly")
    return [*_columns(heads, rows), note] if rows else []


def _power(games: Simulation) -> list[str]:
    powers = {str(at): power for at, power in games.power_by_darkness.items()}
    if games.boss.fight:
        powers["Boss"] = games.boss.fight
    rows = []
    for where, it in powers.items():
        means = (it.hero_attack, it.monster_attack, it.monster_health, it.damage_taken)
        rows.append((where, f"{it.fights:,}", *(f"{mean:4.1f}" for mean in means)))
    heads = ("Darkness", "Fights", "Hero attack", "Monster attack", "Its health", "Damage taken")
    return _columns(heads, rows)


def _quests(games: Simulation) -> list[str]:
    rows = [(quest.name, f"{quest.drawn:,}", quest.finished.text) for quest in games.quests]
    mean = f"A party finishes {games.quests_finished.mean:.1f} quests a game."
    return [*_columns(("Quest", "Drawn", "Finished"), rows), mean] if rows else []


def _cards(games: Simulation, every_card: bool) -> list[str]:
    def lift(card: CardUse) -> float:
        return card.link.change if card.link else 0

    cards = sorted(games.cards, key=lambda card: -lift(card))
    if not every_card:
        clear = [card for card in cards if card.link and card.link.clear]
        cards = clear if len(clear) <= 2 * _SHOWN else clear[:_SHOWN] + clear[-_SHOWN:]
    rows = [
        (
            card.name,
            card.kind,
            percent(card.seen.share),
            f"{card.uses:.1f}" if card.uses else "-",
            card.link.text if card.link else "-",
        )
        for card in cards
    ]
    lines = _columns(("Card", "Kind", "Seen", "Uses", "Points more wins when seen"), rows)
    if rows:
        lines.append("A link is not a cause: a party that lives longer also sees more cards.")
    else:
        lines.append("No card has a clear link to winning.")
    if not every_card:
        if unseen := [card.name for card in games.cards if not card.seen.count]:
            lines.append(f"Never seen: {listed(unseen, most=_SHOWN)}.")
        lines.append("--cards lists every card.")
    return lines


def _killers(games: Simulation) -> list[str]:
    rows = [(name, percent(count / games.losses)) for name, count in games.killers.items()]
    return _columns(("What ends the party", "Of losses"), rows[:_SHOWN])


def _telling(games: Simulation, replay: str) -> list[str]:
    rows = [(capitalised(kind), str(seed)) for kind, seed in games.telling_games.items()]
    return [*_columns(("Telling game", "Seed"), rows), f"To watch one: {replay} {rows[0][1]}"]


def usually(values: Spread, unit: str, places: int = 0) -> str:
    if len(values.counts) == 1:
        return counted(values.low, unit)
    mean = f"{values.mean:.{places}f}"
    units = unit if mean == "1" else plural(unit)
    return f"{mean} {units} on average, and {_most(values)} in most games"


def _most(values: Spread) -> str:
    return str(values.low) if values.low == values.high else f"{values.low} to {values.high}"


def _columns(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return columns([heads, *rows], left=EVERY_COLUMN, indent="") if rows else []
