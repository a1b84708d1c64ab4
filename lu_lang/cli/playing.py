"""The conversation of `lu play`: show the table, list the choices, read an answer."""

import os
import re
import sys
from pathlib import Path

from rich.text import Text

from lu_lang.bots.bot import Bot
from lu_lang.bots.hints import hint
from lu_lang.cli.output import console, say
from lu_lang.cli.progress_line import make_way
from lu_lang.diagnostics import LuError, UsageError
from lu_lang.engine.game import Game
from lu_lang.engine.log import Recorder, entries_of
from lu_lang.engine.rules.movement import speed_of
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.decisions import Decision
from lu_lang.model.base import Declared
from lu_lang.model.values import Card
from lu_lang.saved_games.save_file import SaveFile
from lu_lang.terminal import table_view
from lu_lang.terminal.diagnostics import harmless
from lu_lang.wording.narration import Narrator

_LEAD = re.compile(r" *(\d+\. )?")
_HELP = """\
A number takes that choice. In a fight, a hex such as C4 moves there. Also:
  undo        take back your last choice     look NAME   read a card, trait, die or track
  hint        ask the expert bot, and why    gear        list what each hero carries
  auto        let the bot make this choice   table       show the table again
  save FILE   save the game                  help        show this
  quit        stop playing
The first letter of each is enough, but `h` is for `help`."""


class Sitting:
    def __init__(self, game: Game, bot: Bot, file: SaveFile | None, resumed: bool) -> None:
        self.game = game
        self._file = file
        """Kept up to date after every choice."""
        self._bot = bot
        self._console = console()
        self._narrator, self._told = Narrator(game.setup.book.pack), 0
        self._is_saved = True
        if resumed:
            self._catch_up()

    def run(self) -> None:
        say("Type a number to choose, or `help`.")
        while True:
            self._tell()
            self._keep_log()
            is_lost_by_leaving = self._file and not self._is_saved
            if not (self.game.decision or is_lost_by_leaving) or not self._take_answer():
                return

    def _keep_log(self) -> None:
        """A full disk doesn't end a game under way: the players can save it elsewhere."""
        try:
            if self._file:
                self._save(self._file)
        except UsageError as error:
            if not self.game.choices:
                raise
            say(f"{error.message} Type `save FILE` to keep the game elsewhere.")

    def _catch_up(self) -> None:
        self._narrator = Narrator(self.game.setup.book.pack)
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

    def _take_answer(self) -> bool:
        """Gives False when the players leave. No error here ends the game."""
        decision = self.game.decision
        numbered = [action for action in self.game.legal_actions() if action.verb != "move"]
        picked = {str(at): action for at, action in enumerate(numbered, 1)}
        picked |= {it.text.lower(): it for it in self.game.legal_actions() if it.verb == "move"}
        if decision:
            self._show(decision, numbered, with_table=self._is_new_view(decision))
        warned = False
        while answer := _read_answer():
            word, rest = answer
            try:
                if decision and word in ("a", "auto"):
                    return self._apply(self._bot.player_of(self.game)(self.game.state, decision))
                if word in picked:
                    return self._apply(picked[word])
                if word in ("u", "undo") and self.game.choices:
                    self._take_back(1)
                    say("Your last choice is taken back.")
                    return True
                if word in ("q", "quit"):
                    if self._is_saved or warned:
                        return False
                    warned = True
                    say("The game isn't saved. Type `save FILE`, or `quit` again to leave it.")
                elif decision and word == "hint":
                    self._give_hint(decision, numbered)
                elif decision and word in ("t", "table"):
                    self._show(decision, numbered, with_table=True)
                else:
                    self._aside(word, rest, len(numbered))
            except LuError as error:
                self._say(" ".join([error.message, *error.hints]))
        return False

    def _give_hint(self, decision: Decision, numbered: list[Action]) -> None:
        try:
            action, reason = hint(self.game)
        except KeyboardInterrupt:
            return
        answer = action.text if action.verb == "move" else numbered.index(action) + 1
        option, _ = table_view.option_parts(self.game.state, decision, action)
        self._say(f"The expert would type {answer}: {option.rstrip('.')}.", reason)

    def _is_new_view(self, decision: Decision) -> bool:
        if self.game.setup.scene:
            return decision.kind == "check" and entries_of(self.game)[-1]["event"] != "chose"
        return decision.kind in ("act", "explore")

    def _apply(self, action: Action) -> bool:
        made = len(self.game.choices)
        self._is_saved = False
        try:
            self.game.apply(action)
        except (LuError, KeyboardInterrupt) as error:
            why = [error.message, *error.hints] if isinstance(error, LuError) else []
            self._take_back(len(self.game.choices) - made)
            self._say(" ".join([*why, "That choice is taken back."]))
        return True

    def _take_back(self, choices: int) -> None:
        self._is_saved = False
        self.game = self.game.undo(choices, Recorder())
        self._catch_up()

    def _aside(self, word: str, rest: str, choices: int) -> None:
        if word in ("s", "save") and (file := self._file_called(rest) if rest else self._file):
            self._save(file)
            self._file = file
            say(f"Saved, and kept up to date. To go on later: lu play --resume {file.path}")
        elif word in ("s", "save"):
            say("Say where: `save game.log`.")
        elif word in ("l", "look") and rest:
            self._say(*table_view.card_lines(self._looked_up(rest)))
        elif word in ("g", "gear"):
            self._say(*table_view.gear_lines(self.game.state))
        elif word in ("u", "undo"):
            say("There is nothing to take back.")
        elif word in ("h", "help", "?", "l", "look") or not choices:
            say(_HELP)
        else:
            say(f"Type a number from 1 to {choices}, or `help`.")

    def _file_called(self, name: str) -> SaveFile:
        if name.startswith("~") and name[1:2] not in ("/", os.sep):
            how = f"For your home folder, type `save ~/{name[1:] or 'game.log'}`."
            raise UsageError("`~` needs a slash after it.", how)
        if not name.isprintable():
            raise UsageError("A file's name can't have that character.")
        path = Path(os.path.expanduser(name))
        if self._file and path == self._file.path:
            return self._file
        if os.path.lexists(path):
            raise UsageError(f"{path} already exists.", "Choose another name.")
        return SaveFile(path)

    def _looked_up(self, name: str) -> Declared:
        """A card comes before a word that is spelt alike. A second copy is shown as `Name #2`."""
        pack = self.game.setup.book.pack
        bare = re.sub(r"\s*#\d+$", "", name)
        found = pack.lookup(Card, name) or pack.lookup(Card, bare) or pack.lookup(Declared, bare)
        return found or pack.find(Card, bare)

    def _save(self, file: SaveFile) -> None:
        meant = file.path
        file.save(self.game)
        self._is_saved = True
        if file.path != meant:
            say(f"{meant} has been changed meanwhile, so this game is now kept in {file.path}.")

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


def _read_answer() -> tuple[str, str] | None:
    """The first word and the rest, or None when a script has no more to say."""
    make_way()
    try:
        word, _, rest = input("> ").strip().partition(" ")
    except UnicodeDecodeError:
        return "", ""
    except (EOFError, KeyboardInterrupt) as stop:
        say()
        if isinstance(stop, KeyboardInterrupt) or sys.stdin.isatty():
            return "quit", ""
        say("There is no more input, so the game stops here.", stderr=True)
        return None
    return word.lower().rstrip("."), rest.strip().strip('"')
