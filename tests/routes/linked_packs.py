"""Tiny packs in which one card changes something, and another turns that into Darkness or time."""

from hypothesis import strategies as st

from tests.routes.effect_packs import ANYONE, TRIGGERS, Size, after, games, on, ranges, some

# Steps, and the conditions and triggers that can tell that they were taken.
LINKS = [
    (
        [
            *('banish "Scout"', 'defeat "Scout"', "banish a hero", "banish holy heroes"),
            *('deal 10 damage to "Scout"', 'defeat "Tinker"'),
        ],
        [
            *("the party is holy", "number of heroes = 2", "number of holy heroes = 1"),
            *('the party has "Charm"', "number of fallen heroes = 1", "full health of heroes > 10"),
            *('number of "Charm" = 1', 'uses of "Charm" = 2', "luck of heroes = 1"),
            *("after a hero falls", "after a turn ends: for each hero"),
            "after the party enters a room: for each holy hero",
        ],
    ),
    (
        [
            *('discard "Charm"', 'gain "Charm"', 'discard a random item held by "Scout"'),
            *('hand "Charm" to "Tinker"', "discard lucky items", 'gain "Cloak"'),
            *('banish "Scout"', 'you may discard "Charm"', 'lower uses of "Charm" by 2'),
        ],
        [
            *('the party has "Charm"', 'the party has 2 "Charm"', '"Scout" has "Charm"'),
            *('number of items held by "Scout" = 1', '"Scout" has a lucky item'),
            *('weight of items held by "Scout" > 2', "the party is lucky"),
            "after a hero finds an item",
        ],
    ),
    (
        [
            *('give "Blessed" to "Scout"', 'give "Blessed" to a hero for good'),
            *('give "Blessed" to heroes for 2 turns', 'remove "Blessed" from heroes'),
            *('give 2 "Blessed" to "Tinker" for good', "remove all statuses from heroes"),
        ],
        [
            *('"Scout" has "Blessed"', 'the party has "Blessed"', "the party is lucky"),
            *('number of heroes having "Blessed" = 1', "number of lucky heroes = 2"),
            *('number of "Blessed" on "Tinker" >= 2', 'after a hero gains "Blessed"'),
            'after a hero loses "Blessed"',
        ],
    ),
    (
        [
            *("raise luck of heroes by 1", "raise luck of the party by 1"),
            *('set luck of "Scout" to darkness', "lower luck of a hero by 1"),
            *('spend 1 luck of "Scout" to lower darkness by 1', "raise luck of the room by 1"),
            "for each hero: raise luck of the party by 1",
        ],
        [
            *("luck of the party >= 2", 'luck of "Scout" = 1', "luck of heroes >= 3"),
            "luck of the room = 1",
        ],
    ),
    (
        [
            *('recruit "Dog"', 'summon "Dog"', 'banish "Dog"', 'defeat "Dog"'),
            'recruit "Dog"; deal 3 damage to "Dog"',
            'put "Wolf" on top of the encounter deck',
            'shuffle 1 "Wolf" into the encounter deck',
        ],
        [
            *('number of "Dog" = 1', "number of creatures >= 1", "number of figures >= 3"),
            *('health of "Dog" >= 2', "full health of creatures >= 3", 'after "Dog" appears'),
            *("after a creature falls", "after a fight ends", 'after "Wolf" appears'),
        ],
    ),
    (
        [
            *('raise full health of "Scout" by 2', "lower full health of heroes by 2"),
            *("set rule hero health to 3", 'raise move of "Scout" by 1', 'banish "Tinker"'),
            *('lower uses of "Charm" by 1', 'raise uses of "Charm" by 1'),
        ],
        [
            *('full health of "Scout" = 10', "full health of heroes > 19", 'move of "Scout" = 3'),
            *('health of "Scout" = 10', "health of heroes > 19", "missing health of heroes > 0"),
            *('uses of "Charm" = 2', 'the party has "Charm"'),
        ],
    ),
    (
        [
            *('gain "Errand"', 'fail "Errand"', 'advance "Errand"', "forfeit the reward"),
            'put "Charm" on top of the treasure deck',
            "draw 2 from the treasure deck and keep 1",
            *("each hero draws 1 from the treasure deck", 'remove "Errand" from the treasure deck'),
            *("set rule heroes per treasure to 1", "shuffle the treasure deck"),
        ],
        [
            *('the party has "Errand"', 'the stage of "Errand" = 1', 'the party has 2 "Charm"'),
            *("after a hero finds an item", "after a quest is completed"),
        ],
    ),
    (
        [
            *("close the unused exits", "close the way back", "raise the exits by 1"),
            *("add a +2 exit", "send the party back", "send the party to the entrance"),
            *('send the party to "Room 1"', "send the party to a new room at darkness 5"),
            *("shuffle the room deck", 'shuffle 1 "Room 1" into the room deck', "win the game"),
            *("raise doom by 1", 'make "Ogre" the boss', 'bring on "Ogre"'),
        ],
        [
            *('room is "Room 1"', "room is the entrance", "doom = 0", "heroes = 1", "d2 = 1"),
            *("after the party leaves a room", "after doom escalates", "after a boss appears"),
        ],
    ),
]
OF_PROGRESS = ("the party has", "luck of the party", "room is", "doom")
"""The signs that a question and a mission's `win` and `lose` can ask for too."""
PROPS = [
    ("trait", "holy", {}),
    ("tag", "lucky", {}),
    ("counter", "luck", {}),
    ("field", "weight", {"type": "number"}),
    ("status", "Blessed", {"tags": "lucky"}),
    ("treasure", "Charm", {"tags": "lucky", "uses": 2, "weight": 2}),
    ("creature", "Dog", {"health": 3, "attack": 1}),
    ("hero", "Scout", {"traits": "holy", "starts with": '"Charm"', "counters": "1 luck"}),
]
ONLY_IF_NAMED = [
    ("armour", "Cloak", {"tags": "lucky", "weight": 1}),
    ("encounter", "Wolf", {"health": 2, "attack": 1, "darkness": "1..20", "set aside": "yes"}),
    ("boss", "Ogre", {"health": 2, "attack": 1, "appears": "turn >= 2"}),
]
SIZES = [Size(2, heroes=2), Size(3, heroes=2, going_back="no")]
_WAYS = ["raise", "lower"]
_DEEP = ["darkness >= 15", "darkness >= 15 and turn = 2", "darkness < 15 and turn = 3"]
_result = some(["raise darkness by {n}", "lower darkness by {n}", "raise turn by 1"])


def _triggers(sign):
    if sign.startswith("after "):
        return [sign]
    return [f"{trigger}, if {it}" for trigger in TRIGGERS[:4] for it in (sign, f"not ({sign})")]


def _answers(sign):
    answers = on(ANYONE, after(_triggers(sign), _result))
    if sign.startswith("after "):
        return answers
    standing = st.sampled_from([f"while {sign}: {it} the boss roll by 3" for it in _WAYS])
    return answers | on(["rule", "hero", "treasure"], standing)


def _deciders(sign):
    return on(["rule", "rule", "hero"], after(_triggers(sign), st.just("set darkness to 18")))


@st.composite
def _linked_games(draw):
    steps, signs = map(st.sampled_from, draw(st.sampled_from(LINKS)))
    sign, rules = draw(signs), {"party size": draw(st.sampled_from([None, "2..2"]))}
    change = on(ANYONE, after([*TRIGGERS, "between rooms"], steps, "once per game, "))
    change |= on(["room"], steps, "hazard")
    # Otherwise the exits alone would often settle the verdict, and hide a mistake.
    decides = draw(st.booleans())
    question = {"find": draw(st.sampled_from(_DEEP)), "boss": 30} if decides else {}
    effects = draw(st.lists(change, min_size=1, max_size=2))
    if sign.startswith(OF_PROGRESS) and draw(st.booleans()):
        asked = draw(st.sampled_from([sign, f"not ({sign})"]))
        if decides:
            question["find"] = f"turn >= 2 and {asked}"
        else:
            rules[draw(st.sampled_from(["win", "lose"]))] = asked
    else:
        effects.append(draw((_deciders if decides else _answers)(sign)))
    named = [it for it in ONLY_IF_NAMED if any(it[1] in effect.text for effect in effects)]
    return {
        **draw(games),
        **question,
        "effects": [(it, draw(st.just("1..20") | ranges)) for it in effects],
        "size": draw(st.sampled_from(SIZES)),
        "props": [*PROPS, *named, ("mission", "Descent", rules)],
    }


linked_games = _linked_games()
