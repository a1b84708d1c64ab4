"""What changed between two versions of a pack, and what that does to the game."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lu_lang import progress
from lu_lang.bots.choice import games_for, parse_bot
from lu_lang.checks.memory import Memory
from lu_lang.comparison.bearing import of_play, touched_games
from lu_lang.comparison.cards import card_changes, stale_texts
from lu_lang.comparison.results import Comparison
from lu_lang.comparison.verdicts import claim_changes, finding_changes, quest_changes
from lu_lang.comparison.version import Version
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.english import quoted
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.playtest import playable
from lu_lang.playtest.batches import Effort, Interrupted
from lu_lang.playtest.looks import looks_up_to
from lu_lang.rules.edits import Edit, Routes
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.loading import PackLike, path_to
from lu_lang.workspace.versions import load_versions

_GAMES_A_VERSION = 2_000
_MOST_QUEST_CASES = 400


def diff(
    old: Pack | PathLike = "HEAD",
    new: PackLike = None,
    pack: PackLike = None,
    missions: Sequence[str] = (),
    games: int | None = None,
    *,
    bot: str = "sensible",
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Comparison:
    """Each version is a loaded pack, a path, a bundled name, `REVISION` or `REVISION:PATH`.

    With no `new`, it is the pack as it stands. `games` is for each mission, and 0 plays none.
    Without it, a mission's games stop once its answer is plain.
    `bot`, `seed`, `jobs` and `scheduler` are as for `simulate`. Ctrl-C during the games
    raises `Interrupted`, whose `done` is the comparison so far.
    """
    playable.vet_games(games)
    old, new, pack = path_to(old), path_to(new), path_to(pack)
    before, after = load_versions(old, new, pack)
    wanted = _in_both(missions, before.pack, after.pack)
    names = os.fspath(old), "now" if new is None else os.fspath(new)
    found = Comparison(*names, card_changes(before, after), seed=seed, bot=parse_bot(bot))
    touched = _touched(found, before.pack, after.pack, wanted)
    for _ in _stages(found, Version(before, Memory()), Version(after, Memory()), touched):
        pass
    if touched and games == 0:
        found.left_out.append("No games were simulated, as none were asked for.")
    elif touched := _playable(found, before.pack, after.pack, touched):
        most = games or games_for(found.bot, playable.shared_out(_GAMES_A_VERSION, len(touched)))
        effort = Effort(most, seed, jobs, scheduler)
        looks = [games] if games else looks_up_to(most)
        *_, found = _play(found, before.pack, after.pack, touched, effort, looks)
    return found


def unfolding_diff(before: Version, after: Version) -> Iterator[tuple[Comparison, bool]]:
    """The same comparison as it grows: the odds, the verdicts, then ever more games.

    Each comes with whether it lacks only games. Until then, its summary would mislead.
    """
    found = Comparison("saved", "unsaved", card_changes(before.compilation, after.compilation))
    touched = _touched(found, before.pack, after.pack, ())
    yield from ((found, False) for _ in _stages(found, before, after, touched))
    touched = _playable(found, before.pack, after.pack, touched)
    yield found, True
    if touched:
        most = playable.shared_out(_GAMES_A_VERSION, len(touched))
        looks = _play(found, before.pack, after.pack, touched, Effort(most), looks_up_to(most))
        yield from ((look, True) for look in looks)


def _touched(found: Comparison, old: Pack, new: Pack, wanted: Sequence[str]) -> list[str]:
    """The missions and scenes to play."""
    if not (changes := of_play(found.cards)):
        if found.cards:
            found.left_out.append("No change bears on play, so no odds or games were needed.")
        return []
    names = touched_games(old, new, changes)
    if wanted:
        names = [name for name in names if name in wanted]
    else:
        names = playable.the_first(names, found.left_out)
    if not names:
        reason = "the changes reach no mission or scene that both versions have"
        found.left_out.append(f"No games were simulated: {reason}.")
    return names


def _stages(
    found: Comparison, was: Version, now: Version, touched: Sequence[str]
) -> Iterator[None]:
    """Adds all that needs no games, the quickest first, and pauses when there is more to show."""
    from lu_lang.comparison.odds import Odds, of_cards, of_missions

    changes, old, new, odds = of_play(found.cards), was.pack, now.pack, Odds(was, now)
    missions = [name for name in touched if name in new.named(Mission)]
    for question in of_cards(old, new, missions, changes) if changes else ():
        found.odds.extend(odds.moved(question))
    yield
    # A comment can silence a finding, so only the very same text is sure to give the same ones.
    if old.sources != new.sources or found.cards:
        found.findings.extend(finding_changes(was, now))
    if found.cards:
        found.findings.extend(stale_texts(was.compilation, now.compilation))
        found.verdicts.extend(claim_changes(old, new))
    yield
    if changes and Routes(old).are_touched_by(Edit(old, new)):
        quests = _quests_to_compare(found, old, new, len(missions))
        found.verdicts.extend(quest_changes(was, now, missions, quests))
        yield
        slow = list(of_missions(old, new, missions, found.left_out))
        for question in progress.each("Working out bosses' and quests' chances", slow):
            if moved := odds.moved(question):
                found.odds.extend(moved)
                yield
    found.left_out.extend(odds.left_out())


def _quests_to_compare(found: Comparison, old: Pack, new: Pack, missions: int) -> list[Quest]:
    quests = [it for it in new.quests if it.name in old.named(Quest)]
    if len(quests) * missions <= _MOST_QUEST_CASES:
        return quests
    edited = {change.name for change in of_play(found.cards) if change.kind == Quest.keyword}
    quests = [it for it in quests if it.name in edited][: _MOST_QUEST_CASES // missions]
    found.left_out.append(
        f"With so many quests, only the edited ones ({len(quests)}) had their verdicts"
        " compared. Any that became impossible is among the findings."
    )
    return quests


def _playable(found: Comparison, old: Pack, new: Pack, names: list[str]) -> list[str]:
    for version, side in ((new, "new"), (old, "old")) if names else ():
        names = playable.playable(version, names, found.left_out, f" in the {side} version")
    return names


def _in_both(names: Sequence[str], old: Pack, new: Pack) -> list[str]:
    wanted = playable.named(new, names)
    for name in wanted:
        if all(name != card.name for card in (*old.missions, *old.scenes)):
            raise UsageError(f"{quoted(name)} is new, so there is nothing to compare it with.")
    return wanted


def _play(
    found: Comparison, old: Pack, new: Pack, names: list[str], effort: Effort, looks: list[int]
) -> Iterator[Comparison]:
    """The comparison after each look at the games."""
    from lu_lang.comparison.win_rates import Versions

    versions = Versions(old, new, names, found.bot)

    def so_far(*left_out: str) -> Comparison:
        rows = versions.changes()
        games = max((row.new.total for row in rows if row.mission), default=looks[0])
        return replace(found, win_rates=rows, games=games, left_out=[*found.left_out, *left_out])

    try:
        for _ in versions.play(effort, looks):
            yield so_far()
    except ContentError as error:
        yield so_far(f"The bots had to stop in the {versions.playing} version. {error.message}")
    except KeyboardInterrupt:
        stopped = "The games were stopped, so some win rates are missing."
        raise Interrupted(so_far(stopped)) from None
