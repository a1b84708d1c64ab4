"""The files that a save points at."""

from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from PIL import Image

from lu_lang.diagnostics import UsageError
from lu_lang.printing.stock import Pixels, Stock

_MOST_PIXELS = 4096
_MOST_SLOTS = (10, 7)
_LONGEST_CARD = 1024


class CardSheet(NamedTuple):
    faces: str
    back: str
    """Both are addresses."""
    across: int
    down: int


class Pictures:
    """Tabletop Simulator remembers a file by its address, so each is named for its content."""

    def __init__(self, folder: Path, web_address: str | None) -> None:
        self._folder, self._web_address = folder, web_address
        self.files: dict[str, bytes] = {}
        self.showing: dict[Path, tuple[str, str | None]] = {}
        """For each printed image, the files that have it and its back."""
        if web_address is not None and not _is_web_folder(web_address):
            hint = "Give that of a folder, such as https://example.com/my-game."
            raise UsageError(f"{web_address} isn't a web address that files can go under.", hint)

    def add(self, stem: str, ending: str, data: bytes) -> str:
        """Gives its address."""
        return self._address(self._keep(stem, ending, data))

    def _keep(self, stem: str, ending: str, data: bytes) -> str:
        name = f"{stem}-{sha256(data).hexdigest()[:8]}.{ending}"
        self.files[name] = data
        return name

    def _address(self, name: str) -> str:
        if self._web_address:
            return f"{self._web_address.rstrip('/')}/{quote(name)}"
        # It reads what follows as a plain path, with nothing escaped.
        return f"file:///{(self._folder.resolve() / name).as_posix().lstrip('/')}"

    def add_piece(self, stem: str, image: Path, stock: Stock) -> str:
        name = self._keep(stem, "png", _png(_trimmed(image, stock, _MOST_PIXELS)))
        self.showing[image] = name, None
        return self._address(name)

    def add_cloth(self) -> str:
        return self.add("cloth", "png", _png(Image.new("RGB", (440, 260), "#2c4038")))

    def add_sheet(self, stem: str, fronts: Sequence[Path], back: Path, stock: Stock) -> CardSheet:
        """The last slot is the face that is shown for a hidden card, so it has the back."""
        hidden = _trimmed(back, stock, _LONGEST_CARD)
        width, height = hidden.size
        # The program takes no sheet with a single row or column.
        down = max(2, ceil((len(fronts) + 1) / _most_slots(stock)[0]))
        across = max(2, ceil((len(fronts) + 1) / down))
        sheet = Image.new("RGB", (across * width, down * height))
        for slot, front in enumerate(fronts):
            row, column = divmod(slot, across)
            sheet.paste(_trimmed(front, stock, _LONGEST_CARD), (column * width, row * height))
        sheet.paste(hidden, ((across - 1) * width, (down - 1) * height))
        names = (
            self._keep(stem, "png", _png(sheet)),
            self._keep(f"{stem}-back", "png", _png(hidden)),
        )
        self.showing |= dict.fromkeys(fronts, names)
        return CardSheet(self._address(names[0]), self._address(names[1]), across, down)


def cards_a_sheet(stock: Stock) -> int:
    across, down = _most_slots(stock)
    return across * down - 1


def outline(stock: Stock) -> Pixels:
    """The program cuts a regular hexagon out of a square."""
    return (max(stock.cut), max(stock.cut)) if stock.hexagon else stock.cut


def _most_slots(stock: Stock) -> Pixels:
    width, height = _within(outline(stock), _LONGEST_CARD)
    return min(_MOST_SLOTS[0], _MOST_PIXELS // width), min(_MOST_SLOTS[1], _MOST_PIXELS // height)


def _within(size: Pixels, longest: int) -> Pixels:
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _trimmed(file: Path, stock: Stock, longest: int) -> Image.Image:
    with Image.open(file) as printed:
        image = printed.convert("RGB")
    width, height = outline(stock)
    trimmed = Image.new("RGB", (width, height), image.getpixel((0, 0)))
    trimmed.paste(image, ((width - image.width) // 2, (height - image.height) // 2))
    return trimmed.resize(_within((width, height), longest), Image.Resampling.HAMMING)


def _png(image: Image.Image) -> bytes:
    data = BytesIO()
    image.save(data, "png", compress_level=3)
    return data.getvalue()


def _is_web_folder(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and not {*address} & {*" ?#"}
