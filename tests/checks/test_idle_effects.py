import pytest

from tests.helpers import findings


@pytest.mark.parametrize(
    ("text", "is_idle"),
    [
        ('creature "C" { effect: after a turn ends: heal self by 1 }', True),
        ('creature "C" { effect: between rooms: heal self by 1 }', True),
        ('creature "C" { effect: before the party flees: heal self by 1 }', False),
        ('creature "C" { effect: after a fight starts: heal self by 1 }', False),
        (
            'creature "C" { effect: after a turn ends: heal self by 1 }\n'
            'gadget "G" { effect: between rooms: summon "C" for good }',
            False,
        ),
        ('creature "C"\nboss "B" { effect: after self falls: summon "C" }', True),
        ('creature "C"\nboss "B" { effect: after an enemy falls: summon "C" }', False),
        (
            'creature "C" { effect: after a turn ends: heal self by 1 }\n'
            'gadget "G" { effect: between rooms: recruit "C" }',
            False,
        ),
        (
            'creature "C"\nboss "A"\n'
            'boss "B" {\nnext phase: "A"\neffect: after self falls: summon "C"\n}',
            False,
        ),
        ('gadget "G" {\nuses: 2\neffect: raise move of self by 1\n}', True),
        ('gadget "G" {\nuses: 2\neffect: resist 1\n}', False),
        ('weapon "W" { uses: 2 }', False),
    ],
)
def test_what_can_never_matter_is_reported(text, is_idle):
    assert len(findings(text, "idle-effect")) == is_idle
