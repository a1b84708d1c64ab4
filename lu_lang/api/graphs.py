"""Pictures of a pack."""

from lu_lang.graphs.views import (
    Picture,
    darkness_graph,
    keys_graph,
    map_graph,
    played_map_graph,
    quest_graph,
    rooms_graph,
    weapon_graph,
)

__all__ = [
    "Picture",
    "darkness_graph",
    "keys_graph",
    "map_graph",
    "played_map_graph",
    "quest_graph",
    "rooms_graph",
    "weapon_graph",
]
