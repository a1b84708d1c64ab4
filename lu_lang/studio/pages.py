"""The studio's addresses, and the frame around its three parts."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import FastAPI
from nicegui import app, ui

from lu_lang.studio.desk import Desk, Workers
from lu_lang.studio.elements import button, row
from lu_lang.studio.errands import errand_buttons
from lu_lang.studio.exploring import Exploring
from lu_lang.studio.playing import Playing
from lu_lang.studio.starting import start_page
from lu_lang.studio.writing import Writing

_BROWSER = Path(__file__).with_name("browser")
_PARTS = {"write": "Write", "explore": "Explore", "play": "Play"}
_THEMES = {None: ("brightness_auto", True), True: ("dark_mode", False), False: ("light_mode", None)}
"""For following the system, dark and light: the icon, and which comes next."""


class Studio:
    def __init__(self, root: Path | None, may_save: bool) -> None:
        self._workers = Workers()
        self._desks = {root: Desk(root, self._workers, may_save)} if root else {}
        self._desk = self._desks[root] if root else None
        self._dark: bool | None = None

    def app_at(self, prefix: str) -> FastAPI:
        ui.page("/")(self._page)
        ui.page("/start")(self._start_page)
        app.on_shutdown(self._close)
        styles = (path.read_text("utf-8") for path in sorted(_BROWSER.glob("*.css")))
        ui.add_head_html(f"<style>{''.join(styles)}</style>", shared=True)
        outer = FastAPI(openapi_url=None)
        ui.run_with(
            outer,
            mount_path=prefix,
            title="lu studio",
            favicon=(_BROWSER / "icon.svg").read_text("utf-8"),
            language="en-US",
            dark=None,
            tailwind=False,
            gzip_middleware_factory=None,
            binding_refresh_interval=None,
            reconnect_timeout=30,
            show_welcome_message=False,
        )
        return outer

    def _close(self) -> None:
        for desk in self._desks.values():
            desk.close()
        self._workers.stop()

    def _open(self, root: Path, may_save: bool) -> None:
        if root not in self._desks:
            self._desks[root] = Desk(root, self._workers, may_save)
        self._desk = self._desks[root]
        ui.navigate.to("/")

    def _start_page(self) -> None:
        ui.dark_mode(self._dark)
        start_page(self._open)

    def _page(self, part: str = "write") -> None:
        if self._desk is None:
            return self._start_page()
        return _Tab(self._desk, self._theme_button).open_at(part)

    def _theme_button(self) -> None:
        mode = ui.dark_mode(self._dark)

        def turn() -> None:
            self._dark = mode.value = _THEMES[mode.value][1]
            switch.icon = _THEMES[self._dark][0]

        switch = button("", turn, _THEMES[self._dark][0])
        switch.props["aria-label"] = switch.props["title"] = "Light or dark"


class _Tab:
    """One tab of the browser. A part works only while it is in view."""

    def __init__(self, desk: Desk, theme_button: Callable[[], None]) -> None:
        self._desk, self._part = desk, "write"
        ui.page_title(f"{desk.title} · lu studio")
        with ui.element("header").classes("top"):
            ui.link("lu", "/start").classes("logo").props('aria-label="Start page"')
            self._title = ui.label().classes("pack-name")
            with ui.element("nav").props('aria-label="Parts of the studio"'):
                self._switches = {
                    name: button(label, partial(self.show, name)) for name, label in _PARTS.items()
                }
            with row("buttons tools"):
                errand_buttons(desk)
                self._save = button("Save", lambda: self._writing.save(), "save", main=True)
                theme_button()
        self._trouble = ui.label().classes("banner bad").props("role=alert")
        self._trouble.visible = False
        with ui.element("main"):
            self._writing = Writing(desk, lambda: self.show("write"))
            self._parts: dict[str, Writing | Exploring | Playing] = {
                "write": self._writing,
                "explore": Exploring(desk, self._writing.go_to_line),
                "play": Playing(desk, self._writing.go_to_first_finding),
            }
        self._listen()

    def _listen(self) -> None:
        ui.add_body_html(f"<script>{(_BROWSER / 'keys.js').read_text('utf-8')}</script>")
        ui.on("part", lambda event: self.show(list(_PARTS)[event.args]))
        ui.on("save", self._writing.save)

    def open_at(self, part: str) -> None:
        self._bring_forward(part)
        ui.context.client.on_connect(self._arrive)
        ui.context.client.on_disconnect(self._leave)

    def show(self, part: str) -> None:
        self._parts[self._part].rest()
        self._bring_forward(part)
        ui.navigate.history.replace(f"?part={self._part}")
        self._refresh()
        self._parts[self._part].focus()

    def _bring_forward(self, part: str) -> None:
        self._part = part if part in _PARTS else "write"
        for name, each in self._parts.items():
            each.frame.visible = name == self._part
            self._switches[name].props["aria-current"] = "page" if name == self._part else "false"

    def _arrive(self) -> None:
        self._desk.listeners.add(self._refresh)
        self._desk.start()
        self.show(self._part)

    def _refresh(self) -> None:
        desk = self._desk
        self._title.text = desk.title
        self._trouble.text, self._trouble.visible = desk.trouble, bool(desk.trouble)
        self._save.text = "Save" if desk.files.unsaved else "Saved"
        self._save.props["data-unsaved"] = str(bool(desk.files.unsaved)).lower()
        self._parts[self._part].refresh()

    def _leave(self) -> None:
        """A new connection can come before the old one is missed."""
        if not ui.context.client.has_socket_connection:
            self._desk.listeners.discard(self._refresh)
            self._parts[self._part].rest()
