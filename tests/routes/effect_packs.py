"""Hypothesis strategies for tiny packs with up to three effects, on every kind of card."""

from collections import defaultdict
from typing import NamedTuple

from hypothesis import strategies as st

STEPS = [
    "raise darkness by {n}",
    "lower darkness by {n}",
    "set darkness to {n}",
    "raise darkness by d2",
    "raise darkness by turn",
    "raise turn by 1",
    "raise the boss roll by {n}",
    "lower the boss roll by {n}",
    "raise the boss roll by {n} for good",
    "reroll the boss roll",
    "roll twice for the boss and keep the lower",
    "raise doom by 1",
    "set rule last turn to 2",
    "set rule going back to no",
    "discard 1 from the room deck",
    "discard 1 from the treasure deck",
    'remove "Room 1" from the room deck',
    "reveal the next room",
    "deal 5 damage to heroes",
    "deal 10 damage to heroes",
    'complete "Errand"',
    'fail "Errand"',
    "lose the game",
    "you may lower darkness by {n}",
    "if darkness > 3: lower darkness by {n}; otherwise: raise darkness by {n}",
    "either (raise darkness by {n}) or (raise turn by 1)",
    "either (lower darkness by {n}) or (raise doom by 1) at random",
]
ONLY_ONCE = [
    "lower turn by 1",
    "reorder the top 2 of the room deck",
    "set rule last turn to 4",
    "draw 1 from the treasure deck",
    'put "Room 0" on top of the room deck',
    'gain "Errand"',
]
TRIGGERS = [
    "after the party enters a new room",
    "after the party enters a room",
    "before the party enters a room",
    "after a turn ends",
    "after a turn ends, if turn divides by 2",
    "after the party enters a new room, if room is damp",
    "after the party enters a room, if darkness > 4",
]
STANDING = [
    "raise the boss roll by {n}",
    "lower the boss roll by {n}",
    "while room is damp: raise the boss roll by {n}",
    "widen treasure ranges by 1",
    "set rule last turn to 2",
]
AROUND_FIGHTS = ["after a fight starts", "after a fight ends", "after a creature falls"]
IN_ROUNDS = [
    "after a hero hits",
    "after a creature attacks",
    "once per fight, after a round starts",
    "once per game, as an action",
]
OF_THE_BOSS = [
    'after self appears: complete "Errand"',
    'after self falls: complete "Errand"',
    "instead of self appears, if turn < {n}: do nothing",
    "once per game, instead of self appears: raise darkness by {n}",
]
FINDS = [
    "darkness >= {n}",
    "darkness = {n}",
    "room is damp and darkness >= {n}",
    "room is damp and darkness <= {n}",
    "room is dry and turn >= 3",
    "darkness >= {n} and turn <= 2",
]
FOUND = ["treasure", "gadget", "potion", "bomb"]
FROM_THE_START = ["rule", "hero", "mission", "status", "weapon", "armour"]


class Size(NamedTuple):
    """A game that is large in one way is small in the others, or it couldn't be played out."""

    tiles: int
    last_turn: int = 3
    heroes: int = 1
    going_back: str = "yes"


SIZES = [
    *(Size(2), Size(3), Size(3), Size(2, last_turn=4), Size(2, heroes=2)),
    *(Size(3, last_turn=4, going_back="no"), Size(4, going_back="no"), Size(3, going_back="no")),
]


class Effect(NamedTuple):
    holder: str
    field: str
    text: str


def some(texts, most=3):
    return st.builds(lambda text, n: text.format(n=n), st.sampled_from(texts), st.integers(1, most))


def on(holders, lines, field="effect"):
    return st.builds(Effect, st.sampled_from(holders), st.just(field), lines)


def after(triggers, steps, limit=""):
    return st.builds((limit + "{}: {}").format, st.sampled_from(triggers), steps)


step, any_step = some(STEPS), some(STEPS + ONLY_ONCE)
ANYONE = [*FROM_THE_START, *FOUND, "room", "quest", "reward"]
HELD = ["hero", "weapon", *FOUND]
effects = st.one_of(
    on(ANYONE, after(TRIGGERS, step)),
    on(ANYONE, after(TRIGGERS, any_step, "once per game, ")),
    on(ANYONE, after(["between rooms"], any_step, "once per game, ")),
    on([*FROM_THE_START, "treasure", "room", "quest"], some(STANDING)),
    on(["rule", "hero", "mission"], after(["after the game starts"], any_step)),
    on(
        FROM_THE_START,
        after(["after a quest is completed", "after a hero takes damage"], step, "once per game, "),
    ),
    on(["room"], any_step, "hazard") | on(["trait"], step, "hazard"),
    on(["quest"], any_step, "success")
    | on(["quest"], any_step, "failure")
    | on(["track"], step, "escalation"),
    on(["boss"], some(OF_THE_BOSS)),
    on(["encounter", "trap", "creature"], after(["after self appears"], step))
    | on(["encounter"], after(["after self falls"], step))
    | on([*FROM_THE_START, "treasure"], after(AROUND_FIGHTS, step)),
    on(HELD, after(IN_ROUNDS, step)),
)
exits = st.lists(st.integers(-2, 3), min_size=1, max_size=2, unique=True)
tiles = st.tuples(
    st.sampled_from(["damp", "dry"]), exits, st.sampled_from([0, 0, -1, 2]), st.booleans()
)
ranges = st.builds(lambda low, more: f"{low}..{low + more}", st.integers(1, 3), st.integers(0, 6))
games = st.fixed_dictionaries(
    {
        "entrance": exits,
        "tiles": st.lists(tiles, min_size=4, max_size=4),
        "size": st.sampled_from(SIZES),
        "effects": st.lists(st.tuples(effects, ranges), min_size=1, max_size=3),
        "boss": st.integers(6, 14),
        "start": st.integers(1, 4),
        "find": some(FINDS, 9),
        "drawn": st.one_of(st.none(), ranges),
        "within": st.sampled_from([None, None, 1]),
    }
)


OF_THE_CLOCK = [
    *(f"{way} the boss roll by {{n}}" for way in ("raise", "raise", "lower", "lower")),
    *(f"{way} the boss roll by 1 for good" for way in ("raise", "lower")),
    "roll twice for the boss and keep the higher",
    "raise turn by {n}",
    "raise doom by 1",
    "lose the game",
    "set rule last turn to {n}",
    "set rule going back to no",
    "discard {n} from the room deck",
    'remove "Room 1" from the room deck',
    "shuffle the room deck",
    "bring on the boss",
]
_of_the_clock = some(OF_THE_CLOCK, 2)
_LATE = ["after a turn ends, if turn >= 2", "after the party enters a room, if turn >= 3"]
_clock_effects = st.one_of(
    on(["rule", "hero", "room", "treasure"], after(TRIGGERS + _LATE, _of_the_clock)),
    on(["rule", "room"], after(AROUND_FIGHTS, _of_the_clock)),
    on(
        ["rule", "hero"],
        after(["between rooms", *AROUND_FIGHTS], _of_the_clock, "once per turn, "),
    ),
    on(["encounter", "trap"], after(["after self appears"], _of_the_clock)),
    on(["encounter", "creature"], after(["after self falls"], _of_the_clock)),
    on(["room"], _of_the_clock | st.just("draw 1 from the encounter deck"), "hazard"),
    on(["track"], _of_the_clock, "escalation"),
    effects,
)
boss_games = st.builds(
    lambda game, effects, boss: game | {"effects": effects, "boss": boss},
    games,
    st.lists(st.tuples(_clock_effects, st.just("1..20") | ranges), min_size=1, max_size=2),
    st.sampled_from([3, 5, 7, 9, 11, 13, 23, 25]),
)
"""Their effects mostly bear on when the boss comes."""


def card_of(effect, at):
    """The kind and the name of the card that it is written on."""
    shared = {"hero": "Scout", "mission": "Descent", "boss": "Warden", "room": "Room 0"}
    kind = {"reward": "treasure", "trap": "encounter"}.get(effect.holder, effect.holder)
    return kind, (shared | {"trait": "damp"}).get(kind, f"t{at}" if kind == "track" else f"C{at}")


def rounds_matter(game):
    in_rounds = (*IN_ROUNDS, "once per game, after a hero takes damage")
    return any(it.text.startswith(in_rounds) for it, _ in game["effects"])


def pack_text(game, health=10):
    """With `drawn`, the question is whether "Errand" can be finished."""
    cards, size = defaultdict(lambda: defaultdict(list)), game["size"]

    def give(kind, name, **fields):
        card = cards[kind, name]
        for field, value in fields.items():
            card[field.replace("_", " ")] += [] if value is None else [str(value)]

    def numbers(exits):
        return ", ".join(f"{it:+}" for it in exits)

    def monster(kind, name, **fields):
        give(kind, name, health=1, attack=1, **fields)

    give("trait", "damp")
    give("trait", "dry")
    give("track", "doom", limit=2, escalation="lose the game")
    give("entrance", "Stairs", exits=numbers(game["entrance"]))
    for name in ("Scout", "Tinker")[: size.heroes]:
        give("hero", name, attack=5, health=health)
    rolls = game["boss"] % 2 or any("boss" in it.text for it, _ in game["effects"])
    monster("boss", "Warden", appears=f"{'d2' if rolls else 1} + darkness + turn > {game['boss']}")
    give("mission", "Descent", boss='"Warden"', start_darkness=game["start"], fleeing="no")
    give("mission", "Descent", last_turn=size.last_turn, going_back=size.going_back)
    give("mission", "Descent", starting_gap=1, stalemate_rounds=2)
    give("quest", "Errand", darkness=game["drawn"] or "20..20", find=game["find"], reward="none")
    give("quest", "Errand", within=game["within"])
    for at, (trait, ways, shift, one_way) in enumerate(game["tiles"][: size.tiles]):
        way = "yes" if one_way else None
        give("room", f"Room {at}", traits=trait, exits=numbers(ways), shift=shift, one_way=way)
    for kind, name, fields in game.get("props", ()):
        give(kind, name, **fields)
    for at, (effect, drawn) in enumerate(game["effects"]):
        kind, name = card_of(effect, at)
        give(kind, name, **{effect.field: effect.text})
        match effect.holder:
            case "treasure" | "gadget" | "potion" | "bomb":
                give(kind, name, darkness=drawn)
            case "weapon" | "armour":
                give(kind, name, attack=5 if kind == "weapon" else None)
                give("hero", "Scout", starts_with=f'"{name}"')
            case "status":
                give("hero", "Scout", has=f'"{name}"')
            case "encounter":
                monster(kind, name, darkness=drawn)
            case "trap":
                give(kind, name, darkness=drawn, trap="yes", attack=1)
            case "creature":
                monster(kind, name)
                give("room", "Room 1", hazard=f'summon "{name}"')
            case "quest":
                within = 1 if effect.field == "failure" else None
                give(kind, name, darkness=drawn, find="room is dry", reward="none", within=within)
            case "reward":
                give("quest", f"Q{at}", darkness=drawn, find="turn >= 1", reward=f'"{name}"')
            case "track":
                give(kind, name, limit=2)
                give("rule", f"R{at}", effect=f"after a turn ends: raise {name} by 1")
        is_of_fights = effect.text.startswith((*AROUND_FIGHTS, *IN_ROUNDS))
        if is_of_fights and ("encounter", "Rat") not in cards:
            monster("encounter", "Rat", darkness=drawn)
    return "".join(_block(kind, name, fields) for (kind, name), fields in cards.items())


def _block(kind, name, fields):
    is_a_word = kind in ("trait", "track", "tag", "counter")
    lines = [f"{kind} {name} {{" if is_a_word else f'{kind} "{name}" {{']
    for field, values in fields.items():
        if field == "effect" and len(values) > 1:
            lines += ["effect:", *(f"- {it}" for it in values)]
        elif values:
            lines.append(f"{field}: " + ("; " if field == "hazard" else ", ").join(values))
    return "\n  ".join(lines) + "\n}\n"
