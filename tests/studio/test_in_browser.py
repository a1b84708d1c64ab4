"""Each part of the studio from start to finish, as a designer would use it."""

import re
import signal
import socket
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lu_lang.api.games import load_game
from lu_lang.studio.drafts import Drafts
from tests.helpers import write_files
from tests.studio.running import PATIENCE, find_card, replace_line

MARKUP = "<img src=//x onerror=x()> ${x} `y`"
GAME = f"""pack "Tiny"
die bone {{ faces: 2 pip, 1 blank }}
entrance "Door" {{
  exits: +1, +2 to "Vault" spending "Key"
}}
room "Vault" {{ exits: +1 }}
gadget "Key" {{ set aside: yes }}
room "Cave" {{
  exits: +1
  copies: 3
}}
hero "Ann" {{ attack: 3 bone }}
encounter "{MARKUP}" {{
  darkness: 1..20
  health: 3
  attack: 1
}}
boss "King" {{
  health: 3
  attack: 1
  appears: turn > 1
}}
mission "Go" {{
  boss: "King"
  map radius: 2
}}
"""
SLING = """die ruby { faces: 1 pip, 1 blank }
weapon "Sling" {
  flavour: "Small."
  attack: 1 bone
  darkness: 1..20
}
claim "Feeble" { that: "Sling" averages less than 1 }
"""
DUEL = """pack "Duel"
entrance "Door" { exits: +1 }
hero "Ann" {
  health: 3
  attack: 2
}
boss "King" {
  health: 7
  attack: 2
  appears: turn > 0
}
mission "Go" {
  boss: "King"
  map radius: 2
}
"""


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def start_pack(tab, offer, name):
    button(tab, offer).press("Enter")
    expect(tab.get_by_label("Name")).to_be_focused()
    tab.keyboard.insert_text(name)
    expect(tab.get_by_label("Folder", exact=True)).to_have_value(name.lower().replace(" ", "-"))
    tab.keyboard.press("Enter")
    expect(tab.locator(".pack-name")).to_have_text(name)
    expect(tab.get_by_text("Nothing to mend")).to_be_visible()


def test_a_new_game_and_an_expansion_are_started(new_tab, home):
    start_pack(new_tab("start"), "Start a new game", "Deep Pit")
    assert 'pack "Deep Pit"' in (home / "deep-pit/pack.lu").read_text("utf-8")
    tab = new_tab("start")
    expect(tab.locator(".yours button").first).to_be_focused()
    start_pack(tab, "Expand tomorrow-city", "Next Week")
    assert 'extends: "tomorrow-city"' in (home / "next-week/pack.lu").read_text("utf-8")
    button(tab, "harm.lu").first.press("Enter")
    expect(tab.locator(".file")).to_contain_text("belongs to another pack")
    expect(tab.locator(".cm-content")).to_have_attribute("aria-readonly", "true")


def test_a_card_is_written_by_keyboard_alone(open_pack, home):
    tab = open_pack("written", GAME + SLING)
    keys, line = tab.keyboard, tab.locator(".cm-activeLine")
    find_card(tab, "Sling")
    picture = tab.get_by_alt_text("Sling, as it will print")
    before = picture.get_attribute("src")
    replace_line(tab, 1, 'flavour: "🎲🎲" # 🎲')
    replace_line(tab, 1, "attack: 6 bnoe")
    expect(tab.locator(".marked.error")).to_have_text("bnoe")
    expect(tab.locator(".finding.error")).to_contain_text("There is no die called bnoe")
    keys.press("Control+.")
    expect(line).to_have_text("  attack: 6 bone")
    keys.insert_text(" + 1 ru")
    expect(tab.get_by_role("option", name="ruby")).to_have_attribute("aria-selected", "true")
    # CodeMirror takes Enter for a new line until its menu has been open for 75 ms.
    tab.wait_for_timeout(100)
    keys.press("Enter")
    expect(line).to_have_text("  attack: 6 bone + 1 ruby")
    keys.press("Control+i")
    expect(tab.locator(".tip")).to_contain_text("From 0 to 7")
    expect(picture).not_to_have_attribute("src", before)
    odds = tab.frame_locator(".beside iframe:not([inert])").locator("body")
    expect(odds).to_contain_text("It deals 4.50 on average")
    expect(tab.locator(".finding.error")).to_contain_text('The claim "Feeble" fails')
    expect(tab.locator(".moved")).to_contain_text("0.67 → 4.50")
    expect(tab.locator(".moved")).to_contain_text("holds → fails")
    expect(tab.locator(".rates")).to_contain_text("Go")

    file = home / "written/pack.lu"
    assert "6 bone" not in file.read_text()
    keys.press("Control+s")
    expect(button(tab, "Saved")).to_be_visible()
    assert '"🎲🎲" # 🎲\n  attack: 6 bone + 1 ruby\n' in file.read_text("utf-8")

    button(tab, "New card").press("Enter")
    expect(tab.get_by_label("Name")).to_be_focused()
    keys.insert_text("Well")
    keys.press("Enter")
    expect(line).to_have_text('room "Well" {')
    expect(tab.locator(".cm-content")).to_be_focused()


def test_a_pack_is_tuned_printed_and_edited_in_a_spreadsheet(open_pack, home):
    tab, folder = open_pack("errands", DUEL), home / "errands"
    sheet, outcome = tab.get_by_role("dialog"), tab.locator(".errand")

    def begin(errand):
        tab.keyboard.press("Escape")
        expect(sheet).to_have_count(0)
        button(tab, errand).press("Enter")

    begin("Tune")
    expect(sheet.get_by_label("What may change")).to_have_value('health of "King"')
    sheet.get_by_label("Win rate").fill("80%..100%")
    button(sheet, "Tune").press("Enter")
    button(sheet, "Write these values").press("Enter")
    expect(outcome).to_contain_text("Changed")
    assert "health: 4" in (folder / "pack.lu").read_text()
    expect(tab.locator(".cm-content")).to_contain_text("health: 4")

    begin("Spreadsheet")
    sheet.get_by_label("File").fill("pack.lu/cards.csv")
    button(sheet, "Export").press("Enter")
    expect(outcome.get_by_role("alert")).to_be_visible()
    sheet.get_by_label("File").fill("sheets")
    button(sheet, "Export").press("Enter")
    expect(outcome).to_contain_text("bosses.csv")
    bosses = folder / "sheets/bosses.csv"
    bosses.write_bytes(bosses.read_bytes().replace(b"turn > 0", b"turn > 2"))
    button(sheet, "Bring edits back").press("Enter")
    expect(outcome).to_contain_text('Changed boss "King"')
    expect(tab.locator(".cm-content")).to_contain_text("appears: turn > 2")

    begin("Print")
    button(sheet, "Print").press("Enter")
    expect(outcome).to_contain_text("Printed")
    assert all(it.read_bytes().startswith(b"%PDF") for it in folder.glob("print/*.pdf"))
    assert (folder / "print/print-and-play.pdf").exists()


def test_a_game_is_played_saved_and_watched(open_pack, home):
    tab = open_pack("played", GAME + 'mission "Stay" { boss: "King" }\n')
    keys, steps, story = tab.keyboard, tab.locator(".steps small"), tab.locator(".story")
    keys.press("Alt+3")
    expect(button(tab, "New game")).to_be_focused()
    tab.get_by_label("Seed").fill("5")
    button(tab, "New game").press("Enter")
    expect(tab.locator(".door.barred")).to_contain_text("Vault")
    expect(tab.locator(".reminders")).to_contain_text("it takes Key")
    button(tab, "Take exit A +1").click()
    tab.locator(".fight [data-do=take]").first.click()
    expect(steps).to_contain_text("2 of 2")
    # The board is drawn anew, and the focus stays where it was.
    tab.locator(".board summary").press("u")
    expect(steps).to_contain_text("1 of 2")
    expect(tab.locator(".board summary")).to_be_focused()
    button(tab, f"Target {MARKUP}").press("Enter")
    expect(tab.locator(".spread")).to_be_visible()
    # Three dice, each with a pip on two faces of three, against 3 health.
    expect(tab.locator(".odds")).to_have_text("Hurts 96.3% · lethal 29.6% · average 2")
    keys.press("Enter")
    expect(story).to_contain_text(f"Ann attacks {MARKUP}")
    expect(tab.locator(".throw").last.locator(".die")).to_have_count(3)
    keys.press("h")
    expect(tab.locator(".option.hinted")).to_have_count(1)

    button(tab, "Save game").press("Enter")
    tab.get_by_label("File", exact=True).press("Enter")
    expect(tab.locator(".told")).to_contain_text("Saved as")
    assert len(load_game(home / "played/games/go-5.log").game.choices) == 2
    button(tab, "A bot plays Ann").click()
    expect(tab.locator(".question h2")).to_contain_text("you win")
    tab.locator(".seating .mission").click()
    tab.get_by_role("option", name="Stay").click()
    button(tab, "Open a log").click()
    button(tab, "Resume").click()
    expect(tab.locator(".seating .mission")).to_contain_text("Go")
    expect(steps).to_contain_text("2 of 2")
    expect(tab.get_by_text("The cards have changed")).to_have_count(0)

    write_files(home / "played", {"pack.lu": GAME.replace("3 bone", "5 bone")})
    button(tab, "Play this seed with the new cards").click()
    expect(steps).to_have_text("0 of 2 · seed 5")
    for made in (1, 2):
        keys.press(".")
        expect(steps).to_contain_text(f"{made} of 2")
    expect(tab.locator(".throw").last.locator(".die")).to_have_count(5)

    button(tab, "Telling games").click()
    tab.locator(".telling .option").first.click()
    expect(steps).to_contain_text(re.compile(r"^0 of [1-9]"))
    expect(tab.get_by_role("dialog")).to_have_count(0)
    tab.get_by_label("Choices made").press("End")
    expect(tab.locator(".question h2")).to_contain_text("you win")
    assert tab.locator("main img[src='//x']").count() == 0


def test_the_report_is_live_and_leads_to_the_source(open_pack):
    tab = open_pack("explored", GAME + 'room "Pit" { exits: +1\n  trats: none }\n')
    tab.keyboard.press("Alt+3")
    expect(button(tab, "New game")).to_be_disabled()
    expect(button(tab, "Go to the first")).to_be_focused()
    tab.keyboard.press("Alt+2")
    report = tab.frame_locator(".explore iframe:not([inert])")
    button(tab, "Stop").press("Enter")
    expect(button(tab, "Try again")).to_be_focused()
    tab.keyboard.press("Enter")
    report.locator("#findings [data-line]").first.press("Enter")
    expect(tab.locator(".cm-activeLine")).to_contain_text("trats")
    expect(tab.locator(".cm-content")).to_be_focused()
    replace_line(tab, 0, 'flavour: "Not yet saved." }')
    tab.keyboard.press("Alt+2")
    expect(report.locator("body")).to_contain_text("Not yet saved.")
    button(tab, "Light or dark").press("Enter")
    expect(report.locator("html")).to_have_attribute("data-theme", "dark")
    report.locator("#graphs summary", has_text="Map of Go").press("Enter")
    report.locator("#graph-2").get_by_label("Vault").first.press("Enter")
    expect(tab.locator(".cm-activeLine")).to_contain_text('room "Vault"')


def test_no_text_is_lost_or_overwritten_unseen(open_pack, new_tab, studio, home):
    text, file = 'pack "Notes"\n', home / "notes/pack.lu"
    first, second = open_pack("notes", text), new_tab()
    for tab, other, note in ((first, second, "# One.\n"), (second, first, "# Two.\n")):
        expect(tab.locator(".cm-content")).to_contain_text("Notes")
        tab.locator(".cm-content").press("Control+Home")
        tab.keyboard.insert_text(note)
        expect(other.locator(".cm-content")).to_contain_text(note.strip())
    second.close()
    first.reload()
    expect(first.locator(".cm-content")).to_contain_text("# Two.# One.")
    _wait_for_a_draft(file.parent, "# Two.")
    studio.stop(getattr(signal, "SIGKILL", signal.SIGTERM))
    studio.start()
    expect(first.locator(".cm-content")).to_have_attribute("aria-readonly", "true")
    first.close()
    assert file.read_text() == text

    tab = open_pack("notes", text + "# Theirs.\n")
    expect(tab.get_by_role("alert").first).to_contain_text("changed on disk")
    tab.keyboard.press("Control+s")
    expect(tab.locator(".removed")).to_have_text("− # Theirs.")
    file.write_text(text + "# Theirs again.\n")
    button(tab, "Save mine over it").press("Enter")
    expect(tab.locator(".removed")).to_have_text(["− # Theirs again."])
    assert file.read_text() == text + "# Theirs again.\n"
    button(tab, "Save mine over it").press("Enter")
    expect(button(tab, "Saved")).to_be_visible()
    assert file.read_text() == "# Two.\n# One.\n" + text
    assert [path.name for path in file.parent.iterdir()] == ["pack.lu"]


def _wait_for_a_draft(root, words):
    """Unsaved text is kept a moment after it is typed."""
    deadline = time.monotonic() + PATIENCE
    while not any(words in draft.text for draft in Drafts(root).read()):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_strangers_are_refused(studio):
    home = urlsplit(studio.address)

    def status(path, **headers):
        connection = HTTPConnection("127.0.0.1", home.port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    polling = "_nicegui_ws/socket.io/?EIO=4&transport=polling"
    for page in ("start", polling):
        assert status(home.path + page) == 200
        assert status(f"/{page}") == status(f"{home.path[:-2]}/{page}") == 403
        assert status(home.path + page, Host=f"other.example:{home.port}") == 403
        assert status(home.path + page, Origin="http://127.0.0.1:1") == 403

    def shake_hands(path, host=home.netloc, origin=f"http://{home.netloc}"):
        uri = f"ws://{host}{path}_nicegui_ws/socket.io/?EIO=4&transport=websocket"
        line = socket.create_connection(("127.0.0.1", home.port))
        with connect(uri, sock=line, origin=origin, proxy=None) as opened:
            return opened.recv()

    assert "sid" in shake_hands(home.path)
    for path, wrong in (
        ("/", {}),
        (home.path, {"origin": "http://other.example"}),
        (home.path, {"host": "other.example", "origin": "http://other.example"}),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            shake_hands(path, **wrong)
