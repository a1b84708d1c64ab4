"""Which mission's map a view draws, and what it draws over it."""

from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.analysis.exploration.goals import Winning
from lu_lang.analysis.maps.verdicts import MapVerdicts
from lu_lang.diagnostics import UsageError
from lu_lang.english import counted, quoted
from lu_lang.graphs.diagram import Diagram
from lu_lang.graphs.drawn_map import Trail, drawn_map
from lu_lang.graphs.keys import keys_diagram
from lu_lang.graphs.locks import has_a_map
from lu_lang.model.base import construct
from lu_lang.model.formulas import RoomIs
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.rules.missions import plain_mission

__all__ = ["keys_diagram", "mapped_mission", "rooms_diagram"]


def mapped_mission(pack: Pack, mission: str | None, needed: bool) -> MapVerdicts | None:
    """With none named, the first with a map. If it isn't `needed`, only if they all have one."""
    missions = [pack.mission(mission)] if mission else pack.missions or [plain_mission(pack)]
    explorer, found = Explorer(pack, shortest=False), []
    for each in missions:
        games = explorer.games(each)
        if games and has_a_map((verdicts := MapVerdicts(explorer, games)).access):
            found.append(verdicts)
        elif not needed:
            return None
    if not found:
        whose = quoted(missions[0].name) if mission else "This pack"
        hint = 'Write an exit such as `+1 to "Vault" spending "Iron Key"`, from the entrance on.'
        raise UsageError(f"{whose} has no doors or drawn map.", hint)
    return found[0]


def rooms_diagram(verdicts: MapVerdicts, route: bool, to: str | None, trap: bool) -> Diagram:
    if route + trap + (to is not None) > 1:
        raise UsageError("Only one of --route, --to and --trap can be drawn at a time.")
    pack, mission, trail = verdicts.dungeon.pack, verdicts.mission, None
    explorer, start = Explorer(pack), verdicts.dungeon.entrance.name
    if route:
        trail = _trail(explorer.answer(mission, Winning()), start, "win")
    elif to is not None:
        room = pack.find(Room, to).name
        answer = explorer.reach(mission, construct(RoomIs, {"room": room}))
        trail = _trail(answer, start, f"way to {quoted(room)}")
    elif trap and (found := verdicts.trap.found):
        rooms = (*found.rooms, *filter(None, [found.beyond]))
        trail = Trail(rooms, f"A soft lock. {found.mistake}", is_trap=True)
    elif trap:
        doubt = verdicts.trap.doubt
        trail = Trail((), f"A soft lock is unknown. {doubt}" if doubt else "It has no soft lock.")
    return drawn_map(verdicts.access, verdicts.out_of_reach.rooms, trail)


def _trail(answer: Answer, start: str, what: str) -> Trail:
    if answer.verdict != "possible":
        none = f"There is no {what}." if answer.verdict == "impossible" else f"No {what} was found."
        return Trail((), f"{none} {answer.reason}")
    which = "The shortest" if answer.earliest_turn is not None else "One"
    words = f"{which} {what} takes {counted(len(answer.witness), 'move')}."
    return Trail((start, *(step.room for step in answer.witness)), words)
