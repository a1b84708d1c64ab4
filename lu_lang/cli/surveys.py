"""Options of the commands that go over every mission, and play games only as a part of that."""

from typing import Annotated

import typer

MissionsOption = Annotated[
    list[str] | None,
    typer.Option("--mission", "-m", metavar="NAME", help="Only this one. Can be repeated."),
]
GamesOption = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        help="The games in each batch, or 0 for none. By default, fewer with more missions.",
    ),
]
