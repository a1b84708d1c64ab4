import re

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from lu_lang.api.reports import report
from lu_lang.english import quoted
from tests.helpers import write_files
from tests.report.browser import CHROMIUM
from tests.report.packs import GAME, SECOND_MISSION, edited
from tests.studio.running import chromium

ROOM = 'Platform 9: <b>"Low" \\ Road'
NAMES = {
    "Cellar": ROOM,
    "Crypt": "</script><script>alert(1)</script>",
    "Lost Key": "<img src=key.png> &amp; </svg>",
    "Descent": "$x^2$  {{ 7 * 7 }} <!-- `a` 地下",
    "Rat King": "</style></title><i>Café",
    "Club": "' onclick='alert(1)",
}
# More columns than a sheet has room for, in the tables of quests and of coverage.
WIDE = "".join(f'mission "The Interminable Misadventure {letter}"\n' for letter in "ABCDEFGHI")
BO = 'hero "Bo" { starts with: "Club" }\n'
_COLUMNS = """[...document.querySelectorAll("table")].filter((it) => it.checkVisibility())
    .flatMap((table, at) => [...table.rows[0].cells].map((cell, column) => {
        const mark = document.createElement("b");
        mark.textContent = `«${at}.${column}»`;
        mark.style = "display: block; font-size: 3px; text-align: right; white-space: nowrap";
        cell.append(mark);
        return mark.textContent;
    }))"""


# One test, so that one browser starts however the tests are shared out.
@pytest.mark.skipif(CHROMIUM is None, reason="There is no chromium on PATH.")
def test_the_report_in_a_browser(tmp_path):
    text = edited(GAME + SECOND_MISSION, {quoted(old): quoted(new) for old, new in NAMES.items()})
    text = edited(text, {"{ last turn: 6 }": "{\n  last turn: 6\n  darkness scale: 1..40\n}"})
    title = NAMES["Rat King"]
    write_files(tmp_path, {"game/pack.lu": f"pack {quoted(title)}\n{text}{WIDE}{BO}"})
    file, complaints = tmp_path / "report.html", []
    report(tmp_path / "game", games=2).save(file)
    with chromium() as browser:
        tab = browser.new_page()
        tab.on("pageerror", lambda error: complaints.append(error.stack))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("request", lambda it: it.url == file.as_uri() or complaints.append(it.url))
        tab.goto(file.as_uri())
        assert tab.title() == f"{title}: design report"
        for check in (_links, _search, _sorting, _graphs, _themes, _names, _phone, _paper):
            check(tab)
    assert complaints == []


def _shown(tab, selector):
    found = "(all) => all.filter((it) => it.checkVisibility()).map((it) => it.textContent)"
    return tab.eval_on_selector_all(selector, found)


def _links(tab):
    mission = tab.locator("#mission-the-interminable-misadventure-c")
    tab.locator("#quests thead a", has_text="Misadventure C").press("Enter")
    expect(mission).to_have_attribute("open", "")
    tab.reload()
    expect(mission.locator("p").first).to_be_in_viewport()
    tab.locator("#quests .grid td a").first.press("Enter")
    expect(tab.locator(".stops").first).to_be_in_viewport()


def _search(tab):
    def search(words, kind=""):
        tab.select_option("#kind", kind)
        tab.fill("#words", words)
        return _shown(tab, ".card h3")

    everything = _shown(tab, ".card h3")
    assert search('<b>"LOW') == [ROOM]
    assert _shown(tab, "#count") == [f"1 of {len(everything)}"]
    assert search("haunted  3 bone") == ["Ghoul"]
    assert search("unicorn") == []
    assert _shown(tab, "#count") == ["No card matches."]
    assert search(" ") == everything
    tab.evaluate("scrollTo(0, document.body.scrollHeight)")
    tab.keyboard.type("ghoul")
    expect(tab.locator("#encounter-ghoul h3")).to_be_in_viewport()

    # A link to a hidden card clears the filter, and Back restores it.
    assert search("cafe", kind="boss") == [NAMES["Rat King"]]
    tab.locator(".stops a").first.click()
    expect(tab.locator(".card:target")).to_be_in_viewport()
    tab.go_back()
    expect(tab.locator("#count")).to_have_text(f"1 of {len(everything)}")
    address = tab.url
    tab.goto("about:blank")
    tab.go_back()
    assert (tab.url, tab.input_value("#kind")) == (address, "boss")
    assert _shown(tab, ".card h3") == [NAMES["Rat King"]]
    search("")


def _sorting(tab):
    def chances():
        return [int(it.rstrip("%")) for it in _shown(tab, ".quest .list td:nth-child(2)")]

    head = tab.get_by_label("Sort by Chance, once drawn")
    head.press("Enter")
    assert len(set(chances())) > 1 and chances() == sorted(chances())
    head.press("Enter")
    assert chances() == sorted(chances(), reverse=True)


def _graphs(tab):
    sheet = tab.locator("#graph-1 .sheet")
    width = sheet.locator("svg").bounding_box()["width"]
    sheet.press("+")
    assert sheet.locator("svg").bounding_box()["width"] == pytest.approx(1.25 * width, abs=1)
    sheet.get_by_label(NAMES["Lost Key"]).press("Enter")
    expect(tab.locator(".quest:target .stops").first).to_be_visible()
    tab.locator("#graph-2 summary").press("Enter")
    tab.locator("#graph-2").get_by_label(ROOM).click()
    assert _shown(tab, ".card:target h3") == [ROOM]


def _themes(tab):
    light, dark = "rgb(246, 245, 241)", "rgb(18, 22, 30)"
    expect(tab.locator("body")).to_have_css("background-color", light)
    tab.emulate_media(color_scheme="dark")
    expect(tab.locator("body")).to_have_css("background-color", dark)
    expect(tab.locator("#theme")).to_have_attribute("aria-pressed", "true")
    tab.locator("#theme").press("Enter")
    expect(tab.locator("body")).to_have_css("background-color", light)


def _names(tab):
    tab.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")
    assert set(NAMES.values()) <= set(_shown(tab, ".card h3"))
    assert {NAMES["Descent"], NAMES["Lost Key"]} <= set(_shown(tab, "#quests th a"))
    # A picture may break a name between lines.
    drawn = "".join("".join(_shown(tab, "#graphs text")).split())
    assert [name for name in NAMES.values() if "".join(name.split()) not in drawn] == []
    assert tab.locator("script").count() == 1
    assert tab.locator("img, [onclick], h3 b, h3 i").count() == 0


def _phone(tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    heights = "(all) => all.map((it) => it.getBoundingClientRect().height)"
    assert min(tab.eval_on_selector_all("#graph-1 text", heights)) >= 9


def _paper(tab):
    """Each column gets a mark at its right edge, which a PDF has only if that edge is on it."""
    marks = set(tab.evaluate(_COLUMNS))
    assert len(marks) > 70
    for paper in ("A4", "Letter"):
        text = "".join(
            it.get_textpage().get_text_bounded() for it in PdfDocument(tab.pdf(format=paper))
        )
        assert marks == set(re.findall("«[\\d.]+»", "".join(text.split())))
