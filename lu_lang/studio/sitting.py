"""A game at the studio's table, with the choices behind it and any that are known to lie ahead."""

from typing import NamedTuple

from lu_lang.api.games import SensibleBot
from lu_lang.diagnostics import LuError
from lu_lang.engine.game import Game
from lu_lang.engine.log import LogEntry, Recorder, entries_of
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.actions import Action
from lu_lang.saved_games.save_file import SaveFile
from lu_lang.wording.narration import Narrator


class Choice(NamedTuple):
    position: int
    """Among the legal actions."""
    words: str
    by_bot: bool = False


class Sitting:
    def __init__(self, setup: Setup, seed: int, ahead: list[Choice] | None = None) -> None:
        self.game = Game(setup, seed, Recorder())
        self.behind: list[Choice] = []
        self.ahead = ahead or []
        """Those that were undone, or that a log goes on with."""
        self.bot_plays: set[str] = set()
        """Heroes, by name."""
        self.file: SaveFile | None = None
        self.news_from = 0
        """How many entries came before the latest choice of a person."""
        self._bot = SensibleBot(setup)
        self._retell()

    @classmethod
    def watching(cls, game: Game) -> "Sitting":
        """At the start of a game that has been played."""
        sitting = cls(game.setup, game.seed)
        for position in game.choices:
            sitting.take(sitting.game.legal_actions()[position])
        sitting.go_to(0)
        return sitting

    @property
    def entries(self) -> list[LogEntry]:
        return entries_of(self.game)

    def story(self) -> list[list[str]]:
        """The lines of each entry."""
        self._story += map(self._narrator.lines, self.entries[len(self._story) :])
        return self._story

    def take(self, action: Action, by_bot: bool = False) -> None:
        """A choice that a card stops with an error is taken back."""
        is_foreseen, news_from = action == self.next_ahead(), len(self.entries)
        try:
            self.game.apply(action)
        except LuError:
            self.go_to(len(self.behind), afresh=True)
            raise
        self.behind.append(Choice(self.game.choices[-1], str(action), by_bot))
        self.ahead = self.ahead[1:] if is_foreseen else []
        if not by_bot:
            self.news_from = news_from

    def next_ahead(self) -> Action | None:
        """None also where an edit has made that choice illegal."""
        if not self.ahead:
            return None
        position, words, _ = self.ahead[0]
        legal = self.game.legal_actions()
        alike = (it for it in (*legal[position : position + 1], *legal) if str(it) == words)
        return next(alike, None)

    def go_to(self, choices: int, afresh: bool = False) -> None:
        if afresh or choices < len(self.behind):
            self.behind, self.ahead = self.behind[:choices], self.behind[choices:] + self.ahead
            made = [choice.position for choice in self.behind]
            self.game = Game(self.game.setup, self.game.seed, Recorder(), made)
            self._retell()
            chosen = (at for at, it in enumerate(self.entries) if it["event"] == "chose")
            self.news_from = max(chosen, default=0)
        while len(self.behind) < choices and (action := self.next_ahead()):
            self.take(action)

    def undo(self) -> None:
        """Takes back a person's last choice, and all that the bot has done since."""
        own = [at for at, choice in enumerate(self.behind) if not choice.by_bot]
        self.go_to(own[-1] if own else 0)

    @property
    def is_for_the_bot(self) -> bool:
        """What the party decides together is the bot's only if every hero is."""
        decision = self.game.decision
        if decision is None:
            return False
        if decision.figure and decision.figure.is_hero:
            return decision.figure.name in self.bot_plays
        return bool(self.bot_plays) and all(
            hero.name in self.bot_plays for hero in self.game.state.heroes
        )

    def bot_choice(self) -> Action:
        assert self.game.decision
        return self._bot(self.game.state, self.game.decision)

    def again(self, setup: Setup) -> "Sitting":
        """The same seed with other cards. The choices so far lie ahead, as far as they hold."""
        return Sitting(setup, self.game.seed, self.behind + self.ahead)

    def _retell(self) -> None:
        self._narrator = Narrator(self.game.setup.book.pack)
        self._story: list[list[str]] = []
