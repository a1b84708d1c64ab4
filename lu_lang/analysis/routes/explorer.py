"""Verdicts about one mission: possible, impossible or unknown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lu_lang import limits
from lu_lang.analysis.dice.distributions import TooManyOutcomes
from lu_lang.analysis.routes import goals
from lu_lang.analysis.routes.dungeon import Dungeon, has_a_plot, setting_of
from lu_lang.analysis.routes.effort import Found, find_route
from lu_lang.analysis.routes.goals import Goal
from lu_lang.analysis.routes.harshest import Harshest
from lu_lang.analysis.routes.influence import Influences
from lu_lang.analysis.routes.meddling import calm_part, meddlers_on
from lu_lang.analysis.routes.witness import Witness, still_serves
from lu_lang.english import listed, quoted
from lu_lang.model.base import Declared
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.exploration import starts_in_deck
from lu_lang.rules.formulas import NeedsGame
from lu_lang.rules.unfinished import completes_itself

Verdict = Literal["possible", "impossible", "unknown"]
GoalIn = Callable[[Dungeon], Goal]
_MOST_ROUTES = 12


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    explain: Callable[[], str] = field(repr=False, compare=False)
    witness: Witness = ()
    earliest_turn: int | None = None
    """None also where a route is known, but a shorter one wasn't ruled out."""

    @cached_property
    def reason(self) -> str:
        return self.explain()


def _unknown(reason: str) -> Answer:
    return Answer("unknown", lambda: reason)


def _names(cards: list[Declared]) -> str:
    names = (quoted(card.name) if card.quoted else f"`{card.name}`" for card in cards)
    return listed(sorted(set(names)), "or", most=4)


class Explorer:
    """Answers questions about the missions of one pack.

    With `shortest` off it stops at the first route, and tries the routes of other missions first.
    """

    def __init__(
        self,
        pack: Pack,
        shortest: bool = True,
        effort: int = limits.SEARCH_MOVES,
        like: "Explorer | None" = None,
    ) -> None:
        """`like` explores the same pack, and shares what it knows of the dungeons."""
        self.pack, self._shortest, self._effort, self._like = pack, shortest, effort, like
        self._dungeons: dict[str, Dungeon | None] = like._dungeons if like else {}
        self._first_with: dict[object, Dungeon | None] = like._first_with if like else {}
        self._calm: dict[Dungeon, Dungeon] = like._calm if like else {}
        self._routes: dict[object, list[Witness]] = {}

    @cached_property
    def influences(self) -> Influences:
        return self._like.influences if self._like else Influences(self.pack)

    def dungeon(self, mission: Mission) -> Dungeon | None:
        if mission.name not in self._dungeons:
            setting = setting_of(self.pack, mission)
            dungeon = Dungeon.of(self.pack, mission, self._first_with.get(setting))
            self._dungeons[mission.name] = dungeon
            self._first_with.setdefault(setting, dungeon)
        return self._dungeons[mission.name]

    def reach(self, mission: Mission, condition: Formula) -> Answer:
        """Whether the party can enter a new room that meets the condition."""
        return self.answer(mission, lambda dungeon: goals.entering(dungeon, condition))

    def quests_of(self, mission: Mission) -> Iterator[Quest]:
        """Those that the mission includes, or would if they said where they are drawn."""
        for quest in self.pack.quests:
            unplaced = quest.darkness is None and not quest.set_aside
            placed = (
                starts_in_deck(self.pack, mission, quest)
                or quest.name in self.influences.brought_in
            )
            if placed or (unplaced and quest.name not in mission.leaves_out):
                yield quest

    def quest(self, mission: Mission, quest: Quest) -> Answer:
        """Whether the party can draw the quest and then finish it."""
        if not quest.find and completes_itself(quest):
            return _unknown("Its own effects complete it, and fights aren't worked out.")
        if not quest.find or quest.darkness is None:
            return _unknown(f"The quest has no `{'darkness' if quest.find else 'find'}` yet.")
        return self.answer(mission, lambda dungeon: goals.finishing(dungeon, quest), quest.name)

    def every_quest(
        self, missions: Sequence[Mission]
    ) -> Iterator[tuple[Quest, list[Mission], Answer]]:
        """Each quest's verdict, for several missions at a time where one route serves them all."""
        groups: dict[object, list[Mission]] = {}
        for mission in missions:
            alone = self.influences.meddles(mission) and mission.name
            groups.setdefault((setting_of(self.pack, mission), alone), []).append(mission)
        for group in groups.values():
            dungeons = [dungeon for mission in group if (dungeon := self.dungeon(mission))]
            harshest = Harshest(dungeons) if len(dungeons) > 1 and not self._shortest else None
            if harshest and self._calm_part(dungeons[0]) is not dungeons[0]:
                harshest = None
            for quest in self.quests_of(group[0]) if dungeons else ():
                if harshest and (shared := self._shared_route(harshest, quest)):
                    yield quest, group, shared
                else:
                    yield from ((quest, [mission], self.quest(mission, quest)) for mission in group)

    def _shared_route(self, harshest: Harshest, quest: Quest) -> Answer | None:
        if not quest.find or not starts_in_deck(self.pack, harshest.mission, quest):
            return None
        try:
            goal = goals.finishing(harshest, quest)
            found = self._find(harshest, goal, quest.name)
        except TooManyOutcomes:
            return None
        if not found.witness or meddlers_on(found.witness, harshest, goal, self.influences):
            return None
        return self._possible(found, harshest, every_room=False)

    def answer(self, mission: Mission, goal_in: GoalIn, topic: str | None = None) -> Answer:
        """Questions with one `topic` share their routes."""
        dungeon = self.dungeon(mission)
        if dungeon is None and has_a_plot(self.pack, mission):
            return _unknown("Doors and keys aren't worked out.")
        if dungeon is None:
            several = " The pack has several: name one in its `entrance`." * bool(
                self.pack.entrances
            )
            return _unknown(f"The mission has no entrance yet.{several}")
        try:
            return self._answer(dungeon, goal_in, topic)
        except NeedsGame:
            return _unknown("Items, tracks and named rooms aren't worked out.")
        except TooManyOutcomes:
            return _unknown("The boss's formula rolls too many dice to work out.")

    def route(self, mission: Mission, goal_in: GoalIn) -> Witness | None:
        """A route under the plain rules, where failing to find one needn't be explained."""
        dungeon = self.dungeon(mission)
        try:
            calm = dungeon and self._calm_part(dungeon)
            return self._find(calm, goal_in(calm), None).witness if calm else None
        except TooManyOutcomes:
            return None

    def _calm_part(self, dungeon: Dungeon) -> Dungeon:
        if dungeon not in self._calm:
            self._calm[dungeon] = calm_part(dungeon, self.influences)
        return self._calm[dungeon]

    def _answer(self, dungeon: Dungeon, goal_in: GoalIn, topic: str | None) -> Answer:
        calm = self._calm_part(dungeon)
        goal = goal_in(calm)
        in_deck = goal.card is None or starts_in_deck(self.pack, dungeon.mission, goal.card)
        found = self._find(calm, goal, topic) if in_deck else Found(None, True)
        if found.witness:
            if meddlers := meddlers_on(found.witness, calm, goal, self.influences):
                return _unknown(
                    f"There is a route, but the effects of {_names(meddlers)} may spoil it."
                )
            return self._possible(found, dungeon, calm is dungeon)
        if calm is not dungeon and in_deck:
            found = self._find(dungeon, goal_in(dungeon), None)
            if found.witness:
                rooms: list[Declared] = [r for r in dungeon.rooms if r not in calm.rooms]
                return _unknown(f"It depends on what happens in {_names(rooms)}.")
        return self._without_route(dungeon, goal_in, found.settled)

    def _find(self, dungeon: Dungeon, goal: Goal, topic: str | None) -> Found:
        if self._shortest or topic is None:
            return find_route(dungeon, goal, self._effort, self._shortest)
        known = self._routes.setdefault((topic, dungeon.layout), [])
        for witness in known[-_MOST_ROUTES:]:
            if still_serves(witness, dungeon, goal):
                return Found(witness, False)
        found = find_route(dungeon, goal, self._effort, shortest=False)
        known += [found.witness] if found.witness else []
        return found

    def _possible(self, found: Found, dungeon: Dungeon, every_room: bool) -> Answer:
        assert found.witness
        turns = len(found.witness)
        if not (found.settled and every_room):
            reason = f"It can be done by turn {turns}. A quicker way wasn't ruled out."
            return Answer("possible", lambda: reason, found.witness)

        def explain() -> str:
            helpful = self.influences.helpful_in(dungeon.mission)
            cards = ", without the help of any card" * bool(helpful)
            return f"It can be done on turn {turns} at the earliest{cards}."

        return Answer("possible", explain, found.witness, turns)

    def _without_route(self, dungeon: Dungeon, goal_in: GoalIn, settled: bool) -> Answer:
        # These import networkx, which a pack with nothing impossible never has to wait for.
        from lu_lang.analysis.routes.leniency import could_cards_allow
        from lu_lang.analysis.routes.reasons import why_impossible

        card = goal_in(dungeon).card
        if card and card.name in self.influences.brought_in:
            return _unknown(f"An effect can bring {quoted(card.name)} into play at another time.")
        helpful = self.influences.helpful_in(dungeon.mission)
        if (helpful or not settled) and could_cards_allow(dungeon, goal_in, helpful, self._effort):
            if not settled:
                return _unknown("There are too many routes to try them all, and none was found.")
            lead = f"Only the effects of {_names([each.card for each in helpful])} could allow it."
            return Answer("unknown", lambda: f"{lead} {why_impossible(dungeon, goal_in)}")
        return Answer("impossible", lambda: why_impossible(dungeon, goal_in))
