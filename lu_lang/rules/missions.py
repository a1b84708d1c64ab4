"""What holds where a question or a scenario names no mission."""

from lu_lang.model.base import construct
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack


def plain_mission(pack: Pack, name: str = "") -> Mission:
    """One with nothing but the pack's settings."""
    return construct(Mission, {**pack.settings.__dict__, "name": name})
