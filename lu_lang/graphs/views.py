"""Each view of a pack: what its filters choose, and the picture of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lu_lang.analysis.dice.distributions import TooManyOutcomes
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.english import listed, quoted
from lu_lang.graphs.canvas import Canvas
from lu_lang.graphs.darkness import darkness_picture
from lu_lang.graphs.diagram import Diagram
from lu_lang.graphs.formats import ENDINGS, Linker, rendered
from lu_lang.graphs.furniture import at_most
from lu_lang.graphs.quests import MOST_QUESTS, Route, quests_picture
from lu_lang.graphs.rooms import rooms_picture
from lu_lang.graphs.targets import homes_of
from lu_lang.graphs.weapons import weapons_picture
from lu_lang.model.formulas import BOSS_PRIMARY, BOSS_SECONDARY
from lu_lang.model.items import Base, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.vocabulary import Slot, Trait
from lu_lang.names import name_key
from lu_lang.rules.exploration import actual_traits, boss_traits, deck_cards, entrance_of
from lu_lang.workspace.finding import PathLike
from lu_lang.workspace.fonts import with_fonts
from lu_lang.workspace.loading import PackLike, loaded
from lu_lang.workspace.ownership import write_outputs


@dataclass(frozen=True)
class Picture:
    _canvas: Canvas | Diagram

    def svg(self, link: Linker | None = None) -> str:
        """One `svg` element with no ids, scripts or links, to save or to put inside a page.

        `link` is given each card with the marks that stand for it, and gives what replaces them.
        """
        with with_fonts():
            return rendered(self._canvas, "svg", link).decode()

    def dot(self) -> str:
        return self._canvas.source

    def data(self, ending: str) -> bytes:
        """The picture as `svg`, `png`, `pdf` or `dot`."""
        if ending not in ENDINGS:
            endings = listed((f".{each}" for each in ENDINGS), "or")
            raise UsageError(f"A picture's name must end in {endings}.")
        with with_fonts():
            return rendered(self._canvas, ending)

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """The ending picks the format. Only lu's own, unedited picture is replaced unforced."""
        path = Path(path)
        write_outputs({path: self.data(path.suffix[1:].lower())}, force=force)


def darkness_graph(
    pack: PackLike, mission: str | None = None, quests: Sequence[str] = ()
) -> Picture:
    """The moves, the boss's zone, the decks and the quests along the scale."""
    pack = loaded(pack)
    try:
        return Picture(darkness_picture(_dungeons(pack, mission), _quests(pack, quests)))
    except TooManyOutcomes:
        raise ContentError("A boss's formula rolls too many dice to draw its chances.") from None


def rooms_graph(
    pack: PackLike,
    mission: str | None = None,
    traits: Sequence[str] = (),
    *,
    route: bool = False,
    to: str | None = None,
    trap: bool = False,
) -> Picture:
    """A mission's drawn map, with the `route` that wins, the route `to` a room, or a `trap`.

    Without a map, or with `traits`, it is the tiles by trait: a mission's deck, or all of them.
    """
    from lu_lang.graphs import map_views

    pack, has_trail = loaded(pack), route or trap or to is not None
    if traits and has_trail:
        raise UsageError("A route or a trap is drawn on the whole map.", "Leave out --trait.")
    if not traits and (verdicts := map_views.mapped_mission(pack, mission, needed=has_trail)):
        return Picture(map_views.rooms_diagram(verdicts, route, to, trap))
    chosen = None if mission is None else pack.mission(mission)
    tiles: list[Tile] = [*pack.entrances, *pack.rooms]
    if chosen:
        tiles = [*filter(None, [entrance_of(pack, chosen)]), *deck_cards(pack, chosen, Room)]
    if traits:
        wanted = {
            name_key(name)
            if name_key(name) in (BOSS_PRIMARY, BOSS_SECONDARY)
            else pack.find(Trait, name).name
            for name in traits
        }
        of_boss = boss_traits(pack, chosen) if chosen else ()
        tiles = [t for t in tiles if wanted & {*t.traits, *actual_traits(t.traits, of_boss)}]
    if not tiles:
        raise UsageError(f"There is no room{' with that trait' * bool(traits)} to draw.")
    return Picture(rooms_picture(pack, tiles, chosen))


def keys_graph(pack: PackLike, mission: str | None = None) -> Picture:
    """What opens what, in order. With no mission, in the first that has doors."""
    from lu_lang.graphs import map_views

    verdicts = map_views.mapped_mission(loaded(pack), mission, needed=True)
    assert verdicts
    return Picture(map_views.keys_diagram(verdicts.access, verdicts.out_of_reach.rooms))


def quest_graph(pack: PackLike, mission: str | None = None, quests: Sequence[str] = ()) -> Picture:
    """Each quest's shortest route. With no mission, in the first where it is possible."""
    pack = loaded(pack)
    dungeons = _dungeons(pack, mission)
    explorer, scout = Explorer(pack), Explorer(pack, shortest=False)
    homes = homes_of(_quests(pack, quests), dungeons, explorer)
    if not homes:
        raise UsageError(f"There is no {'such ' * bool(quests)}quest in the treasure deck to draw.")
    shown, note = at_most(homes, MOST_QUESTS, "quest", "--quest")
    routes = []
    for quest, where in shown:
        possible = (each for each in where if scout.quest(each.mission, quest).witness)
        dungeon = next(possible, where[0])
        routes.append(Route(quest, dungeon, explorer.quest(dungeon.mission, quest)))
    if len(dungeons) > 1:
        note = f" Other missions differ: pick one with --mission.{note}"
    return Picture(quests_picture(routes, note))


def weapon_graph(pack: PackLike, weapons: Sequence[str] = (), slots: Sequence[str] = ()) -> Picture:
    """Slots and what fits them, for weapons and armours."""
    pack = loaded(pack)
    bases = [pack.find(Base, name) for name in weapons] or list(pack.every(Base))
    wanted = sorted({pack.find(Slot, name).name for name in slots})
    if wanted:
        bases = [
            base
            for base in bases
            if any(socket.slot in wanted for mount in base.slots for socket in mount.sockets)
        ]
    if not bases:
        raise UsageError(f"There is no weapon or armour{' with that slot' * bool(slots)} to draw.")
    return Picture(weapons_picture(pack, bases, wanted))


def map_graph(pack: PackLike, mission: str | None = None, seed: int = 0, tiles: int = 0) -> Picture:
    """A freshly dealt dungeon, of the first mission if none is named. `tiles` cuts it short."""
    from lu_lang.engine.rulebook import Rulebook
    from lu_lang.engine.setup import deal_dungeon
    from lu_lang.graphs.map import map_picture

    pack = loaded(pack)
    chosen = _dungeons(pack, mission)[0].mission
    rooms = deal_dungeon(Rulebook(pack), chosen.name, seed).rooms
    summary = f"Dealt with seed {seed}, taking every exit, nearest the entrance first."
    return Picture(map_picture(pack, chosen, rooms[: tiles + 1 if tiles else None], None, summary))


def played_map_graph(pack: PackLike, log: PathLike) -> Picture:
    """The dungeon of a recorded game, which needs a `pack` only if its log has no content."""
    from lu_lang.graphs.map import map_picture
    from lu_lang.saved_games.log import read_log
    from lu_lang.saved_games.opening import as_played

    record = read_log(log)
    game, divergence = as_played(record, pack)
    table, pack = game.state, game.setup.book.pack
    ending = "The game is still going."
    if divergence:
        ending = f"Only up to turn {table.turn}: from there it no longer plays as it was recorded."
    elif game.outcome:
        ending = f"{game.outcome.result.capitalize()} on turn {table.turn}."
    summary = f"With {listed(record.party)}. {ending}"
    if record.mission not in pack.named(Mission):
        raise UsageError(f"{log} is a game of a scene, which has no map.")
    mission = pack.mission(record.mission)
    return Picture(map_picture(pack, mission, table.dungeon.rooms, table.room, summary))


def _quests(pack: Pack, names: Sequence[str]) -> Sequence[Quest]:
    return [pack.find(Quest, name) for name in names] or pack.quests


def _dungeons(pack: Pack, mission: str | None) -> list[Dungeon]:
    missions = pack.missions if mission is None and pack.missions else [pack.mission(mission)]
    dungeons = [dungeon for each in missions if (dungeon := Dungeon.of(pack, each))]
    if not dungeons:
        hint = 'Declare one, `entrance "Name" { exits: -1, +1 }`, or name it in the mission.'
        raise ContentError(f"The mission {quoted(missions[0].name)} has no entrance yet.", hint)
    return dungeons
