from pathlib import Path
from typing import Annotated, Literal

import typer

from lu_lang.cli.options import ForceOption, PackOption, option
from lu_lang.cli.progress_line import make_way


def command(
    pack: PackOption = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Write the model's JSON Schema instead.")
    ] = False,
    output: Annotated[
        Path | None, option("--output -o", "FILE", "A .json file. By default, print the text.")
    ] = None,
    force: ForceOption = False,
    format: Annotated[
        Literal["json"] | None, typer.Option("--format", help="Write a refusal as JSON too.")
    ] = None,
) -> None:
    """Write the checked model as JSON."""
    import json

    from lu_lang.api.packs import load
    from lu_lang.model.pack import Pack
    from lu_lang.workspace.ownership import write_outputs

    model = Pack.model_json_schema() if schema else load(pack).model_dump(mode="json")
    text = json.dumps(model, indent=2) + "\n"
    if output:
        write_outputs({output: text}, force=force)
    else:
        make_way()
        print(text, end="")
