"""What every screen is built from."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

from jinja2 import Environment
from nicegui import background_tasks, ui
from nicegui.events import GenericEventArguments

from lu_lang.diagnostics import LuError
from lu_lang.numerals import decimal
from lu_lang.progress import Task
from lu_lang.report.prose import prose
from lu_lang.report.templating import templates_of
from lu_lang.terminal.diagnostics import harmless


class View(ui.element, component="browser/view.js"):
    """A template's HTML. A part with `data-do="verb"` calls that action with its `data-with`."""

    def __init__(self, template: str, actions: Mapping[str, Callable[[str], object]] = {}) -> None:
        super().__init__()
        self._template, self._actions = f"{template}.html", actions
        self.props.update(html="", summons=0)
        self.classes(template)
        self.on("act", self._act)

    def show(self, **values: object) -> None:
        html = rendered(self._template, **values)
        if html != self.props["html"]:
            self.props["html"] = html

    def focus(self) -> None:
        """It travels with the HTML, so that no key falls between the two."""
        self.props["summons"] += 1

    def _act(self, event: GenericEventArguments) -> object:
        with refusals_shown():
            return self._actions[event.args["verb"]](event.args["argument"])
        return None


class Page(ui.element, component="browser/page.js"):
    """A page that the report makes. Its links to the source call `go_to` with a file and line."""

    def __init__(self, title: str, go_to: Callable[[str, int], None], fits: bool = False) -> None:
        """One that `fits` is as tall as its content."""
        super().__init__()
        self.props.update(name=title, fits=fits)
        self.classes("page")
        self.on("source", lambda event: go_to(event.args["file"], event.args["line"]))

    def show(self, html: str) -> None:
        self.run_method("show", html)

    def focus(self) -> None:
        self.run_method("focus")


def rendered(template: str, **values: object) -> str:
    return harmless(_templates().get_template(template).render(values))


@cache
def _templates() -> Environment:
    return templates_of("lu_lang.studio", decimal, prose)


class Latest:
    """Work in the background, of which only the newest matters."""

    def __init__(self) -> None:
        self._task: asyncio.Task[Any] | None = None

    def start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def run() -> None:
            await work()

        self.cancel()
        self._task = background_tasks.create(run())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()


def button(
    text: str, action: Callable[[], object], icon: str = "", main: bool = False
) -> ui.button:
    def click() -> object:
        with refusals_shown():
            return action()
        return None

    made = ui.button(text, on_click=click, icon=icon or None, color=None)
    return made.props("flat no-caps no-wrap :ripple=false").classes("main" if main else "plain")


@contextmanager
def dialog(
    title: str, lead: str = "", then: Callable[[], None] | None = None
) -> Iterator[ui.dialog]:
    """Opens at once, and is deleted when it closes. `then` takes the focus."""
    with ui.context.client.content, ui.dialog(value=True) as made:
        made.props.update({"aria-label": title, "transition-duration": 100})
        if then:
            made.props("no-refocus").on("hide", then)
        made.on("hide", made.delete)
        with ui.element().classes("sheet"):
            ui.label(title).classes("title").props("role=heading aria-level=2")
            if lead:
                ui.label(lead).classes("lead")
            yield made


def row(classes: str = "buttons") -> ui.element:
    return ui.element().classes(classes)


def field(label: str, value: str = "") -> ui.input:
    return ui.input(label, value=value).props("outlined dense spellcheck=false")


def choice(label: str, options: list[str], value: str | None = None) -> ui.select:
    chosen = value if value in options else next(iter(options), None)
    return ui.select(options, label=label, value=chosen).props("outlined dense options-dense")


def tell(message: str) -> None:
    html = str(prose(harmless(message)))
    ui.notify(html, html=True, position="bottom", multi_line=True, classes="told")


def refusal_text(error: LuError) -> str:
    return " ".join([error.message, *(it.message for it in error.diagnostics[:3]), *error.hints])


@contextmanager
def refusals_shown() -> Iterator[None]:
    try:
        yield
    except LuError as error:
        tell(refusal_text(error))


def progress_words(task: Task) -> str:
    return task.doing + (f": {task.done:,} of {task.total:,}" if task.total else "")
