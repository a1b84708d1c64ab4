"""Refuses the pictures and fonts that could bring in other files."""

from io import BytesIO
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import fromstring

from lu_lang.workspace.art import NamedFile

_WITHIN = ("#", "data:image/png;", "data:image/jpeg;", "data:image/jpg;")
_EMBEDDING, _RESTRICTED = 0xF, 0x2


def picture_ending(file: NamedFile, data: bytes) -> str:
    """That of what it really is. Raises `Unreadable`."""
    if file.path.suffix.lower() != ".svg":
        return "png" if data.startswith(b"\x89PNG") else "jpg"
    try:
        elements = fromstring(data).iter()
    except (ParseError, ValueError, LookupError):
        raise file.refusal("is damaged, or isn't plain SVG", "Save it as plain SVG.") from None
    for element in elements:
        links = (to for name, to in element.items() if name.rpartition("}")[2] == "href")
        is_hyperlink = element.tag.rpartition("}")[2] == "a"
        if not is_hyperlink and not all(to.startswith(_WITHIN) for to in links):
            raise file.refusal("refers to another file", "Embed that one, or save it as a PNG.")
    return "svg"


def vet_font(file: NamedFile, data: bytes) -> None:
    """Raises `Unreadable`."""
    from fontTools.ttLib import TTCollection, TTFont

    try:
        is_collection = data.startswith(b"ttcf")
        fonts = TTCollection(BytesIO(data)).fonts if is_collection else [TTFont(BytesIO(data))]
        rights = [font["OS/2"].fsType & _EMBEDDING for font in fonts if "OS/2" in font]
    except Exception:  # fontTools raises whatever a bad offset runs into.
        raise damaged(file) from None
    if any("SVG " in font for font in fonts):
        problem = "has letters drawn in SVG, which can refer to other files"
        raise file.refusal(problem, "Use a version of it with plain or COLR letters.")
    if _RESTRICTED in rights:
        raise file.refusal("says that it may not be put in a PDF", "Use another font.")


def damaged(file: NamedFile) -> Exception:
    medium = file.medium
    return file.refusal(f"is damaged, or isn't a {medium.noun}", f"It must be {medium.formats}.")
