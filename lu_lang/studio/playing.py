"""Play: a game on its table, with the choices beside it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lu_lang.analysis.attacks.at_the_table import AttackOdds, attack_odds
from lu_lang.analysis.attacks.strike import Striker
from lu_lang.api.games import hint
from lu_lang.diagnostics import LuError
from lu_lang.editing.aside import aside
from lu_lang.engine.state.actions import Action
from lu_lang.studio import boards
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import Latest, View, refusal_text, row
from lu_lang.studio.seating import Seating
from lu_lang.studio.sitting import Sitting
from lu_lang.terminal import table_view
from lu_lang.wording.narration import sentence

_SECONDS_A_BOT_WAITS = 0.25
"""So that its moves can be followed."""
_SECONDS_BEFORE_ODDS = 0.03
_MOST_ENTRIES_TOLD = 250


class _Option(NamedTuple):
    position: int
    action: Action
    words: str
    note: str


class Playing:
    def __init__(self, desk: Desk, to_mistake: Callable[[], None]) -> None:
        self._desk = desk
        self._moment: object = None
        """The game and its choices when the rest of this was worked out."""
        self._turn = 0
        """Counts the moments. A click on a table that has since changed is dropped."""
        self._odds: dict[int, AttackOdds | None] = {}
        self._aim: int | None = None
        """The id of the figure that was clicked."""
        self._hint: tuple[Action | None, str] = None, ""
        self._reckoning, self._hinting, self._bot = Latest(), Latest(), Latest()
        self._striker: Striker | None = None
        verbs: dict[str, Callable[[Sitting, str], None]] = {
            "take": self._take,
            "aim": self._take_aim,
            "undo": self._undo,
            "hint": self._ask_for_hint,
            "auto": lambda sitting, _: sitting.take(sitting.bot_choice()),
            "bot": lambda sitting, hero: sitting.bot_plays.symmetric_difference_update({hero}),
            "step": self._step,
        }
        actions = {name: partial(self._act, verb) for name, verb in verbs.items()}
        with row("play") as self.frame:
            self._seating = Seating(desk, self._seated, self.focus, to_mistake)
            with row("game") as self._game:
                self._choices, self._board = View("choices", actions), View("board", actions)
                self._heroes, self._dice = View("heroes", actions), View("dice")
                self._story = View("story")

    def refresh(self) -> None:
        self._seating.refresh()
        sitting = self._desk.sitting
        self._game.visible = sitting is not None
        if sitting is None:
            return
        if (moment := (sitting.game, len(sitting.behind))) != self._moment:
            self.rest()
            self._moment, self._turn, self._odds = moment, self._turn + 1, {}
            self._aim, self._hint = None, (None, "")
            self._reckoning.start(partial(self._reckon, sitting))
        if sitting.is_for_the_bot:
            self._bot.start(partial(self._let_the_bot_play, sitting))
        self._show_choices(sitting)
        self._show_table(sitting)

    def rest(self) -> None:
        self._moment = None
        for work in (self._reckoning, self._hinting, self._bot):
            work.cancel()

    def focus(self) -> None:
        (self._choices if self._desk.sitting else self._seating).focus()

    def _seated(self, sitting: Sitting) -> None:
        self._desk.sitting, self._desk.trouble = sitting, ""
        self._desk.announce()
        self.focus()

    def _act(self, verb: Callable[[Sitting, str], None], argument: str) -> None:
        if sitting := self._desk.sitting:
            try:
                verb(sitting, argument)
            finally:
                self._desk.announce()

    def _take(self, sitting: Sitting, option: str) -> None:
        turn, position = map(int, option.split())
        if turn == self._turn:
            sitting.take(sitting.game.legal_actions()[position])
            self.focus()

    def _take_aim(self, sitting: Sitting, figure: str) -> None:
        """The first click shows what can be done to it, and the second does the first of that."""
        if figure and int(figure) == self._aim:
            sitting.take(self._options(sitting)[0].action)
        self._aim = int(figure) if figure else None
        self.focus()

    def _undo(self, sitting: Sitting, _: str) -> None:
        sitting.undo()
        if sitting.is_for_the_bot:
            sitting.bot_plays.clear()

    def _step(self, sitting: Sitting, choices: str) -> None:
        sitting.bot_plays.clear()
        steps = {"back": len(sitting.behind) - 1, "on": len(sitting.behind) + 1}
        sitting.go_to(max(0, steps[choices] if choices in steps else int(choices)))

    def _ask_for_hint(self, sitting: Sitting, _: str) -> None:
        game = sitting.game.copy()

        async def think() -> None:
            try:
                self._hint = await aside(partial(hint, game))
            except LuError as error:
                self._hint = None, refusal_text(error)
            self._show_choices(sitting)

        self._aim, self._hint = None, (None, "Thinking…")
        self._hinting.start(think)

    async def _let_the_bot_play(self, sitting: Sitting) -> None:
        await asyncio.sleep(_SECONDS_A_BOT_WAITS)
        try:
            if sitting.is_for_the_bot:
                sitting.take(sitting.bot_choice(), by_bot=True)
        except LuError as error:
            sitting.bot_plays.clear()
            self._desk.trouble = refusal_text(error)
        self._desk.announce()

    async def _reckon(self, sitting: Sitting) -> None:
        attacks = [it for it in enumerate(sitting.game.legal_actions()) if it[1].verb == "attack"]
        if not attacks or sitting.is_for_the_bot:
            return
        await asyncio.sleep(_SECONDS_BEFORE_ODDS)
        game, pack = sitting.game.copy(), sitting.game.setup.book.pack
        if self._striker is None or self._striker.pack is not pack:
            self._striker = Striker(pack)
        assert game.decision and game.decision.figure
        reckon = partial(attack_odds, self._striker, game.state, game.decision.figure)
        legal = game.legal_actions()
        for at, _ in attacks:
            self._odds[at] = await aside(partial(reckon, legal[at]))
            self._show_choices(sitting)

    def _options(self, sitting: Sitting) -> list[_Option]:
        game = sitting.game
        return [
            _Option(at, action, *table_view.option_parts(game.state, game.decision, action))
            for at, action in enumerate(game.legal_actions())
            if game.decision and (action.verb != "move" or action == self._hint[0])
            if self._aim is None or (action.target and action.target.id == self._aim)
        ]

    def _show_choices(self, sitting: Sitting) -> None:
        game = sitting.game
        self._choices.show(
            sitting=sitting,
            question=table_view.question_lines(game.decision) if game.decision else [],
            ending=sentence(sitting.entries[-1]) if game.outcome else "",
            options=self._options(sitting),
            can_move=any(action.verb == "move" for action in game.legal_actions()),
            next_ahead=sitting.next_ahead(),
            odds=self._odds,
            hinted=self._hint[0],
            hint=self._hint[1],
            is_aiming=self._aim is not None,
            turn=self._turn,
        )

    def _show_table(self, sitting: Sitting) -> None:
        game, table = sitting.game, sitting.game.state
        legal, tokens = game.legal_actions(), boards.tokens_of(table)
        acting, is_scene = game.decision and game.decision.figure, bool(game.setup.scene)
        self._board.show(
            table=table,
            heading=game.setup.mission.name if is_scene else table_view.heading(table),
            reminders=[] if is_scene else [line.plain for line in table_view.reminders(table)],
            dungeon=None if is_scene else boards.dungeon_board(table, legal),
            fight=boards.fight_board(table, legal) if table.round and not is_scene else None,
            tokens=tokens,
            targets={action.target for action in legal},
            card_lines=table_view.card_lines,
            acting=acting,
            aim=self._aim,
            turn=self._turn,
        )
        self._heroes.show(
            tokens=[token for figure, token in tokens.items() if figure.is_hero],
            card_lines=table_view.card_lines,
            item_text=table_view.item_text,
            bot_plays=sitting.bot_plays,
            acting=acting,
        )
        told_from = max(0, len(sitting.entries) - _MOST_ENTRIES_TOLD)
        self._dice.show(throws=boards.throws_in(sitting.entries[told_from:], table.book.pack))
        story, news_from = sitting.story(), max(told_from, sitting.news_from)
        self._story.show(older=story[told_from:news_from], news=story[news_from:])
