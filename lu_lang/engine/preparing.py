"""Sets up whichever a name means: a mission or a scene."""

from collections.abc import Sequence

from lu_lang.engine import setup as missions
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenes.playing import means_scene, prepare_scene
from lu_lang.model.pack import Pack


def prepare(pack: Pack, name: str | None, party: Sequence[str] | None) -> missions.Setup:
    if means_scene(pack, name):
        return prepare_scene(Rulebook(pack), name, party)
    return missions.prepare(Rulebook(pack), name, party)
