"""Which missions the bots can play, for commands that go on without the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from lu_lang.diagnostics import LuError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import prepare
from lu_lang.english import listed, quoted
from lu_lang.model.pack import Pack

MOST_MISSIONS = 20
"""How many are taken unless some are named."""


def obstacles(pack: Pack, missions: Sequence[str]) -> dict[str, str]:
    """Why each mission that can't be played can't."""
    book, found = Rulebook(pack), {}
    for mission in missions:
        try:
            prepare(book, mission)
        except LuError as error:
            found[mission] = error.message
    return found


def unplayed_sentences(reasons: Mapping[str, str], where: str = "") -> list[str]:
    """Missions with one reason share a sentence."""
    alike = defaultdict(list)
    for mission, reason in reasons.items():
        alike[reason].append(quoted(mission))
    return [
        f"The bots didn't play {listed(names, 'or', most=4)}{where}. {reason}"
        for reason, names in alike.items()
    ]


def nothing_to_play(pack: Pack) -> list[str]:
    """What the pack has, or lacks, that the bots are never given."""
    if pack.scenes:
        return ["Scenes aren't simulated here: the bots play missions. `lu play` plays a scene."]
    return [] if pack.missions else ["No games were simulated: the pack has no mission."]


def shared_out(games: int, missions: int, most: int) -> int:
    """A mission's part of some games, in round numbers."""
    return max(50, min(most, games // max(1, missions) // 50 * 50))
