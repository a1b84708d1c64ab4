"""Tiny packs with up to three effects, held to exhaustive play.

For a long run: python -m tests.routes.packs_with_effects PACKS [SEED]

It goes on until so many packs have had an effect that bears on their question: one that the
question hangs on by the footprints, and that acted in some game of the exhaustive play. Every other
batch is of `linked_packs`.
"""

import gc
import sys
from collections import Counter
from itertools import count, permutations
from math import inf
from time import process_time
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.api.routes import quest_odds, reach_odds
from lu_lang.model.aspects import DARKNESS, TURN, Aspect, Thing
from lu_lang.model.footprints import When
from lu_lang.model.items import Quest
from lu_lang.questions.routes import condition_of
from lu_lang.rules.bearing import bearing_on
from lu_lang.rules.in_play import cards_in_play
from tests.helpers import compiled
from tests.routes.effect_packs import card_of, games, pack_text, rounds_matter
from tests.routes.exhaustive import EveryGame, TooManyGames
from tests.routes.linked_packs import linked_games

_SLOW_SECONDS = 4


_ASKS_ABOUT_HEALTH = ("a hero falls", "health of heroes", "fallen heroes")


class Outcome(NamedTuple):
    verdict: str
    chance: str


def held_to_every_game(game):
    """None if no effect bears. Fails if anything is wrong, and raises `TooManyGames`."""
    text = pack_text(game)
    pack = _pack(text)
    plays = _every_game(game, pack, text)
    names = [hero.name for hero in pack.heroes]
    sizes = range(len(names), pack.mission().party_size.low - 1, -1)
    parties = [it for size in sizes for it in permutations(names, size)]
    worths = [plays.worth(party) for party in parties]
    if not _bears(game, pack, plays.acted):
        return None
    moves, truth = min(it.moves for it in worths), worths[0]
    if "damage to" in text and not any(it in text for it in _ASKS_ABOUT_HEALTH) and moves != inf:
        # A chance ignores health, unless a card asks about it.
        truth = _every_game(game, _pack(pack_text(game, health=999)), text).worth(names)
    if game["drawn"]:
        chance = truth.drawn and truth.met / truth.drawn
        found = quest_odds(pack, quest="Errand")[0].prospect
        quick = Explorer(pack, shortest=False).quest(pack.mission(), pack.named(Quest)["Errand"])
    else:
        chance, found = truth.met, reach_odds(pack, game["find"])
        quick = found.answer
    answer, odds = found.answer, found.chance
    about = f"{text}{game['drawn']} {game['find']}: {moves} moves and {chance}, but "
    about += f"{answer.verdict} ({quick.verdict} in a check) {answer.earliest_turn} {odds}"
    right = ("unknown", "impossible" if moves == inf else "possible")
    assert answer.verdict in right and quick.verdict in right, about
    assert answer.earliest_turn in (None, moves), about
    # No amount of health makes a game in which `defeat` is ignored.
    assert odds.low - 1e-9 <= chance <= odds.high + 1e-9 or 'defeat "' in text, about
    # Finding a reason takes longer than all the rest, so only some packs have it done.
    if answer.verdict != "possible" and len(text) % 4 == 0:
        assert answer.reason and " ." not in answer.reason, about
    closeness = "exact" if odds.exact else "bracket"
    verdict = "unknown" if quick.verdict == "unknown" else answer.verdict
    return Outcome(verdict, closeness)


def _pack(text):
    compilation = compiled(text)
    assert not compilation.diagnostics, f"{text}{compilation.diagnostics[0].message}"
    return compilation.pack


def _every_game(game, pack, text):
    plays = EveryGame(
        pack,
        condition=None if game["drawn"] else condition_of(pack, game["find"]),
        quest=pack.named(Quest)["Errand"] if game["drawn"] else None,
        boss_ends_all='complete "' not in text and "instead of" not in text,
        plays_rounds=rounds_matter(game),
    )
    plays.moves_gear |= any(it in text for it in ('" has ', "held by", "banish", "defeat"))
    # Effects go off by seat, so an item's may come before or after a hero's own.
    plays.moves_gear |= "1 luck\n  effect:" in text and '"Charm", "C' in text
    if plays.boss_ends_all and not any(it in text for it in ("lower turn", "last turn to")):
        plays.last_chance = game["size"].last_turn
    return plays


def _bears(game, pack, acted):
    asked = [DARKNESS, TURN, *[Thing(Aspect.QUEST_END, "Errand")] * bool(game["drawn"])]
    bearing = bearing_on(asked, cards_in_play(pack, pack.mission())).effects
    own = {(card_of(it, at)[1], it.field) for at, (it, _) in enumerate(game["effects"])}
    return any(
        (it.card.name, it.attribute) in own and (it.when is When.STANDING or it.card.name in acted)
        for it in bearing
    )


def long_run(packs, first_seed):
    tally, seen = Counter(), set()

    def run(game):
        # Hypothesis likes to vary one game a little, which would show little that is new.
        if (effects := tuple(game["effects"])) in seen or tally["bearing"] >= packs:
            return
        seen.add(effects)
        text, start = pack_text(game), process_time()
        try:
            outcome = held_to_every_game(game)
        except TooManyGames:
            tally["too large to play out"] += 1
            return
        except Exception as error:
            tally["WRONG"] += 1
            print(f"WRONG {error if type(error) is AssertionError else text + repr(error)}\n")
            return
        is_slow = process_time() - start > _SLOW_SECONDS
        if is_slow or (outcome and outcome.verdict == "unknown"):
            print(f"{'SLOW' if is_slow else 'UNKNOWN'}\n{text}{game['drawn']} {game['find']}\n")
        tally.update(("bearing", *outcome) if outcome else ["no effect bears"])

    for batch in count():
        quick = settings(
            max_examples=250,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        seed(first_seed * 1000 + batch)(quick(given(linked_games if batch % 2 else games)(run)))()
        print("SO FAR", dict(sorted(tally.items())), flush=True)
        if tally["bearing"] >= packs:
            return


if __name__ == "__main__":
    gc.set_threshold(100_000)
    long_run(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
