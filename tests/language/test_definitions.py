"""Named abilities, own wording and own fields."""

import json

import pytest

import lu_lang
from lu_lang.comparison.cards import card_changes, stale_texts
from lu_lang.compile.fields import FieldReader
from lu_lang.editing.completion import complete
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.hover import hover_at
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.scenarios.running import run_scenario
from lu_lang.formatter import format_text
from lu_lang.model.markup import Run, styled
from lu_lang.model.pack import Pack
from lu_lang.printing.faces import Faces
from lu_lang.printing.lettering import Lettering
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.glossary import glossary
from tests.helpers import compiled, findings, lu, lu_json, pack_of, write_files

WORDS = """
damage heat { also: fire }
die red { faces: 6 dot }
status "Hot"
field "cost" { type: number }
field "Set Number" { type: number }
field "rarity" {
  kinds: weapon, creature
  type: word
  choices: common, rare
}
ability "Pierce" {
  takes: n
  effect: ignore n resistance
  reminder: "Ignore **{n}** resistance."
}
ability "Burn" {
  takes: n, sort as a word, mark as a name
  effect: after self hits: deal n sort damage to the target; give mark to the target
}
ability "Blaze" {
  takes: x
  abilities: "Burn" (x * 2) heat "Hot"
}
"""


def weapon(*lines):
    return WORDS + "\n".join(['weapon "Spear" {', "attack: 2 red", *lines, "}\n"])


@pytest.mark.parametrize(
    ("use", "effect"),
    [
        ('"Pierce" 2', "ignore 2 resistance"),
        ('"burn" d6 FIRE "hot"', "after self hits: deal d6 heat damage to the target; GIVE"),
        ('"Burn" (turn) red "Hot"', "after self hits: deal (turn) red damage to the target; GIVE"),
        ('"Blaze" (1 + 2)', "after self hits: deal (1 + 2) * 2 heat damage to the target; GIVE"),
        ('"Blaze" cost', None),
        ('"Blaze" (cost)', "after self hits: deal 3 * 2 heat damage to the target; GIVE"),
    ],
)
def test_an_ability_is_the_effect_that_it_stands_for(use, effect):
    named = compiled(weapon("cost: 3", f"abilities: {use}", "effect: add 1"))
    if effect is None:
        assert [it.message for it in named.diagnostics] == [
            'The ability "Blaze" takes a number (`x`).'
        ]
        return
    effect = effect.replace("GIVE", 'give "Hot" to the target')
    plain = pack_of(weapon("effect:", "- add 1", f"- {effect}"))
    assert named.pack.weapons[0].effect == plain.weapons[0].effect


def test_cards_print_the_name_and_the_glossary_explains_it():
    pack = pack_of(weapon('abilities: "Pierce" 2, "Burn" 1 fire "hot"', "effect: add 1"))
    assert rules_text(pack.weapons[0])[0] == "Pierce 2, Burn 1 heat Hot."
    assert not any("resistance" in line for line in rules_text(pack.weapons[0]))
    burn, pierce = glossary(pack)
    assert pierce == ("Pierce X", "Ignore X resistance.")
    assert burn.name == "Burn 1 heat Hot" and "1 heat damage" in burn.text
    assert Pack.model_validate_json(pack.model_dump_json()) == pack


@pytest.mark.parametrize(
    ("text", "at", "also_at"),
    [
        (weapon('abilities: "Pierce" d6'), '"Pierce" d6', "n"),
        (weapon('abilities: "Burn" 1 cold "Hot"'), '"Burn" 1 cold "Hot"', "sort"),
        (weapon('abilities: "Pierce"'), '"Pierce"', '"Pierce"'),
        (WORDS + 'rule "R" { abilities: "Blaze" 1 }', '"Blaze" 1', '"Burn" (x * 2) heat "Hot"'),
        (WORDS + 'card "C" { abilities: "Pierce" 1 }', '"Pierce" 1', "ignore n resistance"),
        (weapon('abilities: "Odd"') + 'ability "Odd" { effect: add 1 blu }', "blu", '"Odd"'),
        (weapon('abilities: "Me"') + 'ability "Me" { abilities: "Me" }', '"Me"', '"Me"'),
    ],
)
def test_a_mistake_is_shown_once_at_the_use_and_the_definition(text, at, also_at):
    [mistake] = compiled(text).diagnostics
    assert (mistake.span.text, mistake.others[0].span.text) == (at, also_at)
    assert mistake.span.line != mistake.others[0].span.line


def test_a_finding_in_an_ability_is_shown_at_both():
    text = weapon("effect: add 1", 'abilities: "Pierce" 1, "Split" 0')
    text += 'ability "Split" {\n takes: n\n effect: add 6 / n\n}'
    [found] = findings(text, "division-by-zero")
    assert (found.span.text, found.others[-1].span.text) == ('"Split" 0', '"Split"')


@pytest.mark.parametrize("uses", ['"A{0}" n, "A{0}" (n + 1)', '"A{0}" (n + n)', '"A{0}" n'])
def test_an_ability_that_explodes_is_refused_at_little_cost(uses, monkeypatch):
    text = 'ability "A0" {\n takes: n\n effect: add n\n}\n' + "".join(
        f'ability "A{at + 1}" {{\n takes: n\n abilities: {uses.format(at)}\n}}\n'
        for at in range(200)
    )
    read, reads = FieldReader._read, []
    monkeypatch.setattr(FieldReader, "_read", lambda *given: reads.append(1) or read(*given))
    assert {it.code for it in compiled(text).diagnostics} == {"too-large"}
    assert len(reads) < 1_000


def test_an_expansion_changes_an_ability_on_every_card():
    text = 'change ability "Tough" { effect: resist (amount + 1) physical }\n'
    pack = pack_of(text, "london-underground")
    users = [it for it in pack.encounters if any(use.ability == "Tough" for use in it.abilities)]
    assert users and all("arithmetic" in it.model_dump_json(include={"effect"}) for it in users)
    assert "amount + 1" in format_text(text)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a **b *c*** d", [Run("a "), Run("b ", True), Run("c", True, True), Run(" d")]),
        ("2 * 3*4 *open", ["2 ", "*", " 3", "*", "4 ", "*", "open"]),
        ("[[x]] {{y}}", ["[", "x", "]", " ", "{", "y", "}"]),
        (
            "*{Set_Number}[sun]*",
            [Run("**set number**", False, True), Run("sun", False, True, True)],
        ),
    ],
)
def test_marks(text, runs):
    [paragraph] = styled(text, lambda name: f"**{name}**")
    assert list(paragraph.runs) == [Run(it) if isinstance(it, str) else it for it in runs]


def test_own_text_stands_for_the_effects_alone():
    lines = ("cost: 3", "effect: add 1", 'abilities: "Pierce" 1', 'only for: "Ann"')
    text = weapon(*lines, r'text: "Roll {attack}.\n*Pay* {cost} [RED]."') + 'hero "Ann"'
    assert rules_text(pack_of(text).weapons[0]) == [
        *("Pierce 1.", "Roll 2 red.", "Pay 3 [red].", "Ann only."),
    ]


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        ("Add 1 heat. Roll {attack}, a hot spear.", None),
        ("Add 4.", "`4`"),
        ("Add three.", "`three`"),
        ("Add d6.", "`d6`"),
        ("Add 1, and it is Hot.", 'status "Hot"'),
        ("Pierce 1.", 'ability "Pierce"'),
    ],
)
def test_text_that_the_card_belies(text, stray):
    found = findings(weapon("effect: add 1 heat damage", f'text: "{text}"'), "misleading-text")
    assert [it.message.partition("says ")[2].partition(",")[0] for it in found] == (
        [stray] if stray else []
    )


def test_text_that_shows_a_value_which_the_card_lacks():
    [found] = findings(weapon('text: "Pay {cost} for {name}."'), "misleading-text")
    assert "shows its `cost`, but it has none" in found.message


def test_lu_diff_warns_of_stale_text(here):
    old = weapon("effect: add 1", 'text: "Add a bit."')
    write_files(here, {"old.lu": old, "new.lu": old.replace("add 1", "add 2")})
    [found] = lu_json("diff", "old.lu", "new.lu", "--games", 0)["findings"]
    assert (found["code"], found["declaration"]) == ("misleading-text", 'weapon "Spear"')


def test_a_diff_knows_own_fields_and_stale_text():
    old = weapon("cost: 3", "effect: add 1", 'text: "Add a bit."')
    new = old.replace("add 1", "add 2").replace("cost: 3", "cost: 4").replace("re n", "re all")
    before, after = compiled(old), compiled(new)
    changes = {it.name: [f.field for f in it.fields] for it in card_changes(before, after)}
    assert changes == {"Pierce": ["effect"], "Spear": ["effect", "cost"]}
    stale = [it.declaration for it in stale_texts(before, after)]
    assert sorted(stale) == ['ability "Pierce"', 'weapon "Spear"']
    reworded = compiled(new.replace("a bit", "a lot").replace("**{n}**", "all"))
    assert list(stale_texts(before, reworded)) == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("rarity: rar", "`rar` isn't a rarity."),
        ('cost: "3"', "`cost` takes a whole number"),
        ("effect: add cost", "reads its `cost`, but has none"),
        ("effect: add rarity of the target", "`rarity` isn't a number."),
        ("effect: while rarity of this = odd: add 1", "`odd` isn't something that"),
        ("effect: as an action: raise cost of self by 1", "never changes"),
        ('text: "{cots}"', "no value called `cots`"),
        ('text: "[rde]"', "no icon called `rde`"),
        ('}\nfield "range" { type: number', "already has a field called `range`"),
        ('}\nroom "R" { rarity: rare', "A room has no field called `rarity`."),
    ],
)
def test_mistakes_in_own_fields_and_text(line, said):
    [mistake] = compiled(weapon(line)).diagnostics
    assert said in mistake.message


GAME = (
    weapon(
        *("cost: 3", "set number: 10", 'abilities: "Blaze" 1', "effect:"),
        "- while rarity of the target = rare: add cost of the target + set_number",
        "- while rarity of the target != rare: add cost of items held by self",
    )
    + """
hero "Ann" { starts with: "Spear" }
creature "Rat" {
  health: 99
  attack: 1
  cost: 20
  rarity: rare
}
creature "Bat" {
  health: 99
  attack: 1
}
scenario "Fields are read" {
  heroes: "Ann"
  monsters: "Rat", "Bat"
  script:
    - "Ann" holds "Spear"
    - remaining dice show dot
    - "Ann" attacks "Rat"
    - expect health of "Rat" = 99 - (2 + 20 + 10) - 2
    - "Ann" attacks "Bat"
    - expect health of "Bat" = 99 - (2 + cost of items held by "Ann") - 2
    - expect cost of items held by "Ann" > 0
}
entrance "Gate" { exits: +1 }
room "Hall" {
  exits: +1
  copies: 9
}
boss "King" {
  health: 2 * cost
  cost: 6
  attack: 1
  appears: turn >= 2
}
mission "Raid" { boss: "King" }
"""
)


def test_formulas_read_own_fields_in_play():
    pack = pack_of(GAME)
    assert run_scenario(Rulebook(pack), pack.scenarios[0]) is None


def test_a_game_with_them_is_saved_and_replayed(here):
    write_files(here, {"game.lu": GAME})
    assert lu("play", "-p", "game.lu", "--auto", "--seed", 1, "--log", "a.log").exit_code == 0
    (here / "game.lu").unlink()
    assert lu_json("replay", "a.log")["verified"]


def test_the_formatter_tidies_them():
    typed = 'ability "A"{\nTAKES: N\nEffect: ADD n+1\n}\n'
    typed += 'card "C" {\nSet  Number :4\nabilities:"A"(2+1)\n}'
    assert format_text(typed) == (
        'ability "A" {\n  takes: n\n  effect: add n + 1\n}\n\n'
        'card "C" {\n  set number: 4\n  abilities: "A" (2 + 1)\n}\n'
    )


def cursor_in(text):
    compilation = compiled(text.replace("‸", ""))
    return Cursor(compilation, compilation.documents[-1], text.index("‸"))


@pytest.mark.parametrize(
    ("line", "offered"),
    [("‸", "set number: "), ("rarity: ‸", "rare"), ("abilities: ‸", '"Pierce"')],
)
def test_completion(line, offered):
    assert offered in [it.text for it in complete(cursor_in(weapon(line))).suggestions]


def test_hover_tells_what_an_ability_means_on_that_card():
    shown = hover_at(cursor_in(weapon('abilities: "Pie‸rce" 2'))).markdown()
    assert "Pierce 2: Ignore 2 resistance." in shown and "ignore n resistance" in shown


def test_a_default_of_the_dungeon_is_not_printed_in_a_game_without_one():
    def stats(text):
        pack = pack_of(text)
        return [dict(Faces(Lettering(pack)).stats(it)) for it in (*pack.weapons, *pack.heroes)]

    assert stats(weapon("hands: 1", "cost: 0") + 'hero "Ann"') == [
        {"Hands": "1", "Attack": "2 red", "Cost": "0"},
        {},
    ]
    assert {"Health", "Move"} <= stats(GAME)[1].keys()


SHEET = """\
Name,Qty,Cost,Type,Set #,Attack,Foil,Text,Designer's note
Mill,3,2,Building,007,-,no,"**Produce:** gain {cost} [leaf].
*Once a round.*",
Guard,2,3,Unit,012,5,yes,Pay 2 * 3 #now $x$ <b>,Too strong when there are two players
"""


def test_a_game_of_another_sort_goes_from_a_sheet_to_print(here):
    write_files(here, {"cards.csv": SHEET, "old.csv": SHEET.replace("{cost}", "2")})
    offer = lu("import", "old.csv", "--kind", "card", "-o", "lossy")
    assert "add `--declare` to make `set number`" in " ".join(offer.stderr.split())
    assert "not-printed" in lu("print", "-p", "lossy", "-o", "lossy-out").output

    assert lu_json("import", "cards.csv", "-o", "game", "--declare")["diagnostics"] == []
    assert lu_json("check", "game")["diagnostics"] == []
    printed = lu("print", "-p", "game", "-o", "out")
    assert printed.exit_code == 0 and "warning" not in printed.output
    pack = lu_lang.load("game")
    faces = json.dumps([Faces(Lettering(pack)).of(card) for card in pack.cards])
    for cell in ("Building", "007", "Unit", "012", '"5"', "yes", "$x$ <b>", "two players", "leaf"):
        assert cell in faces

    write_files(here, {"cards.csv": SHEET.replace("note\n", "note,Era\n")})
    lu("import", "cards.csv", "-o", "game", "--declare", "--force")
    assert len(lu_lang.load("game").fields) == len(pack.fields) + 1


def test_they_go_to_a_sheet_and_back(here):
    write_files(here, {"game/all.lu": GAME})
    lu("export", "-p", "game", "-o", "sheets")
    lu("import", "sheets", "-o", "copy")
    assert lu_lang.load("copy") == lu_lang.load("game")
    sheet = here / "sheets" / "weapons.csv"
    typed = sheet.read_bytes().replace(b'"""Blaze"" 1"', b"Pierce 2; burn 1 heat Hot")
    sheet.write_bytes(typed.replace(b",10,", b",11,"))
    assert lu_json("import", "sheets", "-o", "game")["diagnostics"] == []
    [spear] = lu_lang.load("game").weapons
    assert rules_text(spear)[0] == "Pierce 2, Burn 1 heat Hot."
    assert {it.field: it.value for it in spear.own_fields} == {"cost": 3, "Set Number": 11}
