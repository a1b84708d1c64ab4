"""Simulated scenes, for the terminal."""

from collections.abc import Iterator

from lu_lang.english import capitalised, counted, listed
from lu_lang.numerals import percent
from lu_lang.playtest.scenes import SceneSimulation
from lu_lang.terminal.simulation import usually
from lu_lang.wording.narration import ENDINGS
from lu_lang.wording.plain_text import columns

_STATUSES_SHOWN = 5
_ONE_GAME = {"won": "a win", "lost": "a loss", "stalemate": "a stalemate"}
_NOT_PEOPLE = "A bot played, claiming no help that doesn't fit. Brackets hold a 95% interval."


def scene_simulation_text(games: SceneSimulation, watch: str) -> str:
    """`watch` is the command that shows a game, all but the seed."""
    sections = [_outcome(games), _challenges(games), _costs(games), _telling(games, watch)]
    heading = f"{games.scene}: {counted(games.games, 'game')}, seed {games.seed}"
    parts = [
        f"{heading}\nParty: {listed(games.party)}\nBot: {games.bot}",
        *map("\n".join, sections),
        _NOT_PEOPLE,
    ]
    return "\n\n".join(filter(None, parts))


def _outcome(games: SceneSimulation) -> Iterator[str]:
    yield f"Won {games.win_rate.text}"
    rows = (
        (percent(count / games.games), ENDINGS.get(reason, reason))
        for reason, count in games.endings.items()
    )
    yield from columns(rows, left=[1])


def _challenges(games: SceneSimulation) -> Iterator[str]:
    yield f"A game takes {usually(games.checks, 'check', places=1)}."
    rows = (
        (
            it.name,
            f"{it.faced:.2f} a game",
            ", ".join(f"{percent(share)} {outcome}" for outcome, share in it.outcomes.items()),
        )
        for it in games.challenges
    )
    yield from columns(rows, left=[0, 2])


def _costs(games: SceneSimulation) -> Iterator[str]:
    for track, escalates in games.escalations.items():
        yield f"{capitalised(track)} escalates in {percent(escalates.share)} of games."
    for hero in games.heroes:
        yield f"{hero.name} is down at the end of {percent(hero.down.share)}."
        if statuses := [f"{name} {percent(share)}" for name, share in hero.statuses.items()]:
            yield f"  Ends with: {listed(statuses, most=_STATUSES_SHOWN)}"


def _telling(games: SceneSimulation, watch: str) -> Iterator[str]:
    for result, seed in games.telling_games.items():
        yield f"To watch {_ONE_GAME[result]}: {watch} {seed}"
