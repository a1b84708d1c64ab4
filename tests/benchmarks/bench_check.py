"""`lu check` from a cold process, beside textX, cue and the import of its own libraries."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

import lu_lang
from tests.benchmarks import packs
from tests.benchmarks.timing import LU, Row, against, duration, process, seconds
from tests.helpers import ROOT

CARDS = 10_000

TEXTX = r"""
import sys
from textx import metamodel_from_str
from textx.scoping.providers import PlainName

language = metamodel_from_str('''
Pack: items*=Item;
Item: Trait | Die | Encounter;
Trait: 'trait' name=ID;
Die: 'die' name=ID '{' 'faces' ':' faces+=Face[','] '}';
Face: count=INT symbol=ID;
Encounter: 'encounter' name=STRING '{'
  'traits' ':' traits+=[Trait][','] 'darkness' ':' low=INT '..' high=INT 'health' ':' health=INT
  'attack' ':' pools+=Pool['+'] 'move' ':' move=INT 'copies' ':' copies=INT
  'flavour' ':' flavour=STRING '}';
Pool: count=INT die=[Die];
''')
language.register_scope_providers({"*.*": PlainName(multi_metamodel_support=False)})
language.model_from_file(sys.argv[1])
"""

CUE = f"""
#Encounter: {{
    name: string
    traits: [...({" | ".join(f'"{trait}"' for trait in packs.TRAITS)})]
    low: int & >=1 & <=20
    high: int & >=low & <=20
    health: int & >=1
    pools: [...[int & >=1, {" | ".join(f'"{die}"' for die in packs.DICE)}]]
    move: int & >=0
    copies: int & >=1
    flavour: string
}}
encounters: [...#Encounter]
"""


def run():
    imports, _ = process(
        [sys.executable, "-c", "import typer, lark, pydantic, networkx"], repeats=9
    )
    for what in "content/london-underground", "content":
        shipped, _ = process([*LU, "check", "--strict", ROOT / what], repeats=5)
        yield Row(
            f"`lu check --strict {what}`",
            duration(shipped),
            f"importing its four libraries: {duration(imports)}; lu takes "
            f"{shipped / imports:.1f} times that",
        )
    yield Row(
        "`lu_lang.check` of the same, warm",
        duration(seconds(lambda: lu_lang.check(ROOT / "content"))),
    )
    yield Row("`lu --help`", duration(process([*LU, "--help"], repeats=9)[0]))
    with TemporaryDirectory() as folder:
        yield from _many_cards(Path(folder))


def _many_cards(folder):
    cards = list(packs.cards(CARDS))
    text = packs.VOCABULARY + "".join(map(packs.card_text, cards))
    (folder / "cards.lu").write_text(text)
    ours, memory = process([*LU, "check", "--strict", folder / "cards.lu"])
    what, figure = f"`lu check` of {CARDS:,} nine-line cards", f"{duration(ours)}, {memory:.0f} MB"
    yield Row(
        what,
        figure,
        against("textX", process([sys.executable, "-c", TEXTX, folder / "cards.lu"])[0], ours),
    )
    if shutil.which("cue"):
        (folder / "cards.yaml").write_text(
            yaml.safe_dump({"encounters": cards}, default_flow_style=None)
        )
        (folder / "schema.cue").write_text(CUE)
        cue, _ = process(["cue", "vet", "schema.cue", "cards.yaml"], cwd=folder)
        yield Row(what, figure, against("`cue vet`", cue, ours))
    else:
        yield Row(what, figure, "`cue vet`: not installed")
    for count in (CARDS // 10, CARDS):
        faulty = (
            "".join(map(packs.card_text, cards[:count]))
            .replace("health:", "helth:")
            .replace("..", "-")
        )
        (folder / "faulty.lu").write_text(packs.VOCABULARY + faulty)
        taken, memory = process([*LU, "check", folder / "faulty.lu"], statuses=(1,))
        yield Row(
            f"`lu check` of {count:,} cards with two mistakes each",
            f"{duration(taken)}, {memory:.0f} MB",
        )
