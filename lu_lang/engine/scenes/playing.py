"""A scene, from its first step to its end."""

from collections.abc import Sequence

from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.flow import end_game
from lu_lang.engine.rules.triggers import take_steps
from lu_lang.engine.rules.turns import outfit, seat_heroes, start_game
from lu_lang.engine.scenes.rounds import test_scene_ending
from lu_lang.engine.setup import NOWHERE, Setup, party_of, see_finished
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.table import Table
from lu_lang.model.figures import Hero
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Scene
from lu_lang.rules.decks import DECKS
from lu_lang.rules.in_play import cards_in_scene


class SceneSetup(Setup):
    """Its `mission` holds the scene's name and the pack's settings."""

    scene: Scene

    def __init__(self, book: Rulebook, scene: Scene, party: Sequence[Hero]) -> None:
        super().__init__(book, _as_mission(book, scene), party, NOWHERE, {it: [] for it in DECKS})
        self.scene = scene
        self.rule_cards[0] = book.script(scene)

    def __reduce__(self) -> tuple[type[Setup], tuple[object, ...]]:
        return SceneSetup, (self.book, self.scene, self.party)

    def begin(self, table: Table) -> None:
        seat_heroes(table)
        for hero in table.heroes:
            table.then(outfit, hero)
        table.then(_play, self.scene)


def _play(table: Table, scene: Scene) -> None:
    table.watcher.opened(scene, table.heroes, scene.flavour)
    start_game(table)
    if steps := table.setup.rule_cards[0].steps.get("steps"):
        table.then(take_steps, steps, EffectContext(table, table.rule_cards[0], None, NO_EVENT))
    table.then(_close, scene)


def _close(table: Table, scene: Scene) -> None:
    test_scene_ending(table)
    if scene.win:
        end_game(table, "lost", "scene unmet")
    end_game(table, "won", "scene over")


def prepare_scene(
    book: Rulebook, name: str | None = None, party: Sequence[str] | None = None
) -> SceneSetup:
    """Without a party, the scene's suggested one. Raises for anything that can't be played."""
    pack = book.pack
    scene = pack.pick(Scene, name)
    heroes = party_of(pack, _as_mission(book, scene), party)
    see_finished(pack, lambda: cards_in_scene(pack, scene, heroes))
    return SceneSetup(book, scene, heroes)


def means_scene(pack: Pack, name: str | None) -> bool:
    """Whether a name, or the lack of one, asks for a scene and not for a mission."""
    if name is None or not pack.missions:
        return bool(pack.scenes) and not pack.missions
    return pack.lookup(Scene, name) is not None


def _as_mission(book: Rulebook, scene: Scene) -> Mission:
    return book.plain_mission.model_copy(update={"name": scene.name, "party": scene.party})
