"""What changed between two versions of a pack, and what that does to the game."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lu_lang.api.packs import PathLike
from lu_lang.comparison.bearing import of_play, touched_missions
from lu_lang.comparison.cards import card_changes
from lu_lang.comparison.results import Comparison as Comparison
from lu_lang.comparison.verdicts import claim_changes, finding_changes, quest_changes
from lu_lang.compile.packs import Compilation
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.english import quoted
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.workspace.versions import load_versions

_GAMES_A_VERSION = 2_000
_MOST_GAMES_A_MISSION = 1_000


def diff(
    old: PathLike = "HEAD",
    new: PathLike | None = None,
    pack: PathLike | None = None,
    missions: Sequence[str] = (),
    games: int | None = None,
    **effort: Any,
) -> Comparison:
    """Each version is a path, a bundled name, `REVISION` or `REVISION:PATH`.

    With no `new`, it is the pack as it stands. `games` is for each mission, and 0 plays none.
    `seed`, `jobs`, `scheduler` and `progress` are as for `simulate`. Ctrl-C during the games
    raises `Interrupted`, whose `done` is the comparison so far.
    """
    if games is not None and games < 0:
        raise UsageError(f"The games can't be fewer than 0, and this asks for {games:,}.")
    before, after = load_versions(old, new, pack)
    named = [_in_both(name, before.pack, after.pack) for name in missions]
    names = os.fspath(old), "now" if new is None else os.fspath(new)
    found = Comparison(*names, card_changes(before, after), seed=effort.get("seed", 0))
    cards = found.cards
    # A comment can silence a finding, so only the very same text is sure to give the same ones.
    if cards or _texts(before) != _texts(after):
        found.findings.extend(finding_changes(before, after))
    if not cards:
        return found
    found.verdicts.extend(claim_changes(before.pack, after.pack))
    if not of_play(cards):
        found.left_out.append(
            "No change bears on play, so the odds and win rates are as they were."
        )
        return found
    touched = _work_out(found, before.pack, after.pack, named)
    return _play(found, before.pack, after.pack, touched, games, effort)


def _texts(compilation: Compilation) -> list[str]:
    return [document.source.text for document in compilation.documents]


def _in_both(name: str, old: Pack, new: Pack) -> str:
    mission = new.mission(name).name
    if mission not in old.named(Mission):
        raise UsageError(f"The mission {quoted(mission)} is new, so it can't be compared.")
    return mission


def _work_out(found: Comparison, old: Pack, new: Pack, named: Sequence[str]) -> list[str]:
    """Adds the quests' verdicts and the odds, and gives the missions that they cover."""
    from lu_lang.api.playable import MOST_MISSIONS
    from lu_lang.comparison.odds import odds_changes
    from lu_lang.comparison.questions import Version

    changes = of_play(found.cards)
    missions = [it for it in touched_missions(old, new, changes) if not named or it in named]
    if len(missions) > MOST_MISSIONS and not named:
        found.left_out.append(
            f"Only the first {MOST_MISSIONS} of {len(missions):,} missions were compared."
            " Name others with --mission."
        )
        missions = missions[:MOST_MISSIONS]
    before, after = Version(old), Version(new)
    found.verdicts.extend(quest_changes(before.explorer, after.explorer, missions))
    odds, left_out = odds_changes(before, after, missions, changes)
    found.odds.extend(odds)
    found.left_out.extend(left_out)
    return missions


def _play(
    found: Comparison,
    old: Pack,
    new: Pack,
    missions: list[str],
    games: int | None,
    effort: dict[str, Any],
) -> Comparison:
    from lu_lang.api import playable
    from lu_lang.api.simulation import Interrupted, sweep
    from lu_lang.comparison.win_rates import win_rate_changes

    notes = found.left_out
    notes += playable.nothing_to_play(new)
    if new.missions and not missions:
        notes.append("No games were simulated: the changes reach no mission that is in both.")
    if missions and games == 0:
        notes.append("No games were simulated, as none were asked for.")
        return found
    for pack, where in ((new, " in the new version"), (old, " in the old version")):
        stuck = playable.obstacles(pack, missions)
        notes += playable.unplayed_sentences(stuck, where)
        missions = [name for name in missions if name not in stuck]
    if not missions:
        return found
    games = games or playable.shared_out(_GAMES_A_VERSION, len(missions), _MOST_GAMES_A_MISSION)
    tell, half = effort.pop("progress", None), games * len(missions)
    scores: list[Any] = []
    try:
        for pack in (old, new):
            played = half * len(scores)
            progress = tell and (lambda done, _, played=played: tell(played + done, 2 * half))
            scores.append(
                sweep(pack, missions, outcomes=True, games=games, progress=progress, **effort)
            )
    except ContentError as error:
        notes.append(f"The bots had to stop in the {'new' if scores else 'old'} version. {error}")
        return found
    except KeyboardInterrupt as interruption:
        notes.append("The games were stopped, so some win rates are missing.")
        rows = win_rate_changes(scores[0], getattr(interruption, "done", [])) if scores else []
        raise Interrupted(replace(found, win_rates=rows, games=games)) from None
    return replace(found, win_rates=win_rate_changes(*scores), games=games)
