"""Every route, tried one by one with explicit tiles. It shares no code with the real search."""

from hypothesis import strategies as st

TRAITS = ["steam", "electric", "unholy"]
ROLLS = [
    ("d6 + darkness > {n}", lambda n, r, d, t, room: r + d > n),
    ("d6 + turn > {n} / 2", lambda n, r, d, t, room: r + t > n // 2),
    (
        "d6 + darkness + turn + (2 if room is unholy) > {n}",
        lambda n, r, d, t, room: r + d + t + 2 * ("unholy" in room) > n,
    ),
    ("d6 + darkness - turn > {n} - 4", lambda n, r, d, t, room: r + d - t > n - 4),
    ("room is steam and turn = {n} / 4", lambda n, r, d, t, room: "steam" in room and t == n // 4),
]
FINDS = [
    ("room is {trait} and darkness >= {n}", lambda x, n, d, t, room, was: x in room and d >= n),
    ("room is {trait} and darkness <= {n}", lambda x, n, d, t, room, was: x in room and d <= n),
    ("darkness = {n}", lambda x, n, d, t, room, was: d == n),
    ("room is {trait} and turn > {n} / 3", lambda x, n, d, t, room, was: x in room and t > n // 3),
    ("darkness > previous darkness", lambda x, n, d, t, room, was: d > was),
]


def find(kinds):
    return st.tuples(st.integers(0, kinds - 1), st.sampled_from(TRAITS), st.integers(1, 14))


rooms = st.fixed_dictionaries(
    {
        "trait": st.sampled_from([*TRAITS, "boss primary", "boss secondary"]),
        "exits": st.lists(st.integers(-3, 4), max_size=3),
        "shift": st.sampled_from([0, 0, -3, -1, 2]),
        "one_way": st.sampled_from([False, False, True]),
        "copies": st.sampled_from([1, 1, 2]),
    }
)
decks = st.fixed_dictionaries(
    {
        "entrance": st.lists(st.integers(-2, 3), min_size=1, max_size=3),
        "rooms": st.lists(rooms, min_size=2, max_size=4),
        "boss": st.permutations(TRAITS),
        "roll": st.tuples(st.integers(0, len(ROLLS) - 1), st.integers(6, 24)),
        "start": st.sampled_from([1, 1, 3, 6, 12, 19]),
        "last": st.sampled_from([5, 4, 6, 5, 2]),
        "drawn": st.tuples(st.integers(1, 12), st.integers(0, 4)),
        "condition": find(len(FINDS) - 1),
        "stages": st.lists(find(len(FINDS)), min_size=1, max_size=2),
        "within": st.sampled_from([None, None, 2, 3]),
    }
).filter(
    lambda deck: (
        deck["last"] < 6 or sum(len(room["exits"]) * room["copies"] for room in deck["rooms"]) < 9
    )
)


def find_text(wanted):
    return FINDS[wanted[0]][0].format(trait=wanted[1], n=wanted[2])


def deck_text(deck):
    def exits(numbers):
        return ", ".join(map(str, numbers)) or "none"

    low, width = deck["drawn"]
    lines = [f"trait {trait}" for trait in TRAITS]
    lines.append(f'entrance "Stairs" {{ exits: {exits(deck["entrance"])} }}')
    for at, room in enumerate(deck["rooms"]):
        lines.append(
            f'room "{at}" {{\ntraits: {room["trait"]}\nexits: {exits(room["exits"])}\n'
            f"shift: {room['shift']}\none way: {'yes' if room['one_way'] else 'no'}\n"
            f"copies: {room['copies']}\n}}"
        )
    within = f"within: {deck['within']}" if deck["within"] else ""
    stages = ", ".join(map(find_text, deck["stages"]))
    roll = ROLLS[deck["roll"][0]][0].format(n=deck["roll"][1])
    lines += [
        f'quest "Errand" {{\ndarkness: {low}..{low + width}\nfind: {stages}\n{within}\n}}',
        f'boss "Warden" {{\ntraits: {", ".join(deck["boss"][:2])}\nappears: {roll}\n}}',
        f'mission "M" {{\nboss: "Warden"\nstart darkness: {deck["start"]}',
        f"last turn: {deck['last']}\n}}",
    ]
    return "\n".join(lines)


def earliest(deck, question, follow=None):
    """The first turn on which "condition", "quest" or "boss" can be met, or None.

    With `follow`, only that witness's steps are tried.
    """
    relative = {"boss primary": deck["boss"][0], "boss secondary": deck["boss"][1]}
    tiles = [
        {**room, "traits": {relative.get(room["trait"], room["trait"])}} for room in deck["rooms"]
    ]
    hall = {"exits": deck["entrance"], "one_way": True, "traits": set()}
    left = [tile["copies"] for tile in tiles]
    stages = [deck["condition"]] if question == "condition" else deck["stages"]
    low, width = deck["drawn"]

    def appears(roll, node, turn):
        formula = ROLLS[deck["roll"][0]][1]
        return formula(deck["roll"][1], roll, node["darkness"], turn, node["tile"]["traits"])

    def arrive(node, turn, limit, stage, was, since, is_new, way):
        if follow and (way, node["name"], node["darkness"]) != follow[turn - 1]:
            return False
        darkness = node["darkness"]
        if question == "boss":
            if any(appears(roll, node, turn) for roll in range(1, 7)):
                return True
        elif is_new and stage is not None:
            kind, trait, n = stages[stage]
            in_time = question != "quest" or turn - since <= (deck["within"] or limit)
            if in_time and FINDS[kind][1](trait, n, darkness, turn, node["tile"]["traits"], was):
                stage, was = stage + 1, darkness
                if stage == len(stages):
                    return True
        if all(appears(roll, node, turn) for roll in range(1, 7)):
            return False
        can_draw = is_new and stage is None and low <= darkness <= low + width
        return leave(node, turn, limit, stage, was, since) or (
            can_draw and leave(node, turn, limit, 0, darkness, turn)
        )

    def leave(node, turn, limit, *quest):
        if turn == limit:
            return False
        if not node["tile"]["one_way"] and arrive(
            node["parent"], turn + 1, limit, *quest, False, "back"
        ):
            return True
        for at, number in enumerate(node["tile"]["exits"]):
            if at in node["beyond"]:
                if arrive(node["beyond"][at], turn + 1, limit, *quest, False, ("again", number)):
                    return True
                continue
            for index, tile in enumerate(tiles):
                if left[index]:
                    darkness = min(
                        20, max(1, min(20, max(1, node["darkness"] + number)) + tile["shift"])
                    )
                    new = {"tile": tile, "name": str(index), "darkness": darkness, "parent": node}
                    node["beyond"][at] = new | {"beyond": {}}
                    left[index] -= 1
                    found = arrive(node["beyond"][at], turn + 1, limit, *quest, True, number)
                    left[index] += 1
                    del node["beyond"][at]
                    if found:
                        return True
        return False

    start = {"tile": hall, "name": "Stairs", "darkness": deck["start"], "beyond": {}}
    stage = 0 if question == "condition" else None
    limits = range(1, (len(follow) if follow else deck["last"]) + 1)
    return next((limit for limit in limits if leave(start, 0, limit, stage, 0, 0)), None)
