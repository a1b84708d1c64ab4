"""Watches a whole game, writes its witness, and stops it when the goal is met."""

from collections.abc import Callable, Sequence
from typing import cast

from lu_lang.analysis.exploration.goals import DrawingNothing, Goal, Spot
from lu_lang.analysis.exploration.stepping.directors import (
    post_lookout,
)
from lu_lang.analysis.exploration.witnesses.loaded_dice import dice_for
from lu_lang.analysis.exploration.witnesses.routes import Placing, Played, Step
from lu_lang.engine.rules import turns as engine
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import EffectContext
from lu_lang.engine.state.dungeon import PlacedRoom
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import Watcher
from lu_lang.model.base import Declared
from lu_lang.model.figures import Monster
from lu_lang.model.formulas import Truth


class Met(Exception):
    pass


class Scribe(Watcher):
    table: Table

    def __init__(self, goal: Goal, tells: Callable[[Declared], bool]) -> None:
        """`tells` says which cards are worth a mention."""
        self._goal, self._tells = goal, tells
        self._steps: list[Step] = []
        self._opening: list[str] = []
        self._opening_gear: list[Placing] = []
        self._bonus = 0
        self._is_arriving = False
        self._health: dict[int, int] = {}
        self._seen: set[int] = set()
        """The rooms and the items that aren't new, by id."""
        self._boss_spot: Spot | None = None
        self._boss_has_come, self._ending = False, ""

    def watch(self, table: Table) -> None:
        self.table = table
        self._seen.add(table.room.id)
        post_lookout(table, self._test_room)

    def played(self, party: tuple[str, ...] = ()) -> Played:
        """The game so far."""
        spot = self._boss_spot if self._boss_spot and self._boss_has_come else self._spot()
        opening = tuple(self._opening), tuple(self._opening_gear)
        return Played(tuple(self._steps), party, *opening, spot, self._ending)

    def _spot(self) -> Spot:
        return Spot(self.table.room.labels, self.table.darkness, self.table.turn)

    def _bears(self, card: Piece | None) -> bool:
        return card is not None and self._tells(card.card)

    # The boss

    def boss_roll_changed(self, by: int, again: bool) -> None:
        self._bonus = 0 if again else by

    def boss_rolled(self, boss: Declared, appears: bool, why: str) -> None:
        self._arrived()
        spot, goal = self._spot(), self._goal
        if why in ("roll", "last turn") and goal.about_the_end:
            can_bring = appears
            if why == "last turn":
                self._bonus = engine.take_boss_roll_changes(self.table).bonus
                can_bring = dice_for(self.table, True, self._bonus) is not None
            self._finish_if(goal.met_by_roll(spot, can_bring))
        if appears:
            self._boss_spot, self._ending = spot, why
            return
        self._finish_if(goal.met_by_passing(spot))

    def appeared(self, figure: Figure, health: int) -> None:
        self._note_health()
        if figure is self.table.boss and self._boss_spot:
            self._boss_has_come = True
            self._finish_if(self._goal.met_by_boss(self._boss_spot))

    def ended(self, result: str, reason: str) -> None:
        self._ending = "game over"
        is_survived = reason not in ("all heroes down", "fight too long")
        is_met = self._goal.met_by_ending(result == "won")
        self._finish_if(is_survived and not self._boss_has_come and is_met)

    # What happens

    def _finish_if(self, is_met: bool) -> None:
        if is_met:
            raise Met

    def _amend(self, **fields: object) -> None:
        if self._steps:
            self._steps[-1] = self._steps[-1]._replace(**fields)  # type: ignore[arg-type]

    def entered(self, turn: int, room: PlacedRoom, darkness: int, way: str, number: int) -> None:
        is_again = way != "back" and room.id in self._seen
        self._steps.append(Step("back" if way == "back" else number, room.name, darkness, is_again))
        self._seen.add(room.id)
        self._is_arriving = True

    def _arrived(self) -> None:
        if self._is_arriving:
            turn = self.table.turn
            self._amend(
                darkness=self.table.darkness, marker=None if turn == len(self._steps) else turn
            )
        self._is_arriving = False

    def _test_room(self, context: EffectContext) -> None:
        self._arrived()
        goal = self._goal
        if goal.card is None and goal.rooms:
            is_met = self.table.book.condition(cast(Truth, goal.rooms[0]))(context)
            self._amend(meets=0 if is_met else None)
            self._finish_if(bool(is_met))

    def drew(self, deck: str, card: Declared | None, passed_over: int) -> None:
        goal = self._goal
        self._note_health()
        if isinstance(goal, DrawingNothing) and card is None and deck == goal.deck:
            self._finish_if(goal.met_by_search(self._spot()))
        if card and card is goal.card and not goal.quest:
            self._amend(meets=0)
            raise Met
        if isinstance(card, Monster) and self._tells(card):
            self._note_card(card)

    def gained(self, holder: Piece, card: Piece) -> None:
        is_new = self._steps and card.card.name not in self._steps[-1].draws
        if (
            is_new
            and self._bears(card)
            and card.script.kind != "status"
            and card.id not in self._seen
        ):
            self._note_card(card.card)
        self._seen.add(card.id)

    def _note_card(self, card: Declared) -> None:
        if self._steps:
            self._amend(draws=(*self._steps[-1].draws, card.name))

    def quest_changed(self, quest: Piece, how: str, stage: int) -> None:
        if quest.card is not self._goal.quest:
            if how == "taken" and self._bears(quest):
                self._note_card(quest.card)
        elif how != "failed":
            self._amend(meets=stage)
            self._finish_if(how == "completed")

    def used(self, figure: Figure | None, card: Piece, target: Piece | None) -> None:
        if not self._bears(card):
            return
        if self._steps:
            self._amend(uses=(*self._steps[-1].uses, card.card.name))
        else:
            self._opening.append(card.card.name)

    def placed(self, action: Action) -> None:
        assert action.card and action.target
        placing = Placing(action.verb, action.card.card.name, action.target.card.name)
        if self._steps:
            self._amend(gear=(*self._steps[-1].gear, placing))
        else:
            self._opening_gear.append(placing)

    # A fight costs no health

    def fight_started(self, monsters: Sequence[Figure]) -> None:
        self._note_health()

    def _note_health(self) -> None:
        self._health = {hero.id: hero.health for hero in self.table.heroes}

    def healed(self, figure: Figure, amount: int, health: int) -> None:
        self._note_health()

    def damaged(
        self,
        target: Figure,
        amount: int,
        resisted: int,
        damage_type: str | None,
        source: Piece,
        health: int,
    ) -> None:
        by_a_monster = source.holder is not None and source.holder.side != target.side
        if target.is_hero and (self.table.round or by_a_monster):
            target.health = max(health, self._health.get(target.id, 1))
