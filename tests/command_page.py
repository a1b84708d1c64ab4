"""The reference page of the commands, from what `--help` says."""

import inspect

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
            lines += [f"| `{in_a_cell(usage)}` | {in_a_cell(help)} |" for usage, help in records]
    return "\n".join(lines) + "\n"


def in_a_cell(text):
    return " ".join(text.split()).replace("|", "\\|")
