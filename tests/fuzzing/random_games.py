"""Games on random effects and maps, with the invariants on.

python -m tests.fuzzing.random_games [GAMES] [FIRST_PACK]
"""

import re
import sys
import traceback
from collections import Counter
from random import Random

from lu_lang.api.games import RandomBot, SensibleBot, prepare
from lu_lang.diagnostics import ContentError
from tests.engine.invariants import check_cards_conserved, check_invariants, checked
from tests.engine.random_effects import random_pack
from tests.helpers import compiled

GAMES_OF_A_PACK = 25
PLACES = ["", "", ' to "Door"', ' to "Crypt"', ' to "Vault"']
LOCKS = ["", "", "", ' spending "Lamp"', ' if the party has "Club"', " if fear < 2", " closed"]


def pack_with_random_map(seed):
    """Every tile's exits are drawn again, until they suit the effects that name them."""
    random, (pack, text) = Random(seed), random_pack(seed)

    def exits(_):
        places = [to for to in PLACES if random.random() < 0.5]
        ways = [f"{random.randint(-2, 3):+}{to}{random.choice(LOCKS)}" for to in places]
        return "{ exits: " + (", ".join(ways) or "none")

    for _ in range(10):
        found = compiled(re.sub(r"\{ exits: .*", exits, text))
        if not found.diagnostics:
            return found.pack
    return pack


def ending(setup, bot, seed):
    try:
        table = setup.play(checked(bot), seed)
    except ContentError as refusal:
        return type(refusal).__name__
    if table.outcome.reason != "card":
        check_invariants(table)
        check_cards_conserved(table)
    return table.outcome.result


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    first, endings = int(sys.argv[2]) if sys.argv[2:] else 0, Counter()
    for number in range(first, first + count // GAMES_OF_A_PACK):
        setup = prepare(pack_with_random_map(number))
        sensible = SensibleBot(setup)
        for seed in range(GAMES_OF_A_PACK):
            try:
                endings[ending(setup, RandomBot(seed) if seed % 5 else sensible, seed)] += 1
            except Exception:
                endings["fault"] += 1
                print(f"Pack {number}, seed {seed}:", traceback.format_exc(-4), flush=True)
    print(dict(endings))
    sys.exit("fault" in endings)
