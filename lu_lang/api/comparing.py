"""What changed between two versions of a pack, and what that does to the game."""

from lu_lang.comparison.diffing import diff
from lu_lang.comparison.results import (
    CardChange,
    Comparison,
    FieldChange,
    FindingChange,
    OddsChange,
    Quantity,
    VerdictChange,
    WinRateChange,
)
from lu_lang.playtest.batches import Interrupted

__all__ = [
    "CardChange",
    "Comparison",
    "FieldChange",
    "FindingChange",
    "Interrupted",
    "OddsChange",
    "Quantity",
    "VerdictChange",
    "WinRateChange",
    "diff",
]
