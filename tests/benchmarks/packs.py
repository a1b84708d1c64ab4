"""Generated content for the benchmarks. It is varied, so that caching can't flatter it."""

import random
import re
from pathlib import Path

from lu_lang.workspace.finding import bundled_packs, files_of

TRAITS = ["steam", "electric", "fields", "chemical", "holy", "unholy"]
DICE = ["white", "black", "blue", "red"]


def cards(count, seed=0):
    """Plain data for encounters, the same for lu and for its peers."""
    chance = random.Random(seed)
    for number in range(count):
        low = chance.randint(1, 18)
        yield {
            "name": f"Creature {number}",
            "traits": chance.sample(TRAITS, chance.randint(1, 2)),
            "low": low,
            "high": chance.randint(low, 20),
            "health": chance.randint(1, 40),
            "pools": [[chance.randint(1, 5), die] for die in chance.sample(DICE, 2)],
            "move": chance.randint(0, 6),
            "copies": chance.randint(1, 4),
            "flavour": f"Seen {chance.randint(2, 999)} times near arch {number}.",
        }


VOCABULARY = "".join(f"trait {trait}\n" for trait in TRAITS) + "".join(
    f"die {die} {{ faces: 3 dot, 3 blank }}\n" for die in DICE
)


def card_text(card):
    """Nine lines."""
    attack = " + ".join(f"{count} {die}" for count, die in card["pools"])
    return (
        f'encounter "{card["name"]}" {{\n  traits: {", ".join(card["traits"])}\n'
        f"  darkness: {card['low']}..{card['high']}\n  health: {card['health']}\n"
        f"  attack: {attack}\n  move: {card['move']}\n  copies: {card['copies']}\n"
        f'  flavour: "{card["flavour"]}"\n}}\n'
    )


def many_cards(folder, count, files=100):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.lu").write_text('pack "Many"\n' + VOCABULARY)
    texts = [card_text(card) for card in cards(count)]
    for number in range(files):
        (folder / f"cards-{number}.lu").write_text("".join(texts[number::files]))
    return folder


_REPEATED = "room|encounter|quest|boss|mission|weapon|attachment|armour|gadget|bomb|potion|treasure"
_DECLARATION = re.compile(rf'^(?:{_REPEATED}) "[^"]*" \{{(?:[^\n]*\}}$|.*?^\}})', re.M | re.S)


def times(folder, factor, seed=0):
    """London Underground with `factor` times its rooms, cards, quests, bosses and missions.

    Each copy has names of its own, and exits, ranges and boss numbers that are nudged at random.
    """
    chance = random.Random(seed)
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.lu").write_text('pack "Larger" { extends: "london-underground" }\n')
    source = "\n".join(file.read_text() for file in files_of(bundled_packs()["london-underground"]))
    declarations = _DECLARATION.findall(source)
    text = re.sub(r"^ *also:.*\n", "", "\n".join(declarations), flags=re.M)

    def nudged(match, low, high):
        return str(min(high, max(low, int(match[0]) + chance.randint(-1, 1))))

    for copy in range(1, factor):
        new = re.sub(r'^(\w+ "[^"]*|  boss: "[^"]*)"', rf'\1 {copy}"', text, flags=re.M)
        new = re.sub(r"(?<=exits: )[-+]?\d+", lambda match: nudged(match, -4, 4), new)
        new = re.sub(
            r"(?<=\.\.)\d+$",
            lambda m: m[0] if int(m[0]) > 19 else str(int(m[0]) + chance.randint(0, 1)),
            new,
            flags=re.M,
        )
        new = re.sub(r"(?<= > )\d\d$", lambda match: nudged(match, 12, 40), new, flags=re.M)
        (folder / f"copy-{copy}.lu").write_text(new + "\n")
    return folder
