"""The reference page of the commands, from what `--help` says."""

import inspect
import re

import typer

from lu_lang.cli.app import build_app


def command_page():
    commands = dict(sorted(typer.main.get_command(build_app()).commands.items()))
    lines = [
        "# Commands",
        "",
        "`lu COMMAND --help` shows the same in the terminal, and `python -m tests.regenerate`",
        "writes this page.",
        "",
        " · ".join(f"[{name}](#lu-{name})" for name in commands),
    ]
    for name, command in commands.items():
        context = typer.Context(command)
        lines += ["", f"## lu {name}", "", inspect.cleandoc(command.help)]
        if records := [it for param in command.params if (it := param.get_help_record(context))]:
            lines += ["", "| Takes | Meaning |", "|---|---|"]
            lines += [row(usage, help) for usage, help in records]
    return "\n".join(lines) + "\n"


def row(usage, help):
    """A Python type, such as `<list[str]>`, tells a designer nothing. A list of choices stays."""
    usage = re.sub(r" <[^|>]*>", "", usage).replace("|", "\\|")
    return f"| `{usage}` | {' '.join(help.split())} |"
