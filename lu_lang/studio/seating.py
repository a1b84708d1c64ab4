"""The ways to begin a game: afresh, with the same seed, from a log, or from a simulation."""

import re
import secrets
from collections.abc import Callable
from functools import partial

from nicegui import ui

from lu_lang.api import games
from lu_lang.diagnostics import ContentError, LuError, UsageError
from lu_lang.english import capitalised
from lu_lang.model.pack import Pack
from lu_lang.saved_games.content import content_of
from lu_lang.saved_games.save_file import SaveFile
from lu_lang.studio import jobs
from lu_lang.studio.desk import Desk
from lu_lang.studio.elements import (
    Latest,
    View,
    button,
    choice,
    dialog,
    field,
    progress_words,
    refusal_text,
    refusals_shown,
    row,
    tell,
)
from lu_lang.studio.errands import path_in
from lu_lang.studio.sitting import Sitting


class Seating:
    def __init__(
        self,
        desk: Desk,
        seat: Callable[[Sitting], None],
        to_table: Callable[[], None],
        to_mistake: Callable[[], None],
    ) -> None:
        self._desk, self._seat, self._to_table = desk, seat, to_table
        with row("buttons seating"):
            self._mission = choice("Mission or scene", []).classes("mission")
            self._party = ui.select([], label="Party, if not the usual", multiple=True)
            self._party.props("outlined dense options-dense").classes("party")
            self._seed = field("Seed, or any").classes("seed")
            self._new = button("New game", self._begin, "casino", main=True)
            self._again = button("Same seed again", self._begin_again, "replay")
            self._save = button("Save game", self._ask_where_to_save)
            button("Open a log", self._ask_for_log)
            self._telling = button("Telling games", self._find_telling_games)
        self._notice = View(
            "seating", {"again": lambda _: self._begin_again(), "mend": lambda _: to_mistake()}
        )

    def refresh(self) -> None:
        compilation, sitting = self._desk.compilation, self._desk.sitting
        pack = compilation.pack
        names = [it.name for it in (*pack.missions, *pack.scenes)]
        if names != self._mission.options:
            wanted = self._mission.value or (sitting and sitting.game.setup.mission.name)
            chosen = wanted if wanted in names else next(iter(names), None)
            self._mission.set_options(names, value=chosen)
        if (heroes := [hero.name for hero in pack.heroes]) != self._party.options:
            self._party.set_options(heroes, value=[])
        self._again.visible = self._save.visible = sitting is not None
        for each in (self._new, self._again, self._telling):
            each.enabled = bool(names) and not compilation.diagnostics
        played = sitting.game.setup.book.pack if sitting else pack
        self._notice.show(
            mistakes=len(compilation.diagnostics),
            has_missions=bool(names),
            is_playing=bool(sitting),
            is_stale=played is not pack and content_of(played.sources) != content_of(pack.sources),
        )

    def focus(self) -> None:
        if self._new.enabled:
            ui.run_javascript(f"setTimeout(() => getHtmlElement({self._new.id}).focus())")
        else:
            self._notice.focus()

    def _pack(self) -> Pack:
        if mistakes := self._desk.compilation.diagnostics:
            raise ContentError("This pack has mistakes to mend first.", diagnostics=mistakes)
        return self._desk.compilation.pack

    def _setup(self) -> games.Setup:
        return games.prepare(self._pack(), self._mission.value, self._party.value or None)

    def _begin(self) -> None:
        typed = (self._seed.value or "").strip()
        if typed and not re.fullmatch(r"-?\d{1,18}", typed):
            raise UsageError("A seed is a whole number.")
        self._seat(Sitting(self._setup(), int(typed) if typed else secrets.randbelow(1_000_000)))

    def _begin_again(self) -> None:
        if sitting := self._desk.sitting:
            old = sitting.game.setup
            party = [hero.name for hero in old.party]
            self._seat(sitting.again(games.prepare(self._pack(), old.mission.name, party)))

    def _ask_where_to_save(self) -> None:
        desk, sitting = self._desk, self._desk.sitting
        assert sitting

        def save() -> None:
            with refusals_shown():
                path = path_in(desk, name.value)
                file = sitting.file if sitting.file and sitting.file.path == path else None
                if file is None and path.exists():
                    raise UsageError(f"{path} already exists.", "Choose another name.")
                file = file or SaveFile(path)
                file.save(sitting.game)
                sitting.file = file
                tell(f"Saved as {file.path}.")
                shown.close()

        words = re.findall(r"\w+", f"{sitting.game.setup.mission.name} {sitting.game.seed}".lower())
        usual = str(sitting.file.path) if sitting.file else f"games/{'-'.join(words)}.log"
        with dialog("Save the game", f"It goes in {desk.output_folder}.", self._to_table) as shown:
            name = field("File", usual).props("autofocus").on("keydown.enter", save)
            with row():
                button("Cancel", shown.close)
                button("Save", save, main=True)

    def _ask_for_log(self) -> None:
        def open_log(resume: bool) -> None:
            file = SaveFile(path_in(self._desk, name.value))
            game, divergence = games.load_game(file.read(), self._desk.root)
            sitting = Sitting.watching(game)
            if resume:
                sitting.go_to(len(game.choices))
                sitting.file = None if divergence else file
            if divergence:
                tell(" ".join(divergence.lines()))
            if (played := game.setup.mission.name) in self._mission.options:
                self._mission.value = played
            shown.close()
            self._seat(sitting)

        folder = self._desk.output_folder
        logs = [*folder.glob("games/*.log"), *folder.glob("*.log")]
        names = sorted(path.relative_to(folder).as_posix() for path in logs)
        lead = f"One in {folder}, or any other by its whole path."
        with dialog("Open a log", lead, self._to_table) as shown:
            name = field("File", names[0] if names else "").props("autofocus")
            View("logs", {"pick": name.set_value}).show(names=names)
            with row():
                button("Cancel", shown.close)
                button("Step through it", partial(open_log, False))
                button("Resume", partial(open_log, True), main=True)

    def _find_telling_games(self) -> None:
        setup, working = self._setup(), Latest()
        found: dict[str, tuple[int, list[int]]] = {}
        if setup.scene:
            raise UsageError("Only a mission has telling games.")
        party = [hero.name for hero in setup.party]
        job = partial(jobs.telling_games, self._desk.unsaved, setup.mission.name, party)

        def watch(kind: str) -> None:
            seed, choices = found[kind]
            shown.close()
            self._seat(Sitting.watching(games.Game(setup, seed, choices=choices)))

        def show(note: str) -> None:
            view.show(note=note, games=[(it, capitalised(it), found[it][0]) for it in found])

        async def simulate() -> None:
            try:
                worker = self._desk.workers.errands
                found.update(await worker.result(job, lambda task: show(progress_words(task))))
                show("")
            except LuError as error:
                show(refusal_text(error))

        lead = f"Bots play {setup.mission.name}, and you can step through the games that stand out."
        with dialog("Telling games", lead, self._to_table) as shown:
            view = View("telling", {"watch": watch})
            with row():
                button("Close", shown.close)
        shown.on("before-hide", working.cancel)
        show("Playing games…")
        working.start(simulate)
