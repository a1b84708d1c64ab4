from typing import Annotated, Literal

import typer

from lu_lang.cli.output import say, say_json


def command(
    topic: Annotated[
        str | None,
        typer.Argument(
            help="A code, a kind such as `room`, `kinds`, or `phrases` for all of `steps`, "
            "`events`, `who`, `terms`, `stages` and `script`. By default, list the codes."
        ),
    ] = None,
    format: Annotated[
        Literal["text", "json", "markdown"],
        typer.Option("--format", help="How to write the result."),
    ] = "text",
) -> None:
    """Explain a finding's code, a kind's fields, or what effects and formulas can say."""
    from lu_lang.checks.registry import all_codes, check_named
    from lu_lang.model.kind_names import kind_meant
    from lu_lang.model.kinds import KINDS
    from lu_lang.model.phrasebook import TOPICS
    from lu_lang.terminal import check_pages, kind_pages, phrase_pages

    asked = (topic or "").lower()
    if topics := [it for it in TOPICS.values() if asked in (it.name, "phrases")]:
        if format == "json":
            say_json(phrase_pages.topics_json(topics))
        elif format == "markdown":
            say(phrase_pages.reference_page(topics))
        else:
            say(phrase_pages.topics_text(topics))
        return
    kind = topic and kind_meant(topic, KINDS)
    if kind or asked == "kinds":
        kinds = [kind] if kind else list(KINDS)
        if format == "json":
            say_json(kind_pages.kinds_json(kinds))
        elif format == "markdown":
            say(kind_pages.reference_page(kinds))
        else:
            say(kind_pages.kinds_text(kinds))
        return
    checks = [check_named(topic)] if topic else list(all_codes().values())
    if format == "json":
        keys = ("code", "severity", "summary", "explanation", "bad", "mended")
        say_json({"checks": [{key: getattr(check, key) for key in keys} for check in checks]})
    elif format == "markdown":
        say(check_pages.reference_page(checks))
    else:
        say(check_pages.explanation_text(checks[0]) if topic else check_pages.index_text(checks))
