"""What changed between two versions of a pack, and what that does to the game."""

from lu_lang.comparison.diffing import diff as diff
from lu_lang.comparison.results import Comparison as Comparison
