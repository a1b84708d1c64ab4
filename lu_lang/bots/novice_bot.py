"""Plays as at a first evening: straight at the monsters, and often through whichever door."""

from lu_lang.bots.exits import Guide
from lu_lang.bots.policies import BEST, Policy
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.bots.tactics import Arms, Tactician, is_too_far
from lu_lang.engine.rules.monsters import nearest
from lu_lang.engine.rules.movement import approach, speed_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.engine.state.pieces import MONSTERS, Figure, Piece
from lu_lang.engine.state.table import Table

_WHIMS = 0.3


class NoviceBot(SensibleBot):
    """It reads its cards as well as the sensible bot does, but thinks no further ahead."""

    def __init__(self, setup: Setup, policy: Policy = BEST) -> None:
        super().__init__(setup, policy)
        self._tactician = _Brawler(self._worth, self._appraiser)
        self._guide = Guide(setup, policy, self._worth, _WHIMS)

    def _decide(self, table: Table, decision: Decision) -> Action:
        if decision.kind == "check" and decision.figure:
            return decision.options[0]  # It rolls as it stands, and forgets its gear.
        return super()._decide(table, decision)

    def _item_to_move(self, table: Table) -> None:
        """Gear stays where it was first put."""


class _Brawler(Tactician):
    def move_first(
        self, table: Table, hero: Figure, arms: Arms, choice: Action, worth: float
    ) -> Action | None:
        if not is_too_far(arms, choice, worth):
            return None
        prey = nearest(table, hero, table.sides[MONSTERS])
        stays = approach(table, hero, prey, speed_of(table, hero)) == hero.hex
        return None if stays else Action("approach", None, prey)

    def is_wasted(
        self, table: Table, target: Piece | None, card: Piece, blow: Action, worth: float
    ) -> bool:
        return False
