"""Each part of the studio from start to finish, as a designer would use it."""

import re
import signal
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lu_lang.api.games import load_game
from tests.helpers import write_files
from tests.studio.running import Studio, find_card, replace_line, visit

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


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def test_a_new_game_is_written_by_keyboard_alone(window, complaints, here):
    with Studio(folder=here) as studio:
        tab = visit(window, studio.address, complaints)
        keys, line = tab.keyboard, tab.locator(".cm-activeLine")
        button(tab, "Start a new game").press("Enter")
        expect(tab.get_by_label("Name")).to_be_focused()
        keys.insert_text("Deep Pit")
        keys.press("Enter")
        expect(tab.locator(".lu-kind").first).to_be_visible()

        find_card(tab, "Sling")
        picture = tab.get_by_alt_text("Sling, as it will print")
        before = picture.get_attribute("src")
        replace_line(tab, 1, 'flavour: "🎲🎲" # 🎲')
        replace_line(tab, 1, "attack: 6 bnoe")
        expect(tab.locator(".marked.error")).to_have_text("bnoe")
        expect(tab.locator(".finding.error")).to_contain_text("There is no die called bnoe")
        keys.press("Control+.")
        expect(line).to_have_text("  attack: 6 bone")
        keys.type(" + 1 ru")
        expect(tab.get_by_role("option", name="ruby")).to_be_visible()
        tab.wait_for_timeout(100)  # CodeMirror ignores Enter just after its menu opens.
        keys.press("Enter")
        expect(line).to_have_text("  attack: 6 bone + 1 ruby")
        keys.press("Control+i")
        expect(tab.locator(".tip")).to_contain_text("From 0 to 7")
        expect(picture).not_to_have_attribute("src", before)
        expect(tab.frame_locator(".beside iframe:not([inert])").locator("body")).to_contain_text(
            "average"
        )
        expect(tab.locator(".moved")).to_contain_text("Sling")
        expect(tab.locator(".rates")).to_contain_text("Down the Old Mine")

        file = next(it for it in here.glob("deep-pit/*.lu") if 'weapon "Sling"' in it.read_text())
        assert "6 bone" not in file.read_text()
        keys.press("Control+s")
        expect(button(tab, "Saved")).to_be_visible()
        assert '"🎲🎲" # 🎲\n  attack: 6 bone + 1 ruby\n' in file.read_text("utf-8")

        button(tab, "Spreadsheet").press("Enter")
        tab.get_by_label("File", exact=True).fill("pack.lu/cards.csv")
        button(tab, "Export").press("Enter")
        expect(tab.locator(".errand .bad")).to_be_visible()
        tab.get_by_label("File", exact=True).fill("sheets")
        button(tab, "Export").press("Enter")
        expect(tab.locator(".errand")).to_contain_text("weapons.csv")
        assert "6 bone + 1 ruby" in (here / "deep-pit/sheets/weapons.csv").read_text("utf-8")


def test_a_game_is_played_saved_and_watched(window, complaints, here):
    write_files(here, {"pack.lu": GAME})
    with Studio(folder=here) as studio:
        tab = visit(window, f"{studio.address}?part=play", complaints)
        steps, story = tab.locator(".steps small"), tab.locator(".story")
        tab.get_by_label("Seed").fill("5")
        button(tab, "New game").click()
        expect(tab.locator(".door.barred")).to_contain_text("Vault")
        expect(tab.locator(".reminders")).to_contain_text("it takes Key")
        button(tab, "Take exit A +1").click()
        tab.locator(".fight [data-do=take]").first.click()
        expect(steps).to_contain_text("2 of 2")
        tab.keyboard.press("u")
        expect(steps).to_contain_text("1 of 2")
        button(tab, f"Target {MARKUP}").click()
        # Three dice, each with a pip on two faces of three, against 3 health.
        expect(tab.locator(".odds")).to_have_text("Hurts 96.3% · lethal 29.6% · average 2")
        tab.locator(".option", has=tab.locator(".odds")).click()
        expect(tab.locator(".throw").last.locator(".die")).to_have_count(3)
        expect(story).to_contain_text(f"Ann attacks {MARKUP}")
        tab.keyboard.press("h")
        expect(tab.locator(".option.hinted")).to_have_count(1)

        button(tab, "Save game").click()
        tab.get_by_label("File", exact=True).press("Enter")
        expect(tab.locator(".told")).to_contain_text("Saved as")
        assert len(load_game(here / "games/go-5.log").game.choices) == 2
        button(tab, "A bot plays Ann").click()
        expect(tab.locator(".question h2")).to_contain_text("you win")
        button(tab, "Open a log").click()
        button(tab, "Resume").click()
        expect(steps).to_contain_text("2 of 2")
        expect(tab.get_by_text("The cards have changed")).to_have_count(0)

        write_files(here, {"pack.lu": GAME.replace("3 bone", "5 bone")})
        button(tab, "Play this seed with the new cards").click()
        expect(steps).to_have_text("0 of 2 · seed 5")
        tab.keyboard.type("..")
        expect(tab.locator(".throw").last.locator(".die")).to_have_count(5)

        button(tab, "Telling games").click()
        tab.locator(".telling .option").first.click()
        expect(steps).to_contain_text(re.compile(r"^0 of [1-9]"))
        tab.get_by_label("Choices made").press("End")
        expect(tab.locator(".question h2")).to_contain_text("you win")
        assert tab.locator("main img[src='//x']").count() == 0


def test_the_report_is_live_and_leads_to_the_source(window, complaints, here):
    write_files(here, {"pack.lu": GAME + 'room "Pit" { exits: +1\n  trats: none }\n'})
    with Studio(folder=here) as studio:
        tab = visit(window, f"{studio.address}?part=explore", complaints)
        report = tab.frame_locator(".explore iframe:not([inert])")
        button(tab, "Stop").click()
        button(tab, "Try again").click()
        report.locator("#findings [data-line]").first.click()
        expect(tab.locator(".cm-activeLine")).to_contain_text("trats")
        expect(tab.locator(".cm-content")).to_be_focused()
        replace_line(tab, 0, 'flavour: "Not yet saved." }')
        tab.keyboard.press("Alt+2")
        expect(report.locator("body")).to_contain_text("Not yet saved.")
        button(tab, "Light or dark").click()
        expect(report.locator("html")).to_have_attribute("data-theme", "dark")


def test_no_text_is_lost_or_overwritten_unseen(window, complaints, here):
    write_files(here, {"pack.lu": GAME})
    file = here / "pack.lu"
    with Studio(folder=here) as studio:
        first, second = (visit(window, studio.address, complaints) for _ in range(2))
        for tab, other, note in ((first, second, "# One.\n"), (second, first, "# Two.\n")):
            expect(tab.locator(".cm-content")).to_contain_text("Door")
            tab.locator(".cm-content").press("Control+Home")
            tab.keyboard.insert_text(note)
            expect(other.locator(".cm-content")).to_contain_text(note.strip())
        second.close()
        first.reload()
        expect(first.locator(".cm-content")).to_contain_text("# Two.# One.")
        studio.stop(getattr(signal, "SIGKILL", signal.SIGTERM))
        expect(first.locator(".cm-content")).to_have_attribute("aria-readonly", "true")
        first.close()
    assert file.read_text() == GAME

    file.write_text(GAME + "# Theirs.\n")
    with Studio(folder=here) as studio:
        _strangers_are_refused(studio.address)
        tab = visit(window, studio.address, complaints)
        expect(tab.get_by_role("alert").first).to_contain_text("changed on disk")
        tab.keyboard.press("Control+s")
        expect(tab.locator(".removed")).to_have_text("-# Theirs.")
        file.write_text(GAME + "# Theirs again.\n")
        button(tab, "Save mine over it").click()
        expect(tab.locator(".removed")).to_have_text(["-# Theirs again."])
        assert file.read_text() == GAME + "# Theirs again.\n"
        button(tab, "Save mine over it").click()
        expect(button(tab, "Saved")).to_be_visible()
        assert file.read_text() == "# Two.\n# One.\n" + GAME
    assert [path.name for path in here.iterdir()] == ["pack.lu"]


def _strangers_are_refused(address):
    home = urlsplit(address)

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
