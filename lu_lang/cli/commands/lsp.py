import sys
from typing import Annotated

import typer

from lu_lang.diagnostics import UsageError


def command(
    stdio: Annotated[
        bool, typer.Option("--stdio", hidden=True, help="Some editors always pass this.")
    ] = True,
) -> None:
    """Run the language server, for an editor to start."""
    if sys.__stdin__ is None:
        raise UsageError("The language server can't listen: standard input is closed.")
    from lu_lang.lsp.server import serve

    serve()
