"""Which parts fit together, against trying every way to use each mount."""

from collections import Counter
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from lu_lang.rules.builds import can_serve_as, fits
from tests.helpers import pack_of

SLOTS = ["hilt", "point", "shaft"]


def layouts(weapon):
    """For each choice of sockets, what each mount serves as once unmet `with`s are struck out."""
    for choice in product(*(mount.sockets for mount in weapon.slots)):
        serving = [socket.slot for socket in choice]
        for _ in choice:
            for at, socket in enumerate(choice):
                if socket.beside and socket.beside not in serving[:at] + serving[at + 1 :]:
                    serving[at] = None
        yield serving


@pytest.mark.parametrize("seed", range(40))
def test_matching_agrees_with_trying_every_layout(seed):
    chance = Random(seed)

    def socket():
        return chance.choice(SLOTS) + f" with {chance.choice(SLOTS)}" * (chance.random() < 0.5)

    mounts = [" or ".join(socket() for _ in range(chance.randint(1, 3))) for _ in range(4)]
    text = "".join(f"slot {it}\n" for it in SLOTS) + f'weapon "W" {{ slots: {", ".join(mounts)} }}'
    [weapon] = pack_of(text).weapons
    ways = list(layouts(weapon))
    for size in range(1, 5):
        for build in combinations_with_replacement(SLOTS, size):
            assert fits(weapon, build) == any(Counter(build) <= Counter(way) for way in ways)
    for at, slot in product(range(4), SLOTS):
        assert can_serve_as(weapon, at, slot) == any(way[at] == slot for way in ways)
