"""Verdicts about the missions of a pack: possible, impossible or unknown."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from lu_lang import limits
from lu_lang.analysis.dice.weights import TooManyOutcomes
from lu_lang.analysis.exploration.conditions import table_terms
from lu_lang.analysis.exploration.cutting.focus import Detail, reads_of
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.games import GENEROUS, Games, Level
from lu_lang.analysis.exploration.goals import (
    EludingBoss,
    Entering,
    Finishing,
    Goal,
    MeetingBoss,
    RollingBoss,
    Spot,
)
from lu_lang.analysis.exploration.searching.plain_proofs import is_plainly_impossible
from lu_lang.analysis.exploration.searching.search import (
    ENDLESS,
    TOO_MANY_ROUTES,
    Found,
    find_route,
)
from lu_lang.analysis.exploration.searching.straight import straight_route
from lu_lang.analysis.exploration.stand_ins import playable
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.witnesses.playthrough import Playthroughs
from lu_lang.analysis.exploration.witnesses.routes import Placing, Played, Witness
from lu_lang.analysis.exploration.witnesses.tours import Toured, tour
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.setup import NOWHERE
from lu_lang.model.aspects import Aspect, Thing
from lu_lang.model.footprints import When
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import is_among
from lu_lang.rules.in_play import cards_in_play
from lu_lang.rules.unfinished import completes_itself

Verdict = Literal["possible", "impossible", "unknown"]

_TRIES_OF_A_ROUTE = 12
_QUICK_SEEDS = range(6)
_STEPS_A_GAME = 4_000
_CUT_AFTER_RUNNING_OUT = 10


class Reason(NamedTuple):
    text: str
    effects: tuple[CardEffect, ...] = ()
    """Those that it blames, for showing where they are written."""


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    explain: Callable[[], Reason] = field(repr=False, compare=False)
    witness: Witness = ()
    earliest_turn: int | None = None
    """In moves. None also where a route is known, but a shorter one wasn't ruled out."""
    party: tuple[str, ...] = ()
    """The heroes of the witness, where it matters who they are."""
    opening: tuple[str, ...] = ()
    """The cards that the witness uses before its first move."""
    opening_gear: tuple[Placing, ...] = ()
    """Where it puts its items by then, if that bears on the question."""
    spot: Spot | None = field(default=None, repr=False, compare=False)
    ending: str = field(default="", repr=False, compare=False)
    """These two are as for `Played`."""

    @cached_property
    def _reason(self) -> Reason:
        return self.explain()

    @property
    def reason(self) -> str:
        return self._reason.text

    @property
    def blamed(self) -> tuple[CardEffect, ...]:
        """The effects that stand in the way, or that leave the verdict unknown."""
        return self._reason.effects


def _unknown(reason: str) -> Answer:
    return Answer("unknown", lambda: Reason(reason))


def _asks_only_for_places(quest: Quest) -> bool:
    terms = [term for room in quest.find for term in table_terms(room)]
    return bool(quest.find) and not (terms or reads_of(quest.find))


def _may_end_with_no_tile(games: Games, goal: Goal, played: Played) -> bool:
    """A search counts an exit with no tile as a move. But it enters no room: the boss comes."""
    if not goal.quest:
        return False
    small, tiles = games.small_pack(goal, GENEROUS), games.dungeon.tiles_by_traits.total()
    may_run_out = small.tiles_are_moved or 0 < tiles < len(played.witness)
    return may_run_out and small.bearing.boss_fight_counts


class Proof(NamedTuple):
    played: Played | None
    fewest_moves: int | None
    """No game meets the goal in fewer. None if no game meets it at all."""
    doubt: str = ""
    level: Level = GENEROUS
    """Of the game that settled it, or that was tried last."""
    why_not: Callable[[], Reason] | None = None
    """Where the map is what rules it out."""


class Explorer:
    """Answers questions about the missions of one pack.

    With `shortest` off it stops at the first game that meets a goal. If its effort is also less
    than the full one, it spends little more on a quest that has once used all of it in vain.
    """

    def __init__(
        self,
        pack: Pack,
        shortest: bool = True,
        effort: int = limits.SEARCH_MOVES,
        like: "Explorer | None" = None,
        book: Rulebook | None = None,
    ) -> None:
        """`like` and `book` are of the same pack, and share what they have worked out."""
        self.book = book
        self.pack, self._shortest, self.effort, self._like = pack, shortest, effort, like
        self._games: dict[int, tuple[Mission, Games | None]] = like._games if like else {}
        self._spares_quests = not shortest and effort < limits.SEARCH_MOVES
        self._undecided: set[str] = set()
        """The quests that some mission has left unknown."""
        self._for_shortening = limits.SEARCH_MOVES_IN_CHECK
        """The effort for bettering a known route. It is less once that has run out in vain."""
        self._tours: dict[Games, Toured] = {}

    @cached_property
    def playable(self) -> Pack:
        """The pack with stand-ins for what it lacks. Goals must name the cards of this one."""
        return self._like.playable if self._like else playable(self.pack)

    @cached_property
    def _playthroughs(self) -> Playthroughs:
        if self._like:
            return self._like._playthroughs
        book = self.book if self.playable is self.pack else None
        return Playthroughs(book or Rulebook(self.playable))

    def games(self, mission: Mission) -> Games | None:
        """None if the mission has no entrance."""
        if id(mission) not in self._games:
            dungeon = Dungeon.of(self.playable, mission)
            self._games[id(mission)] = mission, Games(dungeon) if dungeon else None
        return self._games[id(mission)][1]

    def games_anyhow(self, mission: Mission) -> Games:
        """With a stand-in for an entrance that the mission lacks."""
        return self.games(mission) or Games(Dungeon(self.playable, mission, NOWHERE))

    def dungeon(self, mission: Mission) -> Dungeon | None:
        games = self.games(mission)
        return games.dungeon if games else None

    def acts_unasked(self, mission: Mission) -> bool:
        """Whether any effect that the party can't refuse changes where it can go, or when."""
        small = self.games_anyhow(mission).small_pack(Goal(), GENEROUS)
        return small.needs_the_map or any(
            effect.when not in (When.CONSULTED, When.ACTION, When.SET_UP)
            and not effect.footprint.reads_any(Thing(Aspect.RANGES))
            for effect, _ in small.bearing.kept
        )

    def helpers(self, mission: Mission, quest: Quest) -> list[CardEffect]:
        """The effects, besides exits and tiles, that a party could finish a quest with."""
        games = self.games_anyhow(mission)
        kept = games.small_pack(self.finishing(quest), GENEROUS).bearing.kept
        return games.dungeon.in_play.writing(Thing(Aspect.FORESIGHT)) + [
            effect
            for effect, _ in kept
            if effect.when is When.ACTION
            or (
                effect.footprint.writes_to(Thing(Aspect.QUEST_END)) and effect.when is not When.FIND
            )
        ]

    def reach(self, mission: Mission, condition: Formula) -> Answer:
        """Whether the party can enter a new room that meets the condition."""
        return self.answer(mission, Entering(condition))

    def quests_of(self, mission: Mission) -> Iterator[Quest]:
        """Those that can come into play, or would if they said where they are drawn."""
        dungeon = self.dungeon(mission)
        in_play = dungeon.in_play if dungeon else cards_in_play(self.pack, mission)
        for quest in self.pack.quests:
            unplaced = (
                quest.darkness is None and not quest.set_aside and not self._is_brought(quest)
            )
            if quest in in_play or (unplaced and not is_among(quest, mission.leaves_out)):
                yield quest

    def _is_brought(self, quest: Quest) -> bool:
        dungeons = filter(None, map(self.dungeon, self.pack.missions))
        return any(dungeon.in_play.bringers(quest) for dungeon in dungeons)

    def lacks(self, mission: Mission, quest: Quest) -> str | None:
        """The field without which nothing can be said of a quest."""
        dungeon = self.dungeon(mission)
        if not quest.find and not quest.stages and not completes_itself(quest):
            return "find"
        is_brought = dungeon and dungeon.in_play.bringers(quest)
        return "darkness" if quest.darkness is None and not is_brought else None

    def finishing(self, quest: Quest) -> Finishing:
        return Finishing(self.playable.named(Quest)[quest.name])

    def quest(self, mission: Mission, quest: Quest) -> Answer:
        """Whether the party can come by the quest and then finish it."""
        if lacking := self.lacks(mission, quest):
            return _unknown(f"The quest has no `{lacking}` yet.")
        return self.answer(mission, self.finishing(quest))

    def answer(self, mission: Mission, goal: Goal) -> Answer:
        games = self.games(mission)
        if games is None:
            several = " The pack has several: name one in its `entrance`."
            return _unknown(
                f"The mission has no entrance yet.{several * bool(self.pack.entrances)}"
            )
        try:
            proof = self.prove(games, goal)
        except TooManyOutcomes:
            return _unknown("The boss's formula rolls too many dice to work out.")
        if proof.played and proof.fewest_moves and _may_end_with_no_tile(games, goal, proof.played):
            proof = proof._replace(fewest_moves=proof.fewest_moves - 1)

        def explain() -> Reason:
            from lu_lang.analysis.exploration.explaining.reasons import reason_for

            return reason_for(games, goal, proof)

        if proof.played is None:
            return Answer("impossible" if proof.fewest_moves is None else "unknown", explain)
        witness = proof.played.witness
        earliest = len(witness) if len(witness) <= (proof.fewest_moves or 0) else None
        return Answer("possible", explain, witness, earliest, *proof.played[1:])

    def quick_game(self, mission: Mission, goal: Goal) -> Played | None:
        """One that meets the goal, if a short try finds it. It is the shortest, as a rule."""
        games = self.games_anyhow(mission)
        small = games.small_pack(goal, GENEROUS)
        if is_plainly_impossible(small, goal):
            return None
        with suppress(TooManyOutcomes):
            found = find_route(games.turns(small, goal, Effort(self.effort)))
            if found.fewest_moves is not None:
                played = self._played(found, goal, GENEROUS).played
                return played or self._playthroughs.improvise(small, goal, range(8))
        return None

    def prove(self, games: Games, goal: Goal) -> Proof:
        """From the cheapest game to the dearest. Raises `TooManyOutcomes`."""
        if not self._shortest and (played := self._on_a_tour(games, goal)):
            return Proof(played, 0)
        if not (self._spares_quests and goal.quest):
            return self._prove(games, goal, self.effort)
        effort = self.effort
        if goal.quest.name in self._undecided:
            effort = min(effort, limits.SEARCH_MOVES_ONCE_UNKNOWN)
        proof = self._prove(games, goal, effort)
        if not self._is_settled(proof):
            self._undecided.add(goal.quest.name)
        return proof

    def _on_a_tour(self, games: Games, goal: Goal) -> Played | None:
        """Where any game will do, a few long ones serve for most questions about a mission."""
        if not (goal.quest or isinstance(goal, RollingBoss)):
            return None
        if games not in self._tours:
            self._tours[games] = Toured({}, None)
            cards = (it for it in games.dungeon.in_play.cards if isinstance(it, Quest))
            quests = [it for it in cards if it.darkness and _asks_only_for_places(it)]
            if len(quests) > 1:
                small = games.drawing_from("treasure", GENEROUS)
                if not small.needs_the_map:
                    self._tours[games] = tour(self._playthroughs, small, quests)
        toured = self._tours[games]
        return toured.quests.get(goal.quest.name) if goal.quest else toured.boss

    def _prove(self, games: Games, goal: Goal, effort: int) -> Proof:
        small, plays = games.small_pack(goal, GENEROUS), self._playthroughs
        if is_plainly_impossible(small, goal):
            return Proof(None, None)
        proof = Proof(None, 0)
        if isinstance(goal, MeetingBoss | EludingBoss):
            from lu_lang.analysis.exploration.witnesses.rigging import rigged_game

            proof = Proof(rigged_game(plays, small, goal), 0)
        if small.needs_the_map:
            from lu_lang.analysis.maps.proving import Prover

            prover = Prover(games, goal, plays, effort, self._shortest)
            return proof if proof.played else prover.prove()
        proof = proof if proof.played else self._with_no_search(games, goal)
        if self._is_settled(proof):
            return proof
        if proof.played:
            effort = min(effort, self._for_shortening)
        proof = self._closer(games, goal, GENEROUS, proof, effort)
        if proof.played and proof.doubt == TOO_MANY_ROUTES:
            self._for_shortening = limits.SEARCH_MOVES_ONCE_UNKNOWN
            return proof
        return proof if self._is_settled(proof) else self._in_detail(games, goal, proof, effort)

    def _with_no_search(self, games: Games, goal: Goal) -> Proof:
        small, plays = games.small_pack(goal, GENEROUS), self._playthroughs
        if not self._shortest and (played := plays.improvise(small, goal, _QUICK_SEEDS)):
            return Proof(played, 0)
        if goal.quest and goal.quest.stages:
            from lu_lang.analysis.maps.pursuing import pursued, quick_attempts

            return Proof(pursued(plays, small, goal, quick_attempts(games.dungeon)), 0)
        route, fewest = straight_route(games.turns(small, goal, Effort(0)))
        return Proof(route and plays.follow(route, 1), fewest)

    def _in_detail(self, games: Games, goal: Goal, proof: Proof, effort: int) -> Proof:
        small = games.small_pack(goal, GENEROUS)
        seeds = range(_QUICK_SEEDS.stop, _QUICK_SEEDS.stop + effort // _STEPS_A_GAME)
        if proof.played is None:
            proof = proof._replace(played=self._playthroughs.improvise(small, goal, seeds))
        # With less than the full effort, a search that runs out leaves little to the dearer ones.
        cut = _CUT_AFTER_RUNNING_OUT if proof.played or self.effort < limits.SEARCH_MOVES else 1
        for health in (False, True) if small.bearing.can_hurt else (False,):
            if not self._is_settled(proof):
                effort //= cut if proof.doubt == TOO_MANY_ROUTES else 1
                proof = self._closer(games, goal, Level(Detail.EXACT, None, health), proof, effort)
        return proof

    def _is_settled(self, proof: Proof) -> bool:
        if proof.played is None or proof.fewest_moves is None:
            return proof.fewest_moves is None
        return not self._shortest or len(proof.played.witness) <= proof.fewest_moves

    def _played(self, found: Found, goal: Goal, level: Level) -> Proof:
        played = found.route and self._playthroughs.follow(found.route, _TRIES_OF_A_ROUTE)
        if found.doubt == ENDLESS and found.fewest_moves is None and isinstance(goal, EludingBoss):
            return Proof(None, 0, ENDLESS, level)
        return Proof(played, found.fewest_moves, found.doubt, level)

    def _closer(self, games: Games, goal: Goal, level: Level, earlier: Proof, effort: int) -> Proof:
        """Searches a game that follows more, for a route or for a shorter one."""
        if earlier.doubt == ENDLESS and isinstance(goal, EludingBoss):
            return earlier
        most = len(earlier.played.witness) - 1 if earlier.played else None
        turns = games.turns(games.small_pack(goal, level), goal, Effort(effort))
        found = find_route(turns, most)
        if found.doubt == TOO_MANY_ROUTES:
            found = found._replace(doubt=earlier.doubt or TOO_MANY_ROUTES)
        proof = self._played(found, goal, level)
        if proof.fewest_moves is None:
            return proof if most is None else earlier._replace(fewest_moves=most + 1)
        fewest = max(proof.fewest_moves, earlier.fewest_moves or 0)
        return proof._replace(played=proof.played or earlier.played, fewest_moves=fewest)
