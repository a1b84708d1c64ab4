"""Listens on loopback, and serves the studio until Ctrl-C."""

import gc
import secrets
import socket
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from lu_lang.diagnostics import UsageError


def serve(root: Path | None, may_save: bool, port: int, ready: Callable[[str], None]) -> None:
    """`ready` is given the address early: a browser can start while the libraries load."""
    if not find_spec("nicegui"):
        hint = 'Install it with `pip install ".[studio]"` in a checkout.'
        raise UsageError("The studio needs NiceGUI, which isn't installed.", hint)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        hint = "Leave --port out, and lu picks a free one."
        raise UsageError(f"Port {port} can't be used: {error.strerror}.", hint) from None
    with listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        ready(f"http://127.0.0.1:{port}/{token}/")
        import uvicorn

        from lu_lang.studio.guard import Guard
        from lu_lang.studio.pages import Studio

        app = Guard(Studio(root, may_save).app_at(f"/{token}"), port, token)
        # A compilation is many objects and few cycles, so frequent collections would only cost.
        gc.freeze()
        gc.set_threshold(300_000)
        config = uvicorn.Config(
            app,
            log_level="warning",
            proxy_headers=False,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])
