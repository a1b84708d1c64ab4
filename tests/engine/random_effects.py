"""Packs of cards with effects drawn at random from the whole language."""

import re
from random import Random

from tests.helpers import compiled, pack_of

GRAMMAR = {
    "effect": [
        "<standing>",
        "<standing>; <standing>",
        "while <test>: <standing>",
        *["<limit><timing> <event><if>: <steps>"] * 5,
        "before <subject> attacks: redirect the attack to <who>",
        "<timing> <subject> takes damage<if>: redirect the hit to <who>",
        "after <subject> rolls: reroll up to 2 dice",
        *["<limit><cost><on><if>: <steps>"] * 2,
    ],
    "limit": [
        "",
        "",
        "",
        "once per round, ",
        "once per fight, ",
        "once per turn, ",
        "once per game, ",
        "once per target, ",
        "once at a time, ",
    ],
    "timing": ["before", "instead of", "after", "after"],
    "if": ["", "", ", if <test>", ", unless <test>"],
    "on": ["", " on <who>", " on <group>"],
    "cost": ["as an action", "as a free action", "between rooms"],
    "event": [
        *["<subject> <strike>", "<subject> <strike> <subject>", "<subject> <deed>"] * 2,
        *["<subject> takes damage", "<subject> uses <subject>", "<subject> finds <subject>"],
        "<subject> takes venom damage",
        "<subject> resists damage",
        *["<subject> takes remembered damage from <subject>", "<subject> damages <subject>"],
        "<subject> defeats <subject>",
        "<subject> gains <status>",
        "<subject> loses <status>",
        *["<moment>"] * 3,
        "fear escalates",
    ],
    "strike": ["attacks", "attacks", "rolls", "hits", "misses"],
    "deed": ["activates", "moves", "heals", "falls", "appears"],
    "moment": [
        "the game starts",
        "the party enters a room",
        "the party enters a new room",
        "the party leaves a room",
        "the party flees",
        "a turn ends",
        "a fight starts",
        "a fight ends",
        "a round starts",
        "a round ends",
        "a quest is completed",
    ],
    "subject": ["self", "self", "this", "<group>", "<group>", "<named>"],
    "who": ["<one>", "<one>", "<group>"],
    "one": [
        "the remembered figure",
        "self",
        "self",
        "this",
        "the target",
        "the target",
        "the attacker",
        "the weapon",
        "<named>",
    ],
    "named": ['"Rat"', '"Ann"', '"Club"', '"Rat" number 2', '"Errand"', '"King"'],
    "holder": ["<who>", "<who>", "the party", "the room"],
    "group": ["<quantifier><other><noun><near><having>"],
    "quantifier": [
        *["up to 2 ", "up to 2 random "],
        "",
        "",
        "",
        "a ",
        "a ",
        "the nearest ",
        "the farthest ",
        "the weakest ",
        "the most wounded ",
        "a random ",
    ],
    "other": ["", "", "", "", "other ", "rusty ", "fallen ", "wounded ", "adjacent "],
    "noun": ["heroes", "monsters", "creatures", "bosses", "allies", "enemies", "figures", "items"],
    "near": ["", "", "", " within 2", " within <amount> of <one>", " held by <one>"],
    "having": ["", "", "", "", " having <status>", " without <status>", " except <one>"],
    "status": ['"Dazed"', '"Wolf"'],
    "amount": ["1", "2", "d4", "(<number>)"],
    "number": [
        *[
            "1",
            "2",
            "3",
            "0",
            "d6",
            "3d4kh2",
            "d4!",
            "2dF",
            "darkness",
            "turn",
            "round",
            "heroes",
            "damage",
            "fear",
        ],
        *["<stat> of <holder>", "sparks of <holder>", "number of <group>", "distance to <one>"],
        *["<amount> bone", "1 per skull", "rolled skull", "matching dice", "<number> - <number>"],
        *[
            "<number> + <number>",
            "<amount> * <amount>",
            "<amount> / <amount>",
            "(<number> if <test>)",
        ],
        *["the remembered dice", "the same dice", "number of dice"],
        *["min(<number>, <number>)", "number of <status> on <one>", 'number of "Rat"'],
        *["-<amount>", "weight of items held by self", "missing health of <holder>"],
        'the stage of "Errand"',
    ],
    "stat": ["health", "full health", "move", "range", "actions", "hands", "uses", "reload"],
    "test": [
        *["cursed of self = no", "<one> has a rusty item"],
        *[
            "<number> > <number>",
            "<number> = 1",
            "<one> is rusty",
            "attack is venom",
            "room is damp",
            'room is "Cave"',
        ],
        *[
            "<one> is a hero",
            "<one> is self",
            "<one> is this",
            "<one> is wounded",
            *["<one> has moved", "<one> would fall", "attack is remembered"],
            "<number> divides by <amount>",
            '<one> is not "Rat"',
            "<one> has <status>",
            'party has "Club"',
            "room is <place>",
            "not <test>",
            "<test> or <test>",
        ],
    ],
    "way": ["raise", "lower"],
    "standing": [
        *["resist <amount>", "<who> resist all venom", "<who> resist 1 from rusty attacks"],
        *["<who> cannot <forbidden>", "<change>", "<change>", "<dice>", "<dice>", "<rule>"],
        *["<who> hunts <who>", "<who> acts first", "<who> acts last", "<boss>"],
        "resist all remembered",
        *["widen <deck> ranges by <number>", "ignore 1 resistance", "ignore all resistance"],
    ],
    "boss": [
        "<way> the boss roll by <number>",
        "reroll the boss roll",
        "roll twice for the boss and keep the higher",
    ],
    "forbidden": [
        "attack",
        "move",
        "flee",
        "heal",
        "use items",
        "be attacked",
        "be pushed",
        "be dropped",
    ],
    "change": ["<way> <stat> of <holder> by <number>", "set <stat> of <holder> to <number>"],
    "dice": [
        *["add <number>", "add 1 bone", "add <number> venom damage", "drop <amount> dice"],
        *["add 1 bone for each <noun>", "add 2 for every 3 turns"],
        *["replace 2 bone with 1 ash", "reroll up to 2 blank", "reroll all blank"],
        *["roll <number> instead", "roll twice and keep the lower", "the damage becomes venom"],
        *["the damage becomes remembered", "add 1 remembered damage"],
    ],
    "rule": [
        "set rule <setting> to <number>",
        "set rule going back to no",
        "set rule fleeing to no",
    ],
    "setting": [
        *["last turn", "hero health", "usual move", "usual actions", "usual hands", "starting gap"],
        *["heroes per creature", "rising health", "consumable uses", "encounter widening"],
    ],
    "steps": [
        *["<step>"] * 5,
        *["<step>; <step>", "if <test>: <step>; otherwise: <step>", "for each <group>: <step>"],
        *["you may <step>", "either (<step>) or (<step>)"],
        *["either (<step>) or (<step>) at random", "spend 1 health of <one> to <step>"],
    ],
    "deck": ["room", "encounter", "treasure"],
    "place": ['"Cave"', '"Crypt"', '"Vault"', "the entrance"],
    "exits": [
        *["the exits", "the unused exits", 'the exit to "Vault"', 'the doors of "Crypt"'],
        'the door from "Vault" to "Crypt"',
    ],
    "door": ["open", "close", "unlock"],
    "plot": [
        *["<door> <exits>", "<door> the way back", "<way> <exits> by <number>", "add a +1 exit"],
        *['add an exit to "Crypt" spending "Lamp"', 'add a -2 exit from "Vault" to "Door"'],
        *["send the party to <place>", "send the party back <amount> rooms", 'recruit "Dog"'],
        *["send the party to a new room at darkness <number>", 'advance "Quarry"'],
        *["bring on the boss", 'make "Queen" the boss', 'gain "Quarry"'],
    ],
    "step": [
        *["<plot>"] * 6,
        *["deal <number> damage to <who>", "deal 1 venom damage to <who>", "attack <who>"],
        *["deal 2 bone damage to <who>", "give <amount> <status> to <who>"],
        *[
            "attack <who> for <number> damage",
            "heal <who> by <number>",
            "defeat <who>",
            "banish <who>",
        ],
        *["push <who> by 2", "pull <who> by <number>", "move <who> toward <who>"],
        *["move <who> away from <who>", "move <who> next to <who>", 'summon <amount> "Rat"'],
        *[
            'summon "Dog" with this',
            'summon "Pit"',
            "give <status> to <who>",
            "give <status> to <who> for good",
        ],
        *["give <status> to <who> for <amount> rounds", "remove <status> from <who>", "<change>"],
        *["<way> darkness by 2", "<way> turn by 1", "raise fear by 2", "<way> damage by 1"],
        *["raise sparks of <holder> by 1", "<dice>", "<rule>", 'gain "Club"', 'gain "Errand"'],
        *['gain "Spike"', "discard <who>", "discard this", "draw 1 from the <deck> deck"],
        *["discard 2 from the <deck> deck", "shuffle the <deck> deck", "reveal the next <deck>"],
        *['shuffle "Rat" into the encounter deck', 'put 2 "Cave" on top of the room deck'],
        *["swap <who> with <who>", "<who> activates again", 'summon "Dog" for good', "<boss>"],
        *["hand <who> to <who>", "hand items held by <one> to <who>", "complete <one>"],
        *["fail <one>", "reorder the top <amount> of the <deck> deck"],
        *["remember <who>", "remember the hit", "forget everything", "redirect the hit to <who>"],
        *["make <who> attack <who>", "remove all statuses from <who>", "<boss> for good"],
        *["end the fight", "end the fight with no reward", "forfeit the reward"],
        *["move <who> toward <who> by <number>", "double the damage", "prevent 1 damage"],
        *["reroll up to 2 dice", "deal 1 remembered damage to up to 2 <noun>"],
        *["<who> draws 1 from the treasure deck", "draw 2 from the <deck> deck and keep 1"],
        *["<who> loses 1 health", "gain 1 action", "heal <who> by 2 for each <noun>"],
        *["explode skull", "change up to 2 blank to skull"],
        *['remove "Club" from the treasure deck', "if d20 = 1: win the game"],
        *['<who> face "Leap"', '<who> face "Leap" until <test>', "do nothing"],
    ],
}

PACK = """
settings { last turn: 6
  stalemate rounds: 8 }
trait damp {
  hazard: STEPS
}
tag rusty
damage venom
slot tip
counter sparks
field "weight" { type: number }
field "cursed" { type: yes or no }
track fear {
  limit: 3
  escalation: STEPS
}
die bone { faces: 2 blank, 3 pip, 1 skull }
die ash { faces: 1 blank, 2 pip and skull }
outcome good
outcome bad
check dare {
  rolls: 2 bone
  outcomes:
    - good if total pip on bone dice >= 1
    - bad
}
challenge "Leap" { results: on bad: deal 1 damage to self }
entrance "Door" { exits: +1, +2, 0 to "Crypt" if fear < 2 }
room "Crypt" { exits: +1, 0 to "Vault" spending "Lamp", 0 to "Door" closed
  contains: "Lamp", "Quarry"
  once left: EFFECT
}
room "Vault" { exits: +1, 0 to "Crypt" spending "Lamp" }
room "Deep" { exits: -1
  darkness: 3..20
}
quest "Quarry" {
  stages:
    - defeat 2 creatures
    - keep "Ann" alive for 1 turn
    - carry "Lamp" to the entrance
  leads to: "Errand" or "Quarry"
}
boss "Queen" { health: 2
  attack: 1
  appears: d6 > 5
  next phase: "King"
}
room "Cave" { traits: damp
  exits: -1, +2
  copies: 6
  effect: EFFECT
}
hero "Ann" { starts with: "Club", "Spike", "Coat", "Flask"
  effect: EFFECT
}
hero "Bob" { starts with: "Gun", "Dirk", "Lamp"
  attack: 2 bone
  effect: EFFECT
}
weapon "Club" { attack: 3 bone
  tags: rusty
  darkness: 1..20
  slots: tip
  effect: EFFECT
}
weapon "Gun" { attack: 2 bone + d4
  range: 5
  reload: 1
  hands: 2
  slots: tip
}
weapon "Dirk" { attack: 2 bone
  slot: tip
  hands: 0
  effect: EFFECT
}
attachment "Spike" { slot: tip
  darkness: 1..20
  effect: EFFECT
}
armour "Coat" { darkness: 1..20
  slots: tip
  effect:
    - resist 1
    - EFFECT
}
potion "Flask" { darkness: 1..20
  effect: EFFECT
}
gadget "Lamp" { darkness: 1..20
  effect: EFFECT
}
quest "Errand" { darkness: 1..20
  find: darkness > 3
  within: 2
  success: STEPS
  failure: STEPS
  effect: EFFECT
}
encounter "Rat" { darkness: 1..20
  copies: 2
  health: 3
  attack: 2 bone + 1 per skull
  effect: EFFECT
}
encounter "Pit" { darkness: 1..20
  trap: yes
  attack: 1 bone
  effect: EFFECT
}
creature "Dog" { health: 2
  attack: 1
  effect: EFFECT
}
status "Dazed" {
  effect: EFFECT
}
status "Wolf" { attack: d4
  effect: EFFECT
}
boss "King" { health: 9
  attack: d4
  deals: venom
  appears: d6 + turn > 8
  effect: EFFECT
}
mission "Go" { boss: "King"
  effect: EFFECT
}
"""


def sentence(random, rule):
    return filled(random, random.choice(GRAMMAR[rule]))


def filled(random, choice):
    return re.sub(r"<(\w+)>", lambda slot: sentence(random, slot[1]), choice)


def random_pack(seed):
    """Each line that doesn't compile is drawn again, so what is left is all legal."""
    random = Random(seed)
    lines = PACK.split("\n")
    wrong = [at for at, line in enumerate(lines) if re.search("EFFECT|STEPS", line)]
    written = list(lines)
    while wrong:
        for at in wrong:
            rule = "effect" if "EFFECT" in lines[at] else "steps"
            written[at] = re.sub("EFFECT|STEPS", sentence(random, rule), lines[at])
        wrong = sorted({each.start[0] - 1 for each in compiled("\n".join(written)).diagnostics})
    text = "\n".join(written)
    return pack_of(text), text
