"""Line ends and the byte-order mark are the editor's and git's business, so an edit keeps them."""

from codecs import BOM_UTF8


def saved_like(text: str, before: bytes) -> bytes:
    """`text` has `\\n` line ends. It gets those that most lines had `before`."""
    if 2 * before.count(b"\r\n") > before.count(b"\n"):
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if before.startswith(BOM_UTF8) else "utf-8")
