import pytest

from lu_lang import ContentError, limits
from lu_lang.formatter import format_text
from lu_lang.workspace.finding import bundled_packs, files_of
from tests.helpers import CASES

TIDY = [CASES / "tour.lu", *sorted((CASES / "decks").glob("*.lu"))]


@pytest.mark.parametrize("path", TIDY, ids=lambda path: path.name)
def test_the_cases_are_already_tidy(path):
    text = path.read_text("utf-8")
    assert format_text(text) == text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("EXITS :−1 ,+ 1,–2,", "exits: -1, +1, -2"),
        ("Exits: NONE", "exits: none"),
        ("One \u00a0Way:\tYes", "one way: yes"),
        ("traits: Boss   Primary,E\u0301ther", "traits: boss primary, éther"),
        ("flavour: “Two  spaces # and ’ \\” too”", 'flavour: "Two  spaces # and ’ \\” too"'),
        ("hazard: Deal 2D6-1 damage to heroes", "hazard: deal 2d6 - 1 damage to heroes"),
        ("hazard:raise darkness by - turn--1", "hazard: raise darkness by -turn - -1"),
        (
            "hazard: heal heroes by MAX ( + 1,(turn-2)/2 )",
            "hazard: heal heroes by max(+1, (turn - 2) / 2)",
        ),
        (
            "hazard: if turn>=3 :( do nothing ) ;do nothing",
            "hazard: if turn >= 3: (do nothing); do nothing",
        ),
        ("Unheard Of :  Left  ALONE,", "Unheard Of: Left  ALONE,"),
        ("hazard: do nothing\n• Do nothing", "hazard:\n    - do nothing\n    - do nothing"),
    ],
)
def test_a_field_gets_its_clean_form(typed, clean):
    assert format_text(f'room "A" {{ {typed} }}') == f'room "A" {{\n  {clean}\n}}\n'


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("", ""),
        ("\ufeff\r\n\r\nSLOT Hilt {},\r\n\r\n\r\nslot blade,", "slot hilt\n\nslot blade\n"),
        ("Remove  Room „Old  Hall“", 'remove room "Old  Hall"\n'),
        ("trait a\n{\nalso: b\n}", "trait a { also: b }\n"),
        (
            "track a { start: 1\nlimit: 3 } slot b",
            "track a {\n  start: 1\n  limit: 3\n}\n\nslot b\n",
        ),
        (
            "quest “Q” {\n\n darkness: 3 .. 9\n\n\n within: 2\n\n}",
            'quest "Q" {\n  darkness: 3..9\n\n  within: 2\n}\n',
        ),
        (
            'slot a\n# of B\nroom "B" { copies: 2 }# why',
            'slot a\n\n# of B\nroom "B" {  # why\n  copies: 2\n}\n',
        ),
        (
            'slot a\n# of a\n\nroom "B" { copies: 2 }',
            'slot a\n# of a\n\nroom "B" {\n  copies: 2\n}\n',
        ),
        ("trait a {\nalso: b } # of also", "trait a {\n  also: b  # of also\n}\n"),
        ("slot a {\n# inside\n} # after\n#last  ", "slot a {\n  # inside\n}  # after\n\n#last\n"),
        ("slot a # one\n{ # two\n}", "# two\nslot a  # one\n"),
    ],
)
def test_declarations_and_comments_get_their_places(typed, clean):
    assert format_text(typed) == clean
    assert format_text(clean) == clean


@pytest.mark.parametrize(
    ("kind", "typed", "clean"),
    [
        ("claim", "that: a room at 15 +can be reached", "that: a room at 15+ can be reached"),
        ("claim", "that: 8/d6 averages exactly 8 / 3", "that: 8 / d6 averages exactly 8/3"),
        (
            "claim",
            "that: a room at 9 or more is reached at least 2.5 % of the time",
            "that: a room at 9 or more is reached at least 2.5% of the time",
        ),
        ("component", "price per sheet: $ 2.90", "price per sheet: $2.90"),
    ],
)
def test_marks_stay_with_their_numbers(kind, typed, clean):
    assert format_text(f'{kind} "A" {{ {typed} }}') == f'{kind} "A" {{\n  {clean}\n}}\n'


def test_codes_keep_their_hyphens():
    clean = 'pack "P" {\n  notes: unreachable-card, unfinished\n}\n'
    assert format_text('pack "P" { notes: Unreachable – Card,unfinished }', "pack.lu") == clean


@pytest.mark.parametrize(
    "text",
    [
        'room "A" {\n copies: 2',
        'roomy "A"',
        "room A",
        "slot turn",
        'room "A" { copies: many }',
        'room "A" { copies: }',
        'room "A" { copies: 1\n - 2 }',
        'room "A" { copies: 12345678901234567890 }',
        'room "A" { flavour: "open }',
        'boss "B" { health: ' + "(" * 200 + "1" + ")" * 200 + " }",
        'room "A" { exits: ' + "1," * (limits.LINE_CHARACTERS // 2 - 20) + " }",
    ],
    ids=lambda text: text[:30],
)
def test_a_syntax_error_is_refused_with_its_place(text):
    with pytest.raises(ContentError) as refusal:
        format_text(text)
    assert len(refusal.value.diagnostics) == 1


def test_mistakes_of_meaning_do_not_stop_it():
    text = 'room "A" {\n  traits: unknown\n  copies: 0\n  copies: 2\n}\n\nroom "A"\n'
    assert format_text(text) == text


@pytest.mark.parametrize("name", bundled_packs())
def test_bundled_packs_are_tidy(name):
    for path in files_of(bundled_packs()[name]):
        text = path.read_text("utf-8")
        assert format_text(text, str(path)) == text, f"Run `lu fmt {path}`."


@pytest.mark.parametrize("attack", ["(max(2, heroes)) white", "1 + ((min(2, heroes)))"])
def test_a_function_in_brackets_keeps_its_own(attack):
    text = f'weapon "W" {{\n  attack: {attack}\n}}\n'
    assert format_text(text) == text
