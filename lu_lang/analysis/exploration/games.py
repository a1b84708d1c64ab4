"""Picks the small game for a question, and keeps it for the next that it would serve."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from lu_lang.analysis.exploration.conditions import Traits, room_traits_in, table_terms
from lu_lang.analysis.exploration.cutting.bearing import Bearing
from lu_lang.analysis.exploration.cutting.focus import Detail, Focus, reads_of
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.goals import DrawingNothing, DrawnCard, Goal
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.exploration.stepping.phases import Phases
from lu_lang.analysis.exploration.stepping.tiles import Tiles
from lu_lang.analysis.exploration.stepping.turns import BEST_PLAY, Manner, Turns
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model.aspects import Aspect, Thing, presence
from lu_lang.model.footprints import Arrival, Phase, Way, When
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Quest
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell
from lu_lang.model.values import DeckCard


class Level(NamedTuple):
    """How closely a game is followed, and for whom."""

    detail: Detail
    party: tuple[str, ...] | None = None
    health: bool = False
    idle: bool = False
    most_found: int | None = None

    def focus(self, asked: frozenset[Thing]) -> Focus:
        return Focus(self.detail, self.party, asked, self.health, self.idle, self.most_found)


GENEROUS = Level(Detail.GENEROUS)


class Games:
    """Of one mission."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self._packs: dict[Focus, SmallPack] = {}
        self._tiles: dict[Hashable, Tiles] = {}
        self._phases: dict[Hashable, Phases] = {}

    def small_pack(self, goal: Goal, level: Level) -> SmallPack:
        asked, card = reads_of(goal.rooms), goal.card
        if card and level.detail is not Detail.EXACT:
            small = self.drawing_from(card.deck, level, asked)
            if not self._is_touched(card, goal, small.bearing):
                return small
        if card:
            asked |= {presence(card), *[Thing(Aspect.QUEST_END, card.name)] * bool(goal.quest)}
        if isinstance(goal, DrawingNothing):
            asked |= {Thing(Aspect.RANGES, goal.deck)}
        return self._small(level.focus(asked))

    def drawing_from(
        self, deck: str, level: Level, asked: frozenset[Thing] = frozenset()
    ) -> SmallPack:
        """One that follows every draw from a deck, so that it serves for any card there."""
        no_card = Thing(Aspect.MONSTER if deck == "encounter" else Aspect.QUEST, "")
        asked |= {Thing(Aspect.DECK, deck), no_card}
        return self._small(level.focus(asked))

    def _small(self, focus: Focus) -> SmallPack:
        if focus not in self._packs:
            self._packs[focus] = SmallPack(Bearing(self.dungeon, focus))
        return self._packs[focus]

    def _is_touched(self, card: DrawnCard, goal: Goal, bearing: Bearing) -> bool:
        """Whether there is more to the card than being drawn, and then met by its `find`."""
        if bearing.tells(card) or (isinstance(card, Quest) and (card.stages or not card.darkness)):
            return True
        if not isinstance(card, Quest) or not goal.quest:
            return False
        is_sampled = bearing.focus.detail is Detail.SAMPLED
        if is_sampled and card.copies > 1 and (card.within or card.find[1:]):
            # A second copy is a second try.
            return True
        own, end = presence(card), Thing(Aspect.QUEST_END, card.name)
        is_generous = bearing.focus.detail is Detail.GENEROUS
        for effect in bearing.of_quests:
            if any(
                it.name == card.name and it.arrival is Arrival.HELD
                for it in effect.footprint.brings
            ):
                return True
            writes = effect.footprint.writes_to(own, end) if effect.when is not When.FIND else []
            named = [it for it in writes if it.thing == end or it.way is not Way.RAISE]
            if any(it.way is Way.RAISE or not is_generous for it in named):
                return True
        kept = [it.effect for it in bearing.kept]
        conditions = [self.dungeon.condition(find) for find in card.find]
        draws = [it for it in kept if it.footprint.writes_to(own) and not is_sampled]
        return (
            any(isinstance(it.card, Quest) for it in kept)
            or any(not _is_on_entering(it.when, it.phrase) for it in draws)
            or bool(
                card.within and any(it.when is not When.ACTION for it in bearing.writes(a.TURN))
            )
            or bool(card.within and any(_is_in_fight(it.phrase) for it in bearing.writes(a.TURN)))
            or bool(any(it.uses_previous for it in conditions) and bearing.writes(a.DARKNESS))
        )

    def turns(
        self,
        small: SmallPack,
        goal: Goal,
        effort: Effort,
        manner: Manner = BEST_PLAY,
        exits_tell: bool = True,
    ) -> Turns:
        phases, tiles = self.parts(small, goal.rooms, goal.tells_all_traits, exits_tell)
        phases.effort = effort
        return Turns(phases, tiles, goal, manner)

    def parts(
        self,
        small: SmallPack,
        rooms: Sequence[Formula],
        tells_all_traits: bool = False,
        exits_tell: bool = True,
    ) -> tuple[Phases, Tiles]:
        """For questions about some conditions on rooms."""
        dungeon = self.dungeon
        formulas = [*rooms, *(end.formula for end in dungeon.endings)]
        formulas += [dungeon.appears] if dungeon.appears else []
        asked: Traits | None = room_traits_in(tuple(formulas), dungeon.boss_traits)
        asked = None if tells_all_traits else asked
        if (small, asked, exits_tell) not in self._tiles:
            self._tiles[small, asked, exits_tell] = Tiles(small, asked, exits_tell)
        tiles = self._tiles[small, asked, exits_tell]
        terms = {spell(term): term for formula in formulas for term in table_terms(formula)}
        key = (small, tuple(terms), small.holds_tiles and tiles)
        if key not in self._phases:

            def likeness(card: DeckCard) -> Hashable:
                if isinstance(card, Room) and not small.is_moved(card):
                    return tiles.kind_of.get(card.name, card.name)
                return small.likeness(card)

            self._phases[key] = Phases(small, list(terms.values()), likeness)
        return self._phases[key], tiles


def _is_on_entering(when: When, phrase: object) -> bool:
    is_trigger = isinstance(phrase, e.Trigger) and phrase.event.phase is Phase.ENTERING
    return is_trigger or when is When.HAZARD


def _is_in_fight(phrase: object) -> bool:
    return isinstance(phrase, e.Action) and phrase.cost != "between rooms"
