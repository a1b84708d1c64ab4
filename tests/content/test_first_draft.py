"""The checker finds each mistake of the first draft, and leaves alone what is right."""

import pytest

import lu_lang
from tests.helpers import ROOT, findings

DRAFT = ROOT / "docs" / "first-draft"

HILT_WEAPONS = ["Dagger", "Blackjack", "Mace", "Sabre", "Longsword", "Clockwork Soldier"]
STARTING_WEAPONS = ["Rifle", "Pistol", "Long Sword", "Electric Gun", "Flintlock Musket", "Lariat"]
EMPTY_SLOTS = ["grip", "trigger", "bullets", "barrel", "counterweight", "shaft"]
WAITING_BOSSES = ["Lightning Robot", "Clockwork Hypnotist", "Golem", "Juggernaut", "Acid Demon"]

# A code, and words that one of its findings has in its message or hints.
MISTAKES = [
    *(("unknown-name", f'"{name}"') for name in HILT_WEAPONS + STARTING_WEAPONS),
    ("unknown-name", '"Longsword"', 'mean "Greatsword"'),
    ("unknown-name", '"Stein of Healing"'),
    ("unknown-name", '"Healing"'),
    ("unknown-name", '"Adrenaline"', 'mean "Adrenaline Draft"'),
    *(("unknown-name", f"called `{name}`") for name in ["infernal", "fields", "magnetic"]),
    ("unknown-name", '"Breastplate"', 'spacing from "Breast Plate"'),
    ("duplicate-name", "`black`"),
    ("unfinished", '"Mesmerist"'),
    ("unfinished", '"Rogue"'),
    ("unfinished", '"Demonbane\'s Journal"', "`darkness`"),
    *(
        ("unfinished", f'"{boss}"', "`time modifier`")
        for boss in ["Gnome Lord", "Mad Scientist", "Succubus"]
    ),
    ("formula-out-of-range", "(turn - 10) / 2", "1..9"),
    ("formula-out-of-range", "(turn - 5) / 3", "1..4"),
    ("foreign-trait", '"Golem"'),
    *(("unfillable-slot", f"`{slot}` slot") for slot in EMPTY_SLOTS),
    ("unused-definition", "`red`"),
    ("unused-definition", "`cold`"),
    ("unobtainable-item", '"Leather Jacket"'),
    ("unobtainable-item", '"Leather Duster and Chaps"'),
    ("too-few-options", '"Potion Master" picks 12'),
    ("out-of-range", "measure 0"),
    *(("stalling-party", f'bring "{boss}"') for boss in WAITING_BOSSES),
    ("invulnerable-target", '"Golem"', "turn 20"),
    ("unlikely-quest", '"Demonbane\'s Journal"', "Clockwork Hypnotist"),
    ("dominated-item", '"Crossbow" is as good as "Long Gun"'),
    ("dominated-item", '"Short Blade" is as good as "Knife"'),
    ("claim-failed", '"Mad Scientist" is `electric` and `chemical`'),
    ("claim-failed", '"Mad Scientist" can still be away when turn 17'),
]


@pytest.fixture(scope="module")
def found():
    return lu_lang.check(DRAFT)


def matching(found, code, *words):
    texts = [" ".join((each.message, *each.hints)) for each in found if each.code == code]
    return [text for text in texts if all(part in text for part in words)]


def draft_text():
    files = sorted(DRAFT.glob("*.lu"))
    return "\n".join(file.read_text("utf-8") for file in files if file.name != "pack.lu")


@pytest.mark.parametrize("mistake", MISTAKES, ids=" ".join)
def test_one_run_finds(found, mistake):
    assert matching(found, *mistake)


def test_no_creature_has_health_or_darkness(found):
    assert len(matching(found, "unfinished", "The encounter", "`health`", "`darkness`")) == 33


def test_a_name_is_unknown_until_it_is_declared():
    text = draft_text().replace("also: demonic", "") + '\nweapon "Longsword"\n'
    found = findings(text, "unknown-name")
    assert matching(found, "unknown-name", "called `demonic`")
    assert matching(found, "unknown-name", '"Long Sword"', 'spacing from "Longsword"')


def test_no_other_check_speaks(found):
    assert {each.code for each in found} == {code for code, *_ in MISTAKES}


@pytest.mark.parametrize(
    ("code", "words", "count"),
    [
        ("unfinished", "`time modifier`", 3),
        ("formula-out-of-range", "", 2),
        ("foreign-trait", "", 1),
        ("unfillable-slot", "", 6),
        ("stalling-party", "", 5),
        ("invulnerable-target", "", 1),
        ("dominated-item", "", 3),
        ("claim-failed", "Lightning Bug", 0),
    ],
)
def test_a_check_finds_no_more_than_is_wrong(found, code, words, count):
    assert len(matching(found, code, words)) == count


def test_what_is_right_is_left_alone(found):
    """The Lightning Bug's attack, the prices, the image sizes and the bosses' traits."""
    right = ("attack: 2 white + 2 blue", "price per item:", "image:", "traits: steam, ")
    lines = [each.span.source.lines[each.span.line - 1].strip() for each in found]
    assert all(start in draft_text() for start in right)
    assert [line for line in lines if line.startswith(right)] == []
    assert not matching(found, "unknown-name", 'called "Bayonet"')


def test_the_walk_through_names_every_code():
    page = (ROOT / "docs" / "guides" / "first-draft.md").read_text("utf-8")
    assert {code for code, *_ in MISTAKES if f"| `{code}` |" not in page} == set()
