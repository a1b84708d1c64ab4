from typing import Annotated

import typer

from lu_lang.cli.options import PackOption, flag


def command(
    path: Annotated[
        str | None, typer.Argument(metavar="[PACK]", help="The same as --pack.")
    ] = None,
    pack: PackOption = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 0,
    no_browser: Annotated[bool, flag("--no-browser", "Only print the address.")] = False,
) -> None:
    """Write, explore and playtest a pack in the browser.

    Outside a pack, it offers to start one.
    """
    import os
    import sys
    import webbrowser
    from contextlib import suppress
    from pathlib import Path
    from threading import Thread

    from lu_lang.cli.output import say
    from lu_lang.diagnostics import UsageError
    from lu_lang.studio.serving import serve
    from lu_lang.workspace.finding import enclosing_pack, pack_root

    def ready(address: str) -> None:
        say(f"The studio is at {address}\nKeep this window open. Ctrl-C stops it.")
        sys.stdout.flush()
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if path and pack:
        raise UsageError("The studio opens one pack.", "Leave one of the two out.")
    named = path or pack
    root = pack_root(named) if named else enclosing_pack(Path.cwd())
    with suppress(KeyboardInterrupt):
        serve(root, named is None or os.path.exists(named), port, ready)
