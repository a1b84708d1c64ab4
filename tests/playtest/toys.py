"""Games so small that their true odds can be worked out by hand."""

from functools import cache

from tests.helpers import ROOT, pack_of

COIN = """
die coin { faces: 1 head, 1 blank }
entrance "Gate" { exits: +1 }
room "Hall" {
  exits: -1, +1
  copies: 20
}
hero "Ann" {
  health: 1
  attack: 1 coin
  range: 9
}
hero "Bo" {
  health: 1
  attack: 1 coin
  range: 9
}
boss "Ogre" {
  appears: turn >= 3
  health: 1
  attack: 1 coin
  range: 9
}
mission "Duel" {
  boss: "Ogre"
  party: "Ann"
  minutes: 1..5
}
"""
"""Ann and the Ogre toss in turn, Ann first, and the first head wins: she does, 2 times in 3."""

STARTER = "\n".join(
    file.read_text("utf-8")
    for file in sorted((ROOT / "lu_lang/authoring/templates/starter").glob("*.lu"))
    if file.name != "pack.lu"
)

toy = cache(pack_of)
