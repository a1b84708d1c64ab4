"""Verdicts about routes allow for what a challenge can do to the dungeon."""

import pytest

from lu_lang.api.routes import reach
from tests.helpers import pack_of

PACK = """
entrance "Stairs" {{ exits: +1 }}
room "Tunnel" {{
  exits: +1
  copies: 3
}}
pool luck {{ die: d6 }}
outcome done
track noise {{
  limit: 1
  escalation: {escalation}
}}
check gamble {{
  rolls: 1 luck
  outcomes: done
  counts: raise noise by 1
}}
challenge "C" {{ results: on done: {result} }}
mission "M" {{ effect: after a turn ends: heroes face "C" }}
scene "S" {{ steps: raise darkness by 9 }}
"""


@pytest.mark.parametrize(
    ("result", "escalation", "darkness", "verdict"),
    [
        ("nothing", "nothing", 4, "possible"),
        ("lower darkness by 1", "nothing", 4, "impossible"),
        ("nothing", "lower darkness by 1", 4, "impossible"),
        ("nothing", "nothing", 9, "impossible"),
        ("raise darkness by 9", "nothing", 9, "possible"),
    ],
)
def test_a_challenge_that_changes_darkness_is_followed(result, escalation, darkness, verdict):
    pack = pack_of(PACK.format(result=result, escalation=escalation))
    assert reach(pack, f"darkness >= {darkness}").verdict == verdict
