"""Reads `--party`."""

from lu_lang.model.pack import Pack
from lu_lang.names import name_key


def party_in(pack: Pack, text: str) -> list[str]:
    """The names in a list with commas. A hero's own name may have commas too."""
    known = {
        name_key(name).replace(", ", ",") for it in pack.heroes for name in (it.name, *it.also)
    }
    words, names = text.split(","), []
    while words:
        runs = range(min(len(words), 5), 0, -1)
        joined = {size: ",".join(map(name_key, words[:size])) for size in runs}
        size = next((size for size in runs if joined[size] in known), 1)
        names.append(",".join(words[:size]).strip())
        del words[:size]
    return [name for name in names if name]
