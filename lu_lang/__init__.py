"""A language and checker for board-game content.

    text -> syntax -> compile -> model -> analysis -> checks -> diagnostics
                                   |          |
                                   |          +-> render: pictures, report, print
                                   +-> engine -> playtest

`rules` states each rule of the game once, for the engine and the analyses alike. Only
`workspace` and the shells around it (`api`, `cli`, `lsp`) touch files.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lu_lang.api.checking import check as check
    from lu_lang.api.packs import load as load

# Names are imported on first use, so that each command pays only for what it needs.
_EXPORTS = {
    "api.packs": ("load",),
    "api.checking": ("check",),
    "diagnostics": ("ContentError", "Diagnostic", "LuError", "UsageError"),
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
