"""The studio compares one edit after another with the saved pack, and remembers what it can."""

from lu_lang.checks.memory import Memory
from lu_lang.comparison.diffing import unfolding_diff
from lu_lang.comparison.version import Version
from tests.helpers import compiled
from tests.report.packs import GAME, edited


def without_games(text, of_saved, of_unsaved):
    versions = Version(compiled(GAME), of_saved), Version(compiled(text), of_unsaved)
    found = next(it for it, lacks_only_games in unfolding_diff(*versions) if lacks_only_games)
    return found.odds, found.verdicts, found.findings


def test_each_edit_is_compared_as_if_it_were_the_first():
    memories, text, seen = (Memory(), Memory()), GAME, []
    for change in (
        {">= 6": ">= 9"},
        {"attack: 2 bone": "attack: 3 bone"},
        {"turn > 8": "turn > 7"},
    ):
        text = edited(text, change)
        seen.append(without_games(text, *memories))
        assert seen[-1] == without_games(text, Memory(), Memory())
    assert [len(odds) for odds, _, _ in seen] == [1, 2, 3]
    assert all(verdicts for _, verdicts, _ in seen)
