from collections.abc import Iterator
from contextlib import suppress

from lu_lang.analysis.dice.bounds import bounds_of
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.masks import values_of
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, sure_of_routes
from lu_lang.checks.remembering import about_routes
from lu_lang.english import listed, quoted, runs
from lu_lang.model.figures import Boss
from lu_lang.model.items import Item
from lu_lang.model.rooms import Tile
from lu_lang.model.vocabulary import Die
from lu_lang.rules.exploration import can_go_back_from, next_darkness
from lu_lang.rules.formulas import NeedsGame


@about_routes
def find(context: Context) -> Iterator[Finding]:
    pack, explorer = context.pack, context.shared(explorer_of)
    # With nothing to find, there is nothing to gain by stalling.
    missions = [m for m in pack.missions if m.boss and not m.lose] if pack.every(Item) else []
    stalls: dict[str, list[tuple[str, int]]] = {}
    for mission in missions:
        dungeon = explorer.dungeon(mission) if sure_of_routes(context, mission) else None
        if dungeon and dungeon.appears and not explorer.acts_unasked(mission):
            with suppress(NeedsGame):
                safe = _safe_darkness(dungeon)
                # A boss that is never brought by its roll has a check of its own.
                if safe not in (0, dungeon.scale.everything) and _can_stay(dungeon, safe):
                    stalls.setdefault(mission.boss or "", []).append((mission.name, safe))
    for name, found in stalls.items():
        where = listed((quoted(mission) for mission, safe in found if safe == found[0][1]), most=5)
        yield Finding(
            f"The party can stall in {where}: while it stays at Darkness "
            f"{runs(values_of(found[0][1]))}, only the last turn can bring {quoted(name)}.",
            context.places.of(pack.named(Boss)[name], "appears"),
            ("It can gather treasure there in safety. Let `turn` count for more in the formula.",),
        )


def _safe_darkness(dungeon: Dungeon) -> int:
    turns, dice = (1, dungeon.mission.last_turn), dungeon.pack.named(Die)
    return dungeon.scale.where(
        lambda d: not bounds_of(dungeon.appears, {"darkness": (d, d), "turn": turns}, dice)[1]
    )


def _can_stay(dungeon: Dungeon, safe: int) -> bool:
    """Lays tiles greedily, until the last turn or until none is left that leads on."""
    scale = dungeon.scale.range
    rooms = {room.name: room for room in dungeon.rooms if room.exits}
    left = {name: room.copies for name, room in rooms.items()}
    middle = sum(values_of(safe)) / safe.bit_count()
    here: Tile = dungeon.entrance
    darkness = dungeon.start
    for _ in range(1, dungeon.mission.last_turn):
        if not left:
            return can_go_back_from(here, dungeon.mission)
        exits = sorted(here.exit_numbers, key=lambda number: abs(darkness + number - middle))
        tiles = [rooms[name] for name in left]
        moves = ((it, next_darkness(darkness, n, it.shift, scale)) for n in exits for it in tiles)
        move = next((it for it in moves if safe >> it[1] & 1), None)
        if move is None:
            return False
        here, darkness = move
        left[here.name] -= 1
        if not left[here.name]:
            del left[here.name]
    return dungeon.mission.last_turn > 1


_EXAMPLE = """\
entrance "Stairs" {{ exits: +1 }}
room "Tunnel" {{
  exits: -1, +2
  copies: 30
}}
treasure "Lantern" {{ darkness: 1..20 }}
boss "Rat King" {{ appears: {} }}
mission "Descent" {{ boss: "Rat King" }}
"""

CHECK = Check(
    code="stalling-party",
    severity="warning",
    summary="The party can keep the boss away until the last turn.",
    explanation=(
        "At some Darkness the boss's formula is false on every turn and in every room, and the "
        "tiles let the party stay there. So it can gather treasure with no reason to go deeper."
    ),
    bad=_EXAMPLE.format("d6 + darkness > 16"),
    mended=_EXAMPLE.format("d6 + darkness + turn > 24"),
    find=find,
)
