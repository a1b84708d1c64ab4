"""The conversation of `lu play`: show the table, list the choices, read an answer."""

import os
import re
from pathlib import Path

from rich.text import Text

from lu_lang.api.games import SensibleBot, save_game
from lu_lang.cli.output import console, say
from lu_lang.cli.progress_line import make_way
from lu_lang.diagnostics import UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rules.movement import speed_of
from lu_lang.engine.state.decisions import Action, Decision
from lu_lang.model.base import Declared
from lu_lang.model.values import Card
from lu_lang.terminal import table_view
from lu_lang.terminal.diagnostics import harmless
from lu_lang.wording.narration import Narrator

_LEAD = re.compile(r" *(\d+\. )?")
_HELP = """\
A number takes that choice. In a fight, a hex such as C4 moves there. Also:
  undo        take back your last choice     look NAME   read a card, trait, die or track
  auto        let the bot make this choice   gear        list what each hero carries
  save FILE   save the game                  table       show the table again
  quit        stop playing                   help        show this
The first letter of each is enough."""


class Sitting:
    def __init__(self, game: Game, log: Path | None, resumed: bool) -> None:
        self.game = game
        self._log = log
        """Kept up to date after every choice."""
        self._bot = SensibleBot(game.setup)
        self._console = console()
        self._narrator, self._told = Narrator(), 0
        self._is_saved = True
        if resumed:
            self._catch_up()

    def run(self) -> None:
        say("Type a number to choose, or `help`.")
        while True:
            self._tell()
            self._keep_log()
            if self.game.decision is None or not self._take_answer(self.game.decision):
                return

    def _keep_log(self) -> None:
        """A full disk doesn't end a game under way: the players can save it elsewhere."""
        try:
            if self._log:
                self._save(self._log)
        except UsageError as error:
            if self._is_saved or self.game.decision is None:
                raise
            say(f"{error.message} Make room, or type `save FILE`.")

    def _catch_up(self) -> None:
        self._narrator = Narrator()
        for entry in entries_of(self.game):
            self._narrator.lines(entry)
        self._told = len(entries_of(self.game))

    def _tell(self) -> None:
        entries = entries_of(self.game)
        for entry in entries[self._told :]:
            self._say(*self._narrator.lines(entry))
        self._told = len(entries)

    def _say(self, *lines: str | Text) -> None:
        """A line that is too long goes on further in than it began, clear of a choice's number."""
        for line in lines:
            text = Text(harmless(line)) if isinstance(line, str) else line
            lead = _LEAD.match(text.plain)
            hang = " " * ((lead.end() if lead else 0) + 2)
            width = self._console.width
            parts = (
                text.wrap(self._console, max(len(hang), width - len(hang)))
                if text.cell_len > width
                else [text]
            )
            for at, part in enumerate(parts):
                part.rstrip()
                self._console.print(Text(hang * bool(at)) + part)

    def _take_answer(self, decision: Decision) -> bool:
        """Gives False when the players leave."""
        numbered = [action for action in decision.options if action.verb != "move"]
        is_new_check = decision.kind == "check" and entries_of(self.game)[-1]["event"] != "chose"
        is_new_view = is_new_check if self.game.setup.scene else decision.kind in ("act", "explore")
        self._show(decision, numbered, with_table=is_new_view)
        warned = False
        while True:
            try:
                make_way()
                word, _, rest = input("> ").strip().partition(" ")
            except EOFError:
                say()
                return False
            except KeyboardInterrupt:
                say()
                word, rest = "quit", ""
            word, rest = word.lower().rstrip("."), rest.strip().strip('"')
            picked = {str(at): action for at, action in enumerate(numbered, 1)}
            picked |= {it.text.lower(): it for it in decision.options if it.verb == "move"}
            if word in ("a", "auto"):
                picked[word] = self._bot(self.game.state, decision)
            if word in picked:
                self._is_saved = False
                self.game.apply(picked[word])
                return True
            if word in ("u", "undo") and self.game.choices:
                self._is_saved = False
                self.game = self.game.undo(1, Recorder())
                self._catch_up()
                say("Your last choice is taken back.")
                return True
            if word in ("q", "quit"):
                if self._is_saved or warned:
                    return False
                warned = True
                say("The game isn't saved. Type `save FILE`, or `quit` again to leave it.")
            elif word in ("t", "table"):
                self._show(decision, numbered, with_table=True)
            else:
                try:
                    self._aside(word, rest, len(numbered))
                except UsageError as error:
                    self._say(" ".join([error.message, *error.hints]))

    def _aside(self, word: str, rest: str, choices: int) -> None:
        if word in ("s", "save") and (rest or self._log):
            path = Path(rest).expanduser() if rest else self._log
            assert path
            if path != self._log and os.path.lexists(path):
                raise UsageError(f"{path} already exists.", "Choose another name.")
            self._save(path)
            self._log = path
            say(f"Saved, and kept up to date. To go on later: lu play --resume {path}")
        elif word in ("s", "save"):
            say("Say where: `save game.log`.")
        elif word in ("l", "look") and rest:
            self._say(*table_view.card_lines(self._looked_up(rest)))
        elif word in ("g", "gear"):
            self._say(*table_view.gear_lines(self.game.state))
        elif word in ("u", "undo"):
            say("There is nothing to take back.")
        elif word in ("h", "help", "?", "l", "look"):
            say(_HELP)
        else:
            say(f"Type a number from 1 to {choices}, or `help`.")

    def _looked_up(self, name: str) -> Declared:
        """A card comes before a word that is spelt alike. A second copy is shown as `Name #2`."""
        pack = self.game.setup.book.pack
        bare = re.sub(r"\s*#\d+$", "", name)
        found = pack.lookup(Card, name) or pack.lookup(Card, bare) or pack.lookup(Declared, bare)
        return found or pack.find(Card, bare)

    def _save(self, path: Path) -> None:
        save_game(self.game, path, force=True)
        self._is_saved = True

    def _show(self, decision: Decision, numbered: list[Action], with_table: bool) -> None:
        table = self.game.state
        lines = [Text(), *table_view.table_lines(table), Text()] if with_table else [Text()]
        *preamble, question = table_view.question_lines(decision)
        lines += [*map(Text, preamble), Text(question, "bold")]
        for at, action in enumerate(numbered, 1):
            option = table_view.option_text(table, decision, action)
            lines.append(Text.assemble((f"{at:>3}. ", "bold"), option))
        if decision.figure and len(numbered) < len(decision.options):
            speed = speed_of(table, decision.figure)
            lines.append(Text(f"     Or type a free hex within {speed} to move there.", "dim"))
        self._say(*lines)
