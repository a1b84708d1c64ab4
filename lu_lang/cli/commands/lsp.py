from typing import Annotated

import typer


def command(
    stdio: Annotated[
        bool, typer.Option("--stdio", hidden=True, help="Some editors always pass this.")
    ] = True,
) -> None:
    """Run the language server, for an editor to start."""
    from lu_lang.lsp.server import serve

    serve()
