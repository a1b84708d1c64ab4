"""Every game goes the same way with the caches off.

`python -m tests.engine.test_caches [PACKS]` plays the long run, on 300 random packs by default.
"""

import sys
from contextlib import suppress
from operator import ne

import pytest

from lu_lang.api.games import RandomBot, Setup, prepare
from lu_lang.diagnostics import ContentError
from lu_lang.engine.log import Recorder
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.flow import play_on
from lu_lang.engine.rules.gear import places_for
from lu_lang.engine.rules.movement import speed_of
from lu_lang.engine.rules.standing import range_of, rules
from lu_lang.engine.state.caches import Caches
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.profiles import Kit, Profile, WideHooks
from lu_lang.engine.state.table import Table
from tests.engine.random_effects import random_pack
from tests.helpers import pack_of

# Each card that can come or go has an effect on its own figure, on others, or on the table.
FICKLE = """
die bone { faces: skull, blank }
tag rusty
slot Edge
entrance "Door" { exits: +1, +2 }
room "Forge" { exits: +1, +2
  copies: 3
  effect:
    - heroes resist 1
    - after a round starts: heal heroes by 1
}
room "Mire" { exits: +1
  copies: 3
  effect: set rule usual move to 2
}
room "Stairs" { exits: +1
  copies: 4
}
hero "Ann" { attack: d4
  starts with: "Club", "Mail", "Spike", "Doll"
  effect:
    - raise move of allies by 1
    - after a round ends: heal allies by 1
    - once per fight, as a free action: gain "Charm"
    - after self moves: raise move of self by 1; raise range of self by 2
    - after self takes damage, if d4 = 1: defeat self
}
hero "Bob" { attack: d4
  has: "Watchful"
  starts with: "Bow", "Plate", "Hook", "Horn"
  effect:
    - between rooms: give "Oiled" to items held by self
    - as a free action: set rule usual move to d4
    - once per fight, after self activates: gain "Errand"
    - after a turn ends, if turn > 5: banish self
}
weapon "Club" { darkness: 1..20
  attack: d6
  slots: Edge
  effect: as an action: summon "Dog" with this
}
weapon "Bow" { darkness: 1..20
  attack: d4
  range: 4
  slots: Edge
}
attachment "Spike" { darkness: 1..20
  slot: Edge
  tags: rusty
  effect: add 2
}
attachment "Hook" { darkness: 1..20
  slot: Edge
  effect: after self hits: give "Dazed" to the target for 1 round
}
armour "Mail" { darkness: 1..20
  tags: rusty
  effect: resist 1
}
armour "Plate" { darkness: 1..20
  effect: allies resist 1
}
gadget "Doll" { darkness: 1..20
  uses: 1
  effect:
    - as a free action: give "Wolf" to self for 2 rounds
    - raise range of allies by 1
}
gadget "Horn" { darkness: 1..20
  effect: after a turn ends: heal heroes by 2
}
gadget "Charm" { darkness: 1..20
  effect: add 1
}
quest "Errand" { darkness: 1..20
  copies: 3
  find: turn > 1
  reward: "Horn"
  effect:
    - heroes resist 1
    - after a fight starts: deal 1 damage to monsters
    - after a round ends, if round > 1: discard this
}
encounter "Rat" { darkness: 1..20
  copies: 4
  health: 6
  attack: d6 + 4
  effect:
    - rusty heroes cannot move
    - after a round starts: deal 1 damage to the nearest enemy
    - after self hits: give "Dazed" to the target for 1 round
}
creature "Dog" { health: 4
  attack: 1
}
status "Dazed" { effect: lower move of self by 2; add 1 }
status "Oiled" { effect: add 1 }
status "Watchful" { effect: after a fight starts: heal self by 1 }
status "Wolf" { attack: d8
  effect: resist 2
}
boss "King" { health: 20
  attack: d6
  appears: turn > 7
}
mission "Go" { boss: "King" }
"""


def see_nothing_stale(table):
    """A stale cache is often emptied by chance before it changes a game."""
    twin = table.copy()
    assert table.caches.rules is None or table.caches.rules is rules(twin)
    if table.caches.table_hooks:
        assert by_id(table.caches.table_hooks) == by_id(twin.caches.index_table_hooks())
    for item, prompt in table.caches.placings.items():
        assert prompt.options == places_for(table, item)
    for figure, fresh in zip(table.figures, twin.figures, strict=True):
        if figure.profile is not figure.pending:
            assert by_id(figure.profile.hooks) == by_id(fresh.profile.hooks)
            if figure.profile.speed:
                assert figure.profile.speed == speed_of(twin, fresh)
            for arm, same in zip(figure.profile.arms, fresh.profile.arms, strict=True):
                assert not arm.reach or arm.reach == range_of(twin, fresh, same.source)


def by_id(index):
    return {key: [(piece.id, hook) for piece, hook in hooks] for key, hooks in index.items()}


class NoCaches(Caches):
    """Keeps nothing. It is slow, and every game must go the same way with it."""

    __slots__ = ()

    def keep_rules(self, settings):
        pass

    def keep_placing(self, item, prompt):
        pass

    def kit_of(self, figure):
        return Kit(figure)

    def profile_of(self, figure):
        return Profile(self, figure)

    def wide_hooks(self):
        return WideHooks(self._shared_cards())

    def index_table_hooks(self):
        index = super().index_table_hooks()
        self.table_hooks = None
        return index


def story(setup, seed, caches):
    """The events, and the options at each decision."""
    recorder, bot = Recorder(), RandomBot(seed)

    def player(table, decision):
        recorder.entries.append([*map(str, decision.options)])
        if caches is Caches and decision.kind in ("act", "explore"):
            see_nothing_stale(table)
        return bot(table, decision)

    table = Table(setup, player, Chance(seed), recorder, caches)
    table.then(setup.begin)
    with suppress(ContentError):
        play_on(table)
    return recorder.entries


class Unshared(dict):
    def setdefault(self, key, value):
        return value


def sharing_no_pools(setup):
    book = Rulebook(setup.book.pack)
    book.formulas._settlements = Unshared()
    return Setup(book, setup.mission, setup.party, setup.entrance, setup.decks)


def both_stories(setup, seed):
    return story(setup, seed, Caches), story(sharing_no_pools(setup), seed, NoCaches)


def see_no_difference(setup, seed):
    kept, afresh = both_stories(setup, seed)
    assert kept == afresh


@pytest.mark.parametrize("seed", range(6))
def test_cards_that_come_and_go(seed):
    see_no_difference(prepare(pack_of(FICKLE)), seed)


@pytest.mark.parametrize("seed", range(2, 6))
def test_random_effects(seed):
    see_no_difference(prepare(random_pack(seed)[0]), seed)


def test_a_shipped_mission(london):
    see_no_difference(prepare(london, "Defeat the Gnome Lord"), 0)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 300):
        setup = prepare(random_pack(seed)[0])
        for game in range(3):
            if ne(*both_stories(setup, game)):
                print(f"Pack {seed}, seed {game}: the games differ.")
