import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.helpers import CASES, write_files
from tests.lsp.editing import CURSOR, Editor, named

pytestmark = pytest.mark.asyncio(loop_scope="module")
TOUR = (CASES / "tour.lu").read_text("utf-8")
WORDS = "trait steam { also: clockwork }\ndie white { faces: 3 star, 3 blank }\n"
ROOMS = 'room "Hall" {\n  traits: steam\n  exits: +1\n}\n\nroom "Pit" { traits: clockwork }\n'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two wörds")
    write_files(
        folder,
        {
            "base/pack.lu": 'pack "Base"\n',
            "base/words.lu": WORDS,
            "base/rooms.lu": ROOMS,
            "more/pack.lu": 'pack "More" { extends: "../base" }\n',
            "more/cards.lu": 'change room "hall" { traits: STEAM }\n',
            "london/pack.lu": 'pack "Mine" { extends: "london-underground" }\n',
        },
    )
    return folder


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(folder):
    editor = await Editor.start(folder)
    yield editor
    await editor.quit()


@pytest.fixture
def editor(running):
    yield running
    running.close_all()
    assert [message.message for message in running.client.messages] == []


def has(code):
    return lambda codes: code in codes


def lacks(code):
    return lambda codes: code not in codes


async def hover(editor, path, text):
    found = await editor.client.text_document_hover_async(
        types.HoverParams(**editor.type(path, text))
    )
    return found and found.contents.value


async def rename(editor, path, text, name):
    params = types.RenameParams(**editor.type(path, text), new_name=name)
    return (await editor.client.text_document_rename_async(params)).changes


async def test_an_unsaved_edit_is_checked_across_files(editor, folder):
    words, rooms = folder / "base/words.lu", folder / "base/rooms.lu"
    editor.type(words, WORDS.replace("steam", "steem"))
    found = await editor.diagnostics(rooms, has("unknown-name"))
    [mistake] = [diagnostic for diagnostic in found if diagnostic.code == "unknown-name"]
    assert mistake.message == "There is no trait called `steam`.\nDid you mean `steem`?"
    assert mistake.range == types.Range(types.Position(1, 10), types.Position(1, 15))
    editor.close_all()
    await editor.diagnostics(rooms, lambda codes: not codes)


async def test_an_edit_to_a_base_reaches_an_open_expansion(editor, folder):
    cards = folder / "more/cards.lu"
    editor.type(cards, cards.read_text())
    await editor.diagnostics(cards, lacks("unknown-name"))
    editor.type(folder / "base/rooms.lu", "")
    await editor.diagnostics(cards, has("unknown-name"))


async def test_a_file_that_changes_on_disk_is_read_again(editor, folder):
    new, other = folder / "base/new.lu", folder / "base/other.lu"
    editor.type(new, 'room "New" { traits: holy }')
    await editor.diagnostics(new, has("unknown-name"))
    other.write_text("trait holy\n")
    event = types.FileEvent(other.as_uri(), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await editor.diagnostics(new, lacks("unknown-name"))
    other.unlink()


async def test_columns_count_utf16_and_a_near_name_is_a_quick_fix(editor):
    uri = "untitled:Untitled-1"
    editor.type(uri, '# \u2028\r\ntrait steam\r\nroom "🚂🚂" { traits: staem }\r\n')
    [mistake] = await editor.diagnostics(uri, has("unknown-name"))
    assert mistake.range == types.Range(types.Position(2, 22), types.Position(2, 27))
    params = types.CodeActionParams(named(uri), mistake.range, types.CodeActionContext([mistake]))
    [fix] = await editor.client.text_document_code_action_async(params)
    assert fix.edit.changes == {uri: (types.TextEdit(mistake.range, "steam"),)}


async def test_findings_follow_and_then_move_with_the_text(editor, folder):
    path = folder / "alone.lu"
    text = "# lu-ignore no-such-code\nslot hilt\n"
    editor.type(path, text)
    await editor.diagnostics(path, has("unused-ignore"))
    editor.type(path, "\n\n" + text)
    first = await editor.diagnostics(path, lambda codes: True)
    assert [d.range.start.line for d in first if d.code == "unused-ignore"] == [2]
    editor.type(path, "slot hilt\n")
    await editor.diagnostics(path, lacks("unused-ignore"))


async def test_completion_replaces_the_word_being_typed(editor, folder):
    path = folder / "base/new.lu"
    place = editor.type(path, f'room "🚂" {{ traits: st{CURSOR}\n')
    items = await editor.client.text_document_completion_async(types.CompletionParams(**place))
    assert items[0].label == "steam"
    assert editor.after(path, [items[0].text_edit]) == 'room "🚂" { traits: steam\n'


async def test_a_kind_is_completed_with_the_fields_that_it_needs(editor, folder):
    place = editor.type(folder / "base/new.lu", f"ro{CURSOR}")
    items = await editor.client.text_document_completion_async(types.CompletionParams(**place))
    [room] = [item for item in items if item.label == "room"]
    assert room.text_edit.new_text == 'room "$1" {\n\texits: $2\n}'


async def test_definition_and_references_cross_files_and_packs(editor, folder):
    place = editor.type(folder / "base/rooms.lu", ROOMS.replace("clock", f"clock{CURSOR}"))
    [home] = await editor.client.text_document_definition_async(types.DefinitionParams(**place))
    assert (home.uri, home.range.start.character) == ((folder / "base/words.lu").as_uri(), 6)
    params = types.ReferenceParams(**place, context=types.ReferenceContext(False))
    uses = await editor.client.text_document_references_async(params)
    assert [(use.uri.rpartition("/")[2], use.range.start.line) for use in uses] == [
        ("rooms.lu", 1),
        ("rooms.lu", 5),
        ("cards.lu", 0),
    ]


async def test_rename_reaches_an_expansion_and_leaves_aliases_alone(editor, folder):
    words, rooms, cards = (folder / f for f in ("base/words.lu", "base/rooms.lu", "more/cards.lu"))
    changes = await rename(editor, words, WORDS.replace("ste", f"ste{CURSOR}"), "Vapour")
    assert editor.after(words, changes[words.as_uri()]) == WORDS.replace("steam", "vapour")
    assert editor.after(rooms, changes[rooms.as_uri()]) == ROOMS.replace("steam", "vapour")
    assert "traits: vapour" in editor.after(cards, changes[cards.as_uri()])
    changes = await rename(editor, rooms, ROOMS.replace("Ha", f"Ha{CURSOR}"), 'The "Hall"')
    assert editor.after(cards, changes[cards.as_uri()]).startswith('change room "The \\"Hall\\"" {')


async def test_a_symbol_is_renamed_on_its_faces(editor, folder):
    path = folder / "alone.lu"
    changes = await rename(editor, path, TOUR.replace("per star", f"per {CURSOR}star"), "sun")
    assert editor.after(path, changes[path.as_uri()]) == TOUR.replace(" star\n", " sun\n").replace(
        " star,", " sun,"
    )


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("trait ‸a\ntag b", "B", "There is already a tag called `b`."),
        ("trait ‸a", "turn", "`turn` is a reserved word"),
        ("trait ‸a", "two words", "is one word"),
        ('trait ‸damp\nroom "R" { traits: damp ) }', "wet", "it may use this name"),
        ('room "‸A"', " ", "one line of text"),
        ("die a { faces: 1 dot, 1 ‸blank }", "miss", "a word of the language"),
        ('tag ‸x\nrule "R" { effect: x heroes cannot flee }', "all", "read as a keyword"),
    ],
)
async def test_a_rename_that_would_do_harm_is_refused(editor, folder, text, name, reason):
    with pytest.raises(JsonRpcException) as refusal:
        await rename(editor, folder / "alone.lu", text, name)
    assert reason in refusal.value.message


async def test_a_bundled_pack_is_not_renamed_from_outside(editor, folder):
    place = editor.type(folder / "london/new.lu", f'room "A" {{ traits: {CURSOR}steam }}')
    with pytest.raises(JsonRpcException, match="bundled pack"):
        await editor.client.text_document_prepare_rename_async(types.PrepareRenameParams(**place))


async def test_hover_gives_the_odds_of_a_pool(editor, folder):
    text = await hover(editor, folder / "alone.lu", TOUR.replace("2 white +", f"2 white {CURSOR}+"))
    assert "From 0 to 6, and 2.67 on average." in text
    assert "0    2.8%" in text


async def test_hover_gives_the_first_and_certain_points_of_a_boss(editor, folder):
    boss = f'boss "B" {{ appears: d6 + {CURSOR}turn > 16 }}'
    possible, certain = (await hover(editor, folder / "alone.lu", boss)).lower().split("certain")
    assert ("turn 11" in possible, "turn 16" in certain) == (True, True)


async def test_hover_gives_the_true_value_of_a_claim(editor, folder):
    claim = f'claim "C" {{ that: 3 white {CURSOR}averages at least 2 }}'
    text = await hover(editor, folder / "alone.lu", TOUR + claim)
    assert "Fails: 3 white averages at least 2" in text
    assert "3/2" in text


async def test_hover_gives_the_missions_of_a_quest(editor, folder):
    short = 'mission "Short" {\n boss: "Vampire"\n last turn: 2\n}'
    text = await hover(
        editor, folder / "alone.lu", TOUR.replace("find: ", f"find: {CURSOR}") + short
    )
    assert "It can be finished in 1 of 2 missions" in text
    assert '"Short": impossible.' in text
    assert '"The Crypt Below": possible.' in text


async def test_hover_explains_a_field_and_keeps_a_name_as_text(editor, folder):
    path = folder / "alone.lu"
    assert "Left out, it is `1`." in await hover(editor, path, f'room "A" {{ cop{CURSOR}ies: ')
    name = '"```![x](y)"'
    text = await hover(editor, path, f'boss {name}\nmission "M" {{ boss: {CURSOR}{name} }}')
    assert text == f"````lu\nboss {name}\n````"


async def test_outline_and_search_work_on_a_half_typed_file(editor, folder):
    path = folder / "base/new.lu"
    editor.type(path, 'room "Half {\n  exits: +\n\nslot hilt\nboss "" {')
    params = types.DocumentSymbolParams(named(path))
    symbols = await editor.client.text_document_document_symbol_async(params)
    assert [(symbol.detail, symbol.name) for symbol in symbols] == [
        ("room", "Half"),
        ("slot", "hilt"),
        ("boss", "boss"),
    ]
    found = await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams("hal"))
    assert [symbol.name for symbol in found] == ["Half", "Hall"]


async def test_formatting_tidies_only_what_parses(editor, folder):
    path = folder / "alone.lu"
    params = types.DocumentFormattingParams(named(path), types.FormattingOptions(4, True))
    editor.type(path, 'ROOM "🚂"{exits:1,2}')
    edits = await editor.client.text_document_formatting_async(params)
    assert editor.after(path, edits) == 'room "🚂" {\n  exits: 1, 2\n}\n'
    editor.type(path, 'ROOM "A"{exits:1 2}')
    assert await editor.client.text_document_formatting_async(params) is None


@pytest.mark.parametrize("old", ["Keen", "cost", "heat"])
async def test_abilities_own_fields_and_their_values_are_renamed(editor, folder, old):
    text = (
        'trait heat\nfield "cost" { type: number }\n'
        'ability "Keen" {\n  takes: sort as a word\n  effect: add cost sort damage\n}\n'
        'treasure "T" {\n  cost: 1\n  abilities: "Keen" heat\n  text: "{cost} [heat]"\n}\n'
    )
    path = folder / "alone.lu"
    changes = await rename(editor, path, text.replace(old, CURSOR + old, 1), "zeal")
    assert editor.after(path, changes[path.as_uri()]) == text.replace(old, "zeal")
