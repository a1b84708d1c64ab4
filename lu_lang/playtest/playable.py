"""Which missions and scenes the bots can play, for commands that go on without the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from lu_lang import limits
from lu_lang.diagnostics import LuError, UsageError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import means_scene, prepare_scene
from lu_lang.engine.setup import prepare
from lu_lang.english import listed, quoted
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Scene

_MOST_UNNAMED = 20


def named(pack: Pack, names: Sequence[str]) -> list[str]:
    """Missions and scenes, which never share a name, as they are declared."""
    cards = (pack.find(Scene if means_scene(pack, it) else Mission, it) for it in names)
    return list(dict.fromkeys(card.name for card in cards))


def the_first(names: Sequence[str], notes: list[str]) -> list[str]:
    """As many as are taken unasked. Adds a note if there are more."""
    if len(names) > _MOST_UNNAMED:
        notes.append(
            f"Only the first {_MOST_UNNAMED} of {len(names):,} missions and scenes were worked out."
            " Name others with --mission."
        )
    return list(names[:_MOST_UNNAMED])


def playable(pack: Pack, names: Sequence[str], notes: list[str], where: str = "") -> list[str]:
    """Adds a note about those that can't be played."""
    book, reasons = Rulebook(pack), {}
    for name in names:
        try:
            (prepare if name in pack.named(Mission) else prepare_scene)(book, name)
        except LuError as error:
            reasons[name] = error.message
    notes += unplayed(reasons, where)
    return [name for name in names if name not in reasons]


def unplayed(reasons: Mapping[str, str], where: str = "") -> list[str]:
    """Those with one reason share a sentence."""
    alike = defaultdict(list)
    for name, reason in reasons.items():
        alike[reason].append(quoted(name))
    return [
        f"The bots didn't play {listed(names, 'or', most=4)}{where}. {reason}"
        for reason, names in alike.items()
    ]


def vet_games(games: int | None) -> None:
    if games is not None and not 0 <= games <= limits.BATCH_GAMES:
        raise UsageError(f"Ask for 0 to {limits.BATCH_GAMES:,} games, not {games:,}.")


def shared_out(games: int, among: int) -> int:
    """A part of some games, in round numbers, and at most half of them."""
    return max(50, games // max(2, among) // 50 * 50)
