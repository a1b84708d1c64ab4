"""Marks a picture, a page or a PDF as lu's own, so that it may be regenerated.

The mark holds a digest of the rest of the file, so one that somebody has edited is theirs.
"""

import re
import zlib
from hashlib import sha256

_MARK = b"Made by lu, and replaced by it unless edited. "
_PNG_END = 12
_KEYWORD = b"tEXtComment\0"
_MARKS = re.compile(re.escape(_MARK) + b"[0-9a-f]{16}")


def sealed(data: bytes, ending: str) -> bytes:
    """`ending` is `svg`, `html`, `dot`, `png` or `pdf`."""
    # Git may change the line ends of a text file, which is no edit.
    mark = _MARK + sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16].encode()
    at = {"png": len(data) - _PNG_END, "pdf": data.rfind(b"startxref")}.get(ending, len(data))
    return data[:at] + _wrapped(mark, ending) + data[at:]


def is_sealed(data: bytes, ending: str) -> bool:
    if ending in ("svg", "dot", "html"):
        data = data.replace(b"\r\n", b"\n")
    marks = _MARKS.findall(data)
    return bool(marks) and sealed(data.replace(_wrapped(marks[-1], ending), b""), ending) == data


def png_chunk(body: bytes) -> bytes:
    """`body` starts with the chunk's four-letter type."""
    return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def _wrapped(mark: bytes, ending: str) -> bytes:
    if ending == "png":
        return png_chunk(_KEYWORD + mark)
    return {"dot": b"// %s\n", "pdf": b"%% %s\n"}.get(ending, b"<!-- %s -->\n") % mark
