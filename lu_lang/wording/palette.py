"""The colours and figures that pictures and print share. No colour carries a meaning alone."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import cycle

from lu_lang.model.looks import COLOURS
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.model.values import Range
from lu_lang.model.vocabulary import Trait
from lu_lang.numerals import per_hundred

_HUES = ("green", "sky", "blue", "orange", "red", "purple", "yellow")


def trait_colours(pack: Pack) -> dict[str, str]:
    """A trait that names no colour takes one that is still free. An expansion moves none."""
    hues: dict[str, str] = {}
    for traits in pack.by_layer(Trait):
        hues |= {trait.name: trait.colour.word for trait in traits if trait.colour}
        spare = cycle([hue for hue in _HUES if hue not in hues.values()] or _HUES)
        hues |= {trait.name: next(spare) for trait in traits if not trait.colour}
    return {trait.name: COLOURS[hues[trait.name]] for trait in pack.traits}


def die_colours(pack: Pack) -> dict[str, str]:
    """A die that names no colour, and isn't named after one, is white."""
    words = {die.name: die.colour.word if die.colour else die.name for die in pack.dice}
    return {name: COLOURS.get(word, COLOURS["white"]) for name, word in words.items()}


def blend(start: str, end: str, share: float) -> str:
    pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex()


def ink_on(colour: str) -> str:
    """Whichever of near-black and white reads better on a colour."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    return "#14181f" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 else "#ffffff"


def signed(number: int) -> str:
    """A change of Darkness as a tile shows it."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percentages(chances: Iterable[Fraction]) -> str:
    """`17` or `17–50`."""
    return "–".join(dict.fromkeys(map(per_hundred, chances)))


def span(numbers: Range) -> str:
    """`3–9`."""
    return spell(numbers).replace("..", "–")


def covering(ranges: Sequence[Range]) -> Range:
    return Range(low=min(each.low for each in ranges), high=max(each.high for each in ranges))


def depth_of(darkness: int, scale: Range) -> float:
    """0 at the light end of the scale, and 1 at the dark end."""
    return (darkness - scale.low) / max(1, scale.high - scale.low)
