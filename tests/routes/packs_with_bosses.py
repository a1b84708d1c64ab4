"""When the boss of a tiny pack comes, held to exhaustive play.

For a long run: python -m tests.routes.packs_with_bosses PACKS [SEED]
"""

import sys
from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, seed, settings

from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.games import GENEROUS
from lu_lang.analysis.exploration.goals import EludingBoss, MeetingBoss
from lu_lang.analysis.exploration.searching.plain_proofs import is_plainly_impossible
from tests.helpers import compiled
from tests.routes.effect_packs import boss_games, pack_text, rounds_matter
from tests.routes.exhaustive import EveryGame, TooManyGames

_DEPTHS = (None, range(1, 5), range(5, 21))


class EveryArrival(EveryGame):
    """Notes the turn and the Darkness of each roll that the boss passes, and of each coming."""

    def __init__(self, pack, **options):
        super().__init__(pack, **options)
        self.comes, self.passes, self.ends_without = set(), set(), False

    def boss_rolled(self, boss, appears, why):
        spot = self._table.turn, self._table.darkness
        if not appears or self.boss_ends_all:
            (self.comes if appears else self.passes).add(spot)
        super().boss_rolled(boss, appears, why)

    def ended(self, result, reason):
        self.ends_without |= reason not in ("all heroes down", "fight too long")

    def meets(self, goal):
        if isinstance(goal, MeetingBoss):
            return any(turn < goal.before and at in goal.darkness for turn, at in self.comes)
        if goal.darkness:
            return any(turn >= goal.turn and at in goal.darkness for turn, at in self.passes)
        return self.ends_without or any(turn > goal.turn for turn, _ in self.comes | self.passes)


def held_to_every_arrival(game):
    """Counts how each claim was settled. Fails if one is wrong, and raises `TooManyGames`."""
    text, tally = pack_text(game, health=99), Counter()
    if "instead of self appears" in text:
        return tally
    pack = compiled(text).pack
    plays = EveryArrival(pack, plays_rounds=rounds_matter(game))
    names = [hero.name for hero in pack.heroes]
    for party in {tuple(names), *zip(names)}:
        plays.worth(party)
    explorer, mission = Explorer(pack, shortest=False, effort=2_000), pack.mission()
    for turn in range(1, mission.last_turn + 2):
        for depths in _DEPTHS:
            for goal in (MeetingBoss(turn, depths or range(1, 21)), EludingBoss(turn, depths)):
                verdict = explorer.answer(mission, goal).verdict
                right = "possible" if plays.meets(goal) else "impossible"
                assert verdict in (right, "unknown"), f"{text}{goal}: {verdict}"
                small = explorer.games(mission).small_pack(goal, GENEROUS)
                tally["by bounds" if is_plainly_impossible(small, goal) else verdict] += 1
    return tally


def long_run(packs, first_seed):
    tally = Counter()

    @seed(first_seed)
    @settings(
        max_examples=packs,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(boss_games)
    def run(game):
        try:
            with suppress(TooManyGames):
                tally.update(held_to_every_arrival(game) + Counter(packs=1))
        except AssertionError as error:
            tally["WRONG"] += 1
            print(f"WRONG {error}\n", flush=True)

    run()
    print(dict(tally))


if __name__ == "__main__":
    long_run(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
