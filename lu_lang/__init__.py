"""A language and checker for board-game content.

    text -> syntax -> compile -> model -> engine -+-> analysis -> checks, claims
                                   |              +-> playtest
                                   +-> wording -> terminal, graphs, report, printing

`rules` states each rule of the game once, for the engine and the analyses alike. Only
`workspace` and the shells around it (`api`, `cli`, `lsp`) touch files.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lu_lang.api.checking import check as check
    from lu_lang.api.games import new_game as new_game
    from lu_lang.api.odds import odds as odds
    from lu_lang.api.packs import load as load
    from lu_lang.api.routes import quests as quests
    from lu_lang.api.routes import reach as reach
    from lu_lang.api.simulation import simulate as simulate
    from lu_lang.diagnostics import ContentError as ContentError
    from lu_lang.diagnostics import Diagnostic as Diagnostic
    from lu_lang.diagnostics import LuError as LuError
    from lu_lang.diagnostics import UsageError as UsageError

# Names are imported on first use, so that each command pays only for what it needs.
_EXPORTS = {
    "api.checking": ("check",),
    "api.games": ("new_game",),
    "api.odds": ("odds",),
    "api.packs": ("load",),
    "api.routes": ("quests", "reach"),
    "api.simulation": ("simulate",),
    "diagnostics": ("ContentError", "Diagnostic", "LuError", "UsageError"),
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
