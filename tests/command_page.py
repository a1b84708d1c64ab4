"""The reference page of the commands, from what `--help` says."""

import inspect

import typer

from lu_lang.cli.app import build_app, help_rows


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
        if records := help_rows(command.params, context):
            lines += ["", "| Takes | Meaning |", "|---|---|"]
            lines += [row(usage, help) for usage, help in records]
    return "\n".join(lines) + "\n"


def row(usage, help):
    usage = usage.replace("|", "\\|")
    return f"| `{usage}` | {' '.join(help.split())} |"
