"""The small pack in which soft locks are sought."""

from functools import cached_property
from typing import TypeVar

from lu_lang.analysis.exploration.cutting.focus import Detail, Focus
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.losing import wears_heroes_down
from lu_lang.analysis.exploration.stand_ins import changed
from lu_lang.analysis.maps.access import access_of
from lu_lang.analysis.maps.map_pack import CLOCK, MapPack
from lu_lang.analysis.maps.walks import FAR
from lu_lang.engine.setup import Setup, starting_decks
from lu_lang.model import aspects as a
from lu_lang.model.base import Declared
from lu_lang.model.figures import Boss
from lu_lang.model.items import Item
from lu_lang.rules.decks import DECKS

D = TypeVar("D", bound=Declared)
_OF_THE_WAY = (a.ROOM, a.DARKNESS, a.TURN, a.EXITS, a.ENDING, a.BOSS_ROLL, a.Thing(a.Aspect.TRACK))


class TrapPack(MapPack):
    """An exact one is for the suggested party. A generous one is for the smallest."""

    def __init__(self, dungeon: Dungeon, detail: Detail) -> None:
        mission, access = dungeon.mission, access_of(dungeon)
        spared = [a.DARKNESS, *([] if mission.boss else CLOCK)]
        if not any(map(wears_heroes_down, access.effects)):
            spared.append(a.HEALTH)
        self.party = dungeon.party
        if detail is Detail.GENEROUS:
            self.party = dungeon.smallest_party
            spared += [a.Thing(a.Aspect.FORESIGHT, it) for it in (None, *DECKS)]
        if not mission.boss:
            # The last turn wins a mission with a boss, so only in one without is it a limit.
            dungeon = Dungeon(dungeon.pack, changed(mission, last_turn=FAR), dungeon.entrance)
        super().__init__(access, dungeon, Focus(detail, self.party), spared)

    @cached_property
    def whole_setup(self) -> Setup:
        """For playing a game through, with its endings and with every card in its decks."""
        small, pack, mission = self.setup(self.party), self.dungeon.pack, self.dungeon.mission
        decks = {
            name: [*map(self.own, cards)] for name, cards in starting_decks(pack, mission).items()
        }
        ended = changed(small.mission, win=mission.win, lose=mission.lose)
        return Setup(self.book, ended, small.party, self.entrance(), decks)

    def _small(self, card: D) -> D:
        small = super()._small(card)
        return changed(small, appears=card.appears) if isinstance(card, Boss) else small

    @cached_property
    def gear_matters(self) -> bool:
        """Moving it about could make more wins certain. Only a few items could save a lost one."""
        cards = (it.card for it, _ in self.bearing.kept if it.footprint.writes_to(*_OF_THE_WAY))
        savers = (it for it in cards if isinstance(it, Item))
        return super().gear_matters and (
            self.focus.detail is Detail.EXACT
            or not all(self.book.script(self.own(it)).always_works for it in savers)
        )
