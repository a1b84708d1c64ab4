"""Watches games, and counts what a designer will want to know."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Sequence

from lu_lang.engine.setup import Setup
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.hooks import Script
from lu_lang.engine.state.pieces import PARTY, Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.base import Declared
from lu_lang.model.figures import Encounter
from lu_lang.playtest.growth import count_fight
from lu_lang.playtest.tally import Tally
from lu_lang.rules.attack import Face
from lu_lang.rules.exploration import actual_traits

PLAIN = "plain"
"""Stands for the trait of a room that has none."""


class Notetaker(Watcher, ABC):
    """Adds the details of some games to a tally."""

    @abstractmethod
    def finish(self, table: Table, seed: int) -> None:
        """After each game."""

    def close(self) -> None:
        """After the last."""


class Observer(Notetaker):
    """Give it each game of one setup, and then the table that the game left."""

    def __init__(self, setup: Setup, tally: Tally) -> None:
        self._setup, self._tally, self._counts = setup, tally, tally.counts
        self._uses: dict[Script, int] = defaultdict(int)
        self._games_with: Counter[Script] = Counter()
        self._wins_with: Counter[Script] = Counter()
        self._room: PlacedRoom | None = None
        self._begin_game()

    def finish(self, table: Table, seed: int) -> None:
        assert table.outcome
        result, reason = table.outcome
        counts, settings = self._counts, self._setup.mission
        self._leave_room()
        seconds = table.clock["turn"] * settings.seconds_per_turn
        seconds += self._activations * settings.seconds_per_activation
        counts["minutes"][(seconds + 30) // 60] += 1
        counts["quests finished"][self._quests_finished] += 1
        counts["deepest"][self._deepest] += 1
        self._games_with.update(self._seen)
        if self._boss_turn is not None:
            counts["boss turn"][self._boss_turn, result] += 1
        nominate = self._tally.nominate
        nominate("longest game", -seconds, seed)
        if result == "won":
            self._wins_with.update(self._seen)
            health = sum(hero.health for hero in table.heroes)
            nominate("easiest win", -health, seed)
            nominate("narrowest win", health, seed)
        elif result == "lost":
            counts["killers"][self._killer if reason == "all heroes down" else reason] += 1
            nominate("quickest loss", seconds, seed)
            if table.boss:
                nominate("narrowest loss", table.boss.health, seed)
        else:
            nominate("stalemate", 0, seed)
        self._begin_game()

    def close(self) -> None:
        """Call after the last game. Until then cards are counted by script, which is quicker."""
        topics = {"games": self._games_with, "wins": self._wins_with, "uses": self._uses}
        for topic, counts in topics.items():
            for script, count in counts.items():
                self._counts[f"card {topic}"][script.card.keyword, script.card.name] += count

    def _begin_game(self) -> None:
        self._seen: set[Script] = set()
        self._activations = self._quests_finished = 0
        self._boss_turn: int | None = None
        self._turn = 0
        self._deepest = self._setup.mission.start_darkness
        self._has_attacked = False
        self._killer = ""
        self._begin_room()

    def _begin_room(self) -> None:
        self._rounds = self._monsters = self._monster_health = self._fled = 0
        self._attacks, self._scores, self._taken = [0, 0], [0, 0], [0, 0]
        self._attacking: list[int] = []
        """The sides whose attacks are still to be rolled. One can set off another first."""

    def _leave_room(self) -> None:
        room, self._room = self._room, None
        if room and self._boss_turn is None:
            for trait in room.labels or (PLAIN,):
                self._counts["room harm"][trait, self._taken[PARTY]] += 1
        if room:
            self._deepest = max(self._deepest, room.darkness)  # An effect may have darkened it.
        if attacks := self._attacks[PARTY]:
            if not self._has_attacked:
                count_fight(self._counts["first fight"], attacks, self._scores[PARTY])
            if self._boss_turn is not None:
                count_fight(self._counts["boss fight"], attacks, self._scores[PARTY])
            self._has_attacked = True
        if room and (self._rounds or any(self._attacks)):
            where = "boss" if self._boss_turn is not None else "darkness"
            at, power = room.darkness if where == "darkness" else 0, self._counts[f"{where} power"]
            power[at, "fights"] += 1
            power[at, "fled"] += self._fled
            power[at, "hero harm squared"] += self._taken[PARTY] ** 2
            power[at, "rounds"] += self._rounds
            power[at, "monsters"] += self._monsters
            power[at, "monster health"] += self._monster_health
            for side, name in enumerate(("hero", "monster")):
                power[at, f"{name} attacks"] += self._attacks[side]
                power[at, f"{name} score"] += self._scores[side]
                power[at, f"{name} harm"] += self._taken[side]
        self._begin_room()

    def entered(self, turn: int, room: PlacedRoom, darkness: int, way: str, number: int) -> None:
        self._leave_room()
        self._turn += 1
        self._counts["darkness"][self._turn, darkness] += 1
        self._room, self._deepest = room, max(self._deepest, darkness)
        self._seen.add(room.script)

    def drew(self, deck: str, card: Declared | None, passed_over: int) -> None:
        if isinstance(card, Encounter) and (room := self._room):
            traits = actual_traits(card.traits, self._setup.boss_traits, room.labels)
            draws = self._counts["encounters"]
            draws["all"] += 1
            draws["matching"] += not traits.isdisjoint(room.labels)
            draws["widened"] += not (card.darkness and card.darkness.holds(room.darkness))

    def boss_rolled(self, boss: Declared, appears: bool, why: str) -> None:
        if appears and self._boss_turn is None:
            if why in ("no tiles", "no way on"):
                # The boss comes to a room that has had its own fight.
                room = self._room
                self._leave_room()
                self._room, self._turn = room, self._turn + (why == "no tiles")
            self._boss_turn = self._turn
            self._counts["boss why"][why] += 1
            if self._room:
                self._counts["boss darkness"][self._room.darkness] += 1

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        self._seen.add(quest.script)
        self._counts["quests"][quest.card.name, how] += 1
        self._quests_finished += how == "completed"

    def appeared(self, figure: Figure, health: int) -> None:
        self._seen.add(figure.script)
        if figure.side != PARTY and not figure.script.is_trap:
            self._monsters += 1
            self._monster_health += health

    def round_started(self, number: int) -> None:
        self._rounds += 1

    def activated(self, figure: Figure) -> None:
        self._activations += 1

    def attacked(self, attacker: Figure, source: Piece, target: Figure) -> None:
        self._attacking.append(attacker.side)
        uses = self._uses
        uses[source.script] += 1
        for part in source.parts:
            uses[part.script] += 1

    def scored(self, score: int, faces: Sequence[Face], per: Sequence[tuple[str, int]]) -> None:
        side = self._attacking.pop()
        self._attacks[side] += 1
        self._scores[side] += score

    def damaged(
        self,
        target: Figure,
        amount: int,
        resisted: int,
        damage_type: str | None,
        source: Piece,
        health: int,
    ) -> None:
        if target.is_hero or target.side != PARTY:
            self._taken[target.side] += amount

    def fell(self, figure: Figure, source: Piece) -> None:
        if figure.is_hero:
            behind = source.holder
            is_foe = behind is not None and source.script.kind != "status"
            self._killer = (behind if behind and is_foe else source).card.name

    def discarded(self, card: Piece, holder: Piece | None) -> None:
        if holder is None and isinstance(card, Figure) and card.is_hero and not card.down:
            self._killer = "banishment"

    def fight_ended(self, result: str) -> None:
        self._fled += result == "fled"

    def used(self, figure: Figure | None, card: Piece, target: Piece | None) -> None:
        self._uses[card.script] += 1

    def gained(self, holder: Piece, card: Piece) -> None:
        if card.script.kind != "status":
            self._seen.add(card.script)
