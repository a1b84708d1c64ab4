"""Small pieces of English that messages share."""

import re
from collections.abc import Iterable, Sequence


def listed(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short with a count after `most` items."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "z", "sh", "ch", "hero")):
        return noun + "es"
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun[:-1] + "ce" if noun.rpartition(" ")[2] == "die" else noun + "s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def megabytes(size: int) -> str:
    return f"{size // 10**6} MB"


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def quoted(name: str) -> str:
    """A card's name, or a text, as it is written in a file."""
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def ticked(words: Iterable[str]) -> list[str]:
    return [f"`{word}`" for word in words]


def runs(numbers: Iterable[int]) -> str:
    """`1..3, 7 and 9..10`."""
    groups: list[list[int]] = []
    for number in sorted(set(numbers)):
        if groups and groups[-1][1] == number - 1:
            groups[-1][1] = number
        else:
            groups.append([number, number])
    return listed(str(low) if low == high else f"{low}..{high}" for low, high in groups)


def did_you_mean(names: Sequence[str]) -> tuple[str, ...]:
    """The hint for some near names, or no hint where there are none."""
    return (f"Did you mean {listed(names, 'or')}?",) if names else ()
