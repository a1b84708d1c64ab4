"""More maps than CI has time for: `python -m tests.maps.long_run small|large FIRST LAST`.

Small ones are held to brute force. Large ones must leave nothing unknown.
"""

import sys
import time
from collections import Counter

from tests.helpers import findings
from tests.maps.made_maps import SHAPES, text_of
from tests.maps.test_against_brute_force import assert_dead_ends_agree


def small(seed):
    return assert_dead_ends_agree(SHAPES[min(seed % 5, 3)](seed, 6 + seed % 4))


def large(seed):
    started = time.process_time()
    codes = {it.code for it in findings(text_of(SHAPES[seed % 3](seed // 3, 66)))}
    if (taken := time.process_time() - started) > 2 or "undecided" in codes:
        print(f"seed {seed}: {taken:.1f} s, {sorted(codes)}", flush=True)
    return " ".join(sorted(codes & {"undecided", "soft-lock", "unwinnable-mission"})) or "fair"


if __name__ == "__main__":
    attempt = {"small": small, "large": large}[sys.argv[1]]
    print(Counter(map(attempt, range(*map(int, sys.argv[2:])))))
