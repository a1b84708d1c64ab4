"""One way to play a pack, and playing some of its games."""

import gc
import pickle
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import comb
from random import Random

from lu_lang import limits, progress
from lu_lang.bots.bot import Bot
from lu_lang.bots.policies import BEST, Policy
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import Setup, prepare
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY, Watcher
from lu_lang.english import counted
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.playtests import BotName
from lu_lang.playtest.observer import Notetaker, Observer
from lu_lang.playtest.tally import LETTERS, Tally
from lu_lang.playtest.variants import AS_WRITTEN, Variant, with_shelves

_OBJECTS_OF_A_GAME = 20_000
"""More than a game leaves behind, unless its bot looks ahead."""


@dataclass(frozen=True)
class Trial:
    mission: str
    party: tuple[str, ...]
    policy: Policy = BEST
    variant: Variant = AS_WRITTEN
    bot: BotName = "sensible"

    def setup(self, book: Rulebook) -> Setup:
        """Raises for anything that can't be played."""
        if self.variant != AS_WRITTEN:
            book = Rulebook(self.variant.of(book.pack))
        return prepare(book, self.mission, self.party)

    def observer(self, setup: Setup, tally: Tally) -> Notetaker:
        return Observer(setup, tally)


def parcel_of(pack: Pack) -> bytes:
    """What a worker needs to play the pack."""
    return pickle.dumps(with_shelves(pack, scenarios=(), claims=()))


def suggested_party(pack: Pack, mission: Mission, size: int | None = None) -> tuple[str, ...]:
    """The suggested party, cut short or filled up with the other heroes in order of name."""
    if size is None:
        return tuple(hero.name for hero in prepare(Rulebook(pack), mission.name).party)
    names = tuple(dict.fromkeys([*mission.party, *(hero.name for hero in pack.heroes)]))
    if not 1 <= size <= len(names):
        raise UsageError(
            f"This pack has {counted(len(names), 'hero')}, so a party can't have {size}."
        )
    return names[:size]


def sampled_parties(
    pack: Pack, count: int, size: int, needed: str | None = None
) -> list[tuple[str, ...]]:
    """Different parties, the same every time. Each has a hero with the `needed` trait or tag."""
    names = [hero.name for hero in pack.heroes]
    able = {it.name for it in pack.heroes if not needed or needed in (*it.traits, *it.tags)}
    possible = comb(len(names), size) - comb(len(names) - len(able), size)
    if possible < count:
        raise UsageError(
            f"This pack's heroes make only {counted(possible, 'such party')}, and not {count}."
        )
    # Only `random()` is promised to be the same in every version of Python.
    chance = Random(0).random
    parties: dict[frozenset[str], tuple[str, ...]] = {}
    while len(parties) < count:
        party = tuple(sorted(names, key=lambda _: chance())[:size])
        if not able.isdisjoint(party):
            parties.setdefault(frozenset(party), party)
    return list(parties.values())


def seeds_of(seed: int, games: int) -> range:
    """Batches with different seeds share no game, and a longer batch begins as a shorter one."""
    if not 1 <= games <= limits.BATCH_GAMES:
        raise UsageError(f"A batch has 1 to {limits.BATCH_GAMES:,} games, not {games:,}.")
    return range(seed * limits.BATCH_GAMES, seed * limits.BATCH_GAMES + games)


def play_game(bot: Bot, seed: int, watcher: Watcher) -> Table:
    try:
        return bot.play(seed, watcher)
    except ContentError as error:
        where = f"It happened in the game with seed {seed}."
        raise ContentError(error.message, *error.hints, where) from None


@contextmanager
def _collecting_between_games() -> Iterator[None]:
    """What outlives a collection in the midst of a game waits for one that walks the whole pack."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_OF_A_GAME)
    try:
        yield
    finally:
        if usual[0] != _OBJECTS_OF_A_GAME:  # Or else another thread has the usual one.
            gc.set_threshold(*usual)


@_collecting_between_games()
def play_games(
    bot: Bot, seeds: Sequence[int], tally: Tally, observer: Notetaker | None, outcomes: bool
) -> Tally:
    for seed in seeds:
        table = play_game(bot, seed, observer or NOBODY)
        assert table.outcome
        result, reason = table.outcome
        tally.counts["result"][result] += 1
        tally.counts["ending"][reason] += 1
        tally.counts["turns"][table.clock["turn"]] += 1
        if outcomes:
            tally.outcomes += LETTERS[result]
        if observer:
            observer.finish(table, seed)
        # A game is full of cycles. Freed at once, its memory is still in the processor's cache.
        del table
        gc.collect(0)
        progress.pulse()
    if observer:
        observer.close()
    return tally
