"""Tiny packs with up to three effects, held to exhaustive play.

For a long run: python -m tests.routes.packs_with_effects PACKS [SEED]
"""

import sys
from collections import Counter
from math import inf

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from lu_lang.api.routes import quest_odds, reach_odds
from lu_lang.questions.routes import condition_of
from tests.helpers import compiled
from tests.routes.exhaustive import EveryGame, TooManyGames

STEPS = [
    "raise darkness by {n}",
    "lower darkness by {n}",
    "set darkness to {n}",
    "raise darkness by d2",
    "raise turn by 1",
    "raise the boss roll by {n}",
    "lower the boss roll by {n}",
    "reroll the boss roll",
    "raise doom by 1",
    "set rule last turn to 2",
    "discard 1 from the room deck",
    'complete "Errand"',
    "lose the game",
]
ONLY_ONCE = [
    "lower turn by 1",
    "reorder the top 2 of the room deck",
    "set rule last turn to 4",
    "draw 1 from the treasure deck",
]
TRIGGERS = [
    "after the party enters a new room",
    "after the party enters a room",
    "before the party enters a room",
    "after a turn ends",
    "after a turn ends, if turn divides by 2",
    "after the party enters a new room, if room is damp",
    "after the party enters a room, if darkness > 4",
    "after a fight ends",
    "after the game starts",
    "after a quest is completed",
]
STANDING = [
    "raise the boss roll by {n}",
    "lower the boss roll by {n}",
    "widen treasure ranges by 1",
]
HOLDERS = ["rule", "hero", "treasure", "treasure", "gadget", "room", "mission", "quest"]
FINDS = [
    "darkness >= {n}",
    "darkness = {n}",
    "room is damp and darkness >= {n}",
    "room is damp and darkness <= {n}",
    "room is dry and turn >= 3",
    "darkness >= {n} and turn <= 2",
]


def _some(texts, most=3):
    return st.builds(lambda text, n: text.format(n=n), st.sampled_from(texts), st.integers(1, most))


step, any_step = _some(STEPS), _some(STEPS + ONLY_ONCE)
trigger = st.sampled_from(TRIGGERS)
lines = st.one_of(
    st.builds("effect: {}: {}".format, trigger, step),
    st.builds("effect: once per game, {}: {}".format, trigger, any_step),
    st.builds("effect: once per game, between rooms: {}".format, any_step),
    st.builds("effect: {}".format, _some(STANDING)),
)
effects = st.one_of(
    st.tuples(st.sampled_from(HOLDERS), lines),
    st.tuples(st.just("room"), st.builds("hazard: {}".format, any_step)),
    st.tuples(
        st.just("quest"), st.builds("effect: before a quest is completed: {}".format, any_step)
    ),
    st.tuples(
        st.sampled_from(["boss", "encounter"]),
        st.builds("effect: after self appears: {}".format, step),
    ),
)
exits = st.lists(st.integers(-2, 3), min_size=1, max_size=2, unique=True)
tiles = st.tuples(
    st.sampled_from(["damp", "dry"]), exits, st.sampled_from([0, 0, -1, 2]), st.booleans()
)
ranges = st.builds(lambda low, more: f"{low}..{low + more}", st.integers(1, 5), st.integers(0, 5))
games = st.fixed_dictionaries(
    {
        "entrance": exits,
        "tiles": st.lists(tiles, min_size=2, max_size=3),
        "effects": st.lists(st.tuples(effects, ranges), min_size=1, max_size=3),
        "boss": st.integers(6, 14),
        "start": st.integers(1, 4),
        "find": _some(FINDS, 9),
        "drawn": st.one_of(st.none(), ranges),
        "within": st.sampled_from(["", "", "within: 1"]),
    }
)


def pack_text(game):
    """With `drawn`, the question is whether "Errand" can be finished."""

    def block(head, *fields):
        return "\n".join([head + " {", *filter(None, fields), "}"])

    def on(holder):
        found = [line for (it, line), _ in game["effects"] if it == holder]
        return list({line.split(":")[0]: line for line in found}.values())

    def numbers(exits):
        return "exits: " + ", ".join(f"{it:+}" for it in exits)

    cards = [
        "trait damp\ntrait dry",
        block("track doom", "limit: 2", "escalation: lose the game"),
        block('entrance "Stairs"', numbers(game["entrance"])),
        block('hero "Scout"', "attack: 5", *on("hero")),
        block(
            'boss "Warden"',
            f"appears: d2 + darkness + turn > {game['boss']}\nhealth: 1\nattack: 0",
            *on("boss"),
        ),
        block(
            'mission "Descent"',
            f'boss: "Warden"\nstart darkness: {game["start"]}\nlast turn: 3',
            *on("mission"),
        ),
        block(
            'quest "Errand"',
            f"darkness: {game['drawn'] or '20..20'}\nfind: {game['find']}\nreward: none",
            game["within"],
        ),
    ]
    for at, (trait, ways, shift, one_way) in enumerate(game["tiles"]):
        fields = [f"traits: {trait}", numbers(ways), f"shift: {shift}", "one way: yes" * one_way]
        cards.append(block(f'room "Room {at}"', *fields, *on("room") * (at == 0)))
    for at, ((holder, line), drawn) in enumerate(game["effects"]):
        head, darkness = f'{holder} "Card {at}"', f"darkness: {drawn}"
        if holder == "rule":
            cards.append(block(head, line))
        elif holder in ("treasure", "gadget"):
            cards.append(block(head, darkness, line))
        elif holder == "encounter":
            cards.append(block(head, darkness, "health: 1\nattack: 0", line))
        elif holder == "quest":
            cards.append(block(head, darkness, "find: room is dry\nreward: none", line))
    return "\n".join(cards) + "\n"


def verdict_held_to_every_game(game):
    """Gives the verdict and how close the chance is. Fails if anything is wrong."""
    text = pack_text(game)
    compilation = compiled(text)
    if compilation.diagnostics:
        return "refused", compilation.diagnostics[0].message
    pack = compilation.pack
    if game["drawn"]:
        errand = next(it for it in pack.quests if it.name == "Errand")
        truth = EveryGame(pack, quest=errand, boss_ends_all='complete "' not in text).worth()
        chance = truth.drawn and truth.met / truth.drawn
        found = quest_odds(pack, quest="Errand")[0].prospect
    else:
        truth = EveryGame(pack, condition_of(pack, game["find"])).worth()
        chance, found = truth.met, reach_odds(pack, game["find"])
    answer, odds = found.answer, found.chance
    about = f"{text}\n{game['find']}: {truth}, {answer.verdict} {answer.earliest_turn} {odds}"
    assert answer.verdict in ("unknown", "impossible" if truth.moves == inf else "possible"), about
    assert answer.earliest_turn in (None, truth.moves), about
    assert found.left_out or odds.low - 1e-9 <= chance <= odds.high + 1e-9, about
    assert answer.reason or answer.verdict == "possible", about
    return answer.verdict, "left out" if found.left_out else "exact" if odds.exact else "bracket"


def long_run(count, start):
    tally, seen = Counter(), set()

    @seed(start)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(games)
    def run(game):
        if (text := pack_text(game)) in seen:
            return
        seen.add(text)
        try:
            outcome = verdict_held_to_every_game(game)
        except TooManyGames:
            outcome = ("too large to play out",)
        except Exception as error:
            outcome = ("WRONG", type(error).__name__)
            print(f"WRONG {error!r:.80}\n{error if type(error) is AssertionError else text}\n")
        if outcome[0] == "unknown":
            print(f"UNKNOWN\n{text}")
        tally[outcome] += 1
        if len(seen) % 50 == 0:
            print("SO FAR", len(seen), dict(tally), flush=True)

    run()
    print("IN ALL", len(seen), dict(tally))


if __name__ == "__main__":
    long_run(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
