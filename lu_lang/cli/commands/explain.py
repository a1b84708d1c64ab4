from typing import Annotated, Literal

import typer

from lu_lang.cli.output import say, say_json


def command(
    code: Annotated[str | None, typer.Argument(help="Leave it out to list the codes.")] = None,
    format: Annotated[
        Literal["text", "json", "markdown"],
        typer.Option("--format", help="How to write the result."),
    ] = "text",
) -> None:
    """Explain a diagnostic code, with an example that raises it and one that mends it."""
    from lu_lang.checks.registry import all_checks, check_named
    from lu_lang.render.check_pages import explanation_text, index_text, reference_page

    checks = [check_named(code)] if code else list(all_checks().values())
    if format == "json":
        keys = ("code", "severity", "summary", "explanation", "bad", "mended")
        say_json({"checks": [{key: getattr(check, key) for key in keys} for check in checks]})
    elif format == "markdown":
        say(reference_page(checks))
    else:
        say(explanation_text(checks[0]) if code else index_text(checks))
