"""Names of files that go wrong on some other machine, or in some editor."""

import re

_DEVICE = re.compile(r"(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\..*)?", re.I)
_FORBIDDEN = re.compile(r'[<>:"|?*\\\x00-\x1f]')
_MOST_BYTES = 255
# Backups, such as rooms.lu.bak and rooms.lu~, are left out on purpose.
_MISNAMED = re.compile(r"(.*?\.lu)(?:[. ]+|\b.*\.(?:txt|text|rtf|docx?|odt|pages|lnk))", re.I)
_IN_ICLOUD = re.compile(r"\.(.+\.lu)\.icloud", re.I)


def unportable(name: str) -> str | None:
    """Why a file or a folder of this name couldn't be made on every system."""
    if _DEVICE.fullmatch(name):
        return "Windows keeps that name for a device"
    if name.endswith((".", " ")):
        return "Windows drops a dot or a space at the end of a name"
    if sign := _FORBIDDEN.search(name):
        return f"Windows allows no {sign[0]!r} in a name"
    if len(name.encode(errors="replace")) > _MOST_BYTES:
        return "the name is too long"
    return None


def meant_name(name: str) -> str | None:
    """`rooms.lu`, for a file such as `rooms.lu.txt` that was meant as content but isn't read."""
    # Word keeps a lock file beside each one that is open.
    match = (_IN_ICLOUD if name.startswith((".", "~$")) else _MISNAMED).fullmatch(name)
    return match[1] if match else None
