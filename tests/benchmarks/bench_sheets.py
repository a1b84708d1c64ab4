"""Export and import as whole processes, beside the time that openpyxl takes only to read."""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import LU, Row, against, duration, process

READ = "import sys, openpyxl; openpyxl.load_workbook(sys.argv[1])"


def run():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from _both_ways("the shipped game", "london-underground", folder / "shipped")
        for cards in (4_000, 40_000):
            pack = folder / f"pack{cards}"
            pack.mkdir()
            (pack / "pack.lu").write_text(_pack(cards), "utf-8")
            yield from _both_ways(f"{cards:,} cards", pack, folder / str(cards))


def _both_ways(what, pack, folder):
    for form, sheets in (("XLSX", folder / "cards.xlsx"), ("CSV", folder / "csv")):
        taken, peak = process([*LU, "export", "-p", pack, "-o", sheets, "--force"], repeats=1)
        yield Row(f"`lu export`, {what}, {form}", f"{duration(taken)}, {peak:.0f} MB")
        taken, peak = process([*LU, "import", sheets, "-o", folder / form], repeats=1)
        peer = ""
        if form == "XLSX":
            reading, _ = process([sys.executable, "-c", READ, sheets], repeats=1)
            peer = against("openpyxl, only reading", reading, taken)
        yield Row(f"`lu import`, {what}, {form}", f"{duration(taken)}, {peak:.0f} MB", peer)
        taken, peak = process([*LU, "import", sheets, "-o", folder / form], repeats=1)
        yield Row(f"`lu import` back, {what}, {form}", f"{duration(taken)}, {peak:.0f} MB")


def _pack(cards):
    chance = random.Random(1)
    lines = ['pack "Big"', "trait damp", "trait haunted", "die bone { faces: 3 dot, 3 blank }"]
    for number in range(cards):
        low = chance.randint(1, 15)
        lines.append(f"""encounter "Creature {number}" {{
  traits: {chance.choice(["damp", "haunted", "damp, haunted"])}
  darkness: {low}..{low + chance.randint(0, 5)}
  health: {chance.randint(1, 40)}
  attack: {chance.randint(1, 8)} bone + {chance.randint(1, 5)}
  effect: after self hits: push the target by {chance.randint(1, 3)}
  flavour: "It was seen {number} times."
}}""")
    return "\n".join(lines)
