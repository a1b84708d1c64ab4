"""A small game whose games take a millisecond, for the report's tests and the diff's."""

GAME = """\
trait damp
trait haunted
slot grip
die bone { faces: 3 dot, 3 blank }
settings { last turn: 6 }
entrance "Stairs" { exits: +1, +2 }
room "Cellar" {
  traits: damp
  exits: -1, +2
  copies: 5
}
room "Crypt" {
  traits: haunted
  exits: +1, +3
  copies: 3
}
encounter "Rat" {
  traits: damp
  darkness: 1..4
  copies: 4
  health: 1
  attack: 2 bone
}
encounter "Ghoul" {
  traits: haunted
  darkness: 5..20
  copies: 4
  health: 2
  attack: 3 bone
}
weapon "Club" {
  attack: 4 bone
  slots: grip
}
attachment "Strap" {
  darkness: 1..20
  slot: grip
  effect: add 1 bone
}
quest "Lost Key" {
  darkness: 1..3
  find: room is haunted and darkness >= 6
  reward: "Club"
}
hero "Ada" { starts with: "Club" }
boss "Rat King" {
  appears: d6 + turn > 8
  health: 8
  attack: 4 bone
}
mission "Descent" { boss: "Rat King" }
"""

SECOND_MISSION = """\
boss "Mole" {
  appears: darkness > 9
  health: 4
  attack: 2 bone
}
mission "Burrow" { boss: "Mole" }
"""


def edited(text, changes):
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new)
    return text
