from collections.abc import Iterator
from pathlib import PurePath

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.source import Source, Span


def find(context: Context) -> Iterator[Finding]:
    for path, meant in context.compilation.misnamed.items():
        name = PurePath(path).name
        message = f"`{name}` isn't read, because its name doesn't end in `.lu`."
        hint = f"Save it as plain text called `{meant}`, or move it out of the pack."
        if name.endswith(".icloud"):
            message = f"`{meant}` isn't read, because it is only in iCloud."
            hint = "In the Finder, choose Download Now."
        yield Finding(message, Span(Source(path, ""), 0, 0), (hint,))


CHECK = Check(
    code="misnamed-file",
    severity="warning",
    summary="A file looks like content, but its name keeps it out of the pack.",
    explanation=(
        "Notepad saves `rooms.lu` as `rooms.lu.txt` and TextEdit as `rooms.lu.rtf`, and both "
        'systems may hide that ending. In Notepad, save as type "All files". In TextEdit, choose '
        '"Make Plain Text" first.'
    ),
    bad='# file: pack.lu\npack "Mine"\n# file: rooms.lu.txt\nroom "Cellar" { exits: +1 }\n',
    mended='# file: pack.lu\npack "Mine"\n# file: rooms.lu\nroom "Cellar" { exits: +1 }\n',
    find=find,
)
