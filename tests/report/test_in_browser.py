import pytest

from lu_lang.api.reports import report
from lu_lang.english import quoted
from tests.helpers import write_files
from tests.report.browser import CHROMIUM, open_tab
from tests.report.packs import GAME, SECOND_MISSION, edited

ROOM = 'Platform 9: <b>"Low" \\ Road'
NAMES = {
    "Cellar": ROOM,
    "Crypt": "</script><script>alert(1)</script>",
    "Lost Key": "<img src=key.png> &amp; </svg>",
    "Descent": "$x^2$  {{ 7 * 7 }} <!-- `a` 地下",
    "Rat King": "</style></title><i>Café",
    "Club": "' onclick='alert(1)",
}


# One test, so that one browser starts however the tests are shared out.
@pytest.mark.skipif(CHROMIUM is None, reason="There is no chromium on PATH.")
def test_the_report_works_offline_and_shows_names_as_typed(tmp_path):
    text = edited(GAME + SECOND_MISSION, {quoted(old): quoted(new) for old, new in NAMES.items()})
    title = NAMES["Rat King"]
    write_files(tmp_path, {"game/pack.lu": f"pack {quoted(title)}\n{text}"})
    file = tmp_path / "report.html"
    report(tmp_path / "game", games=10).save(file)
    with open_tab(tmp_path / "profile") as tab:
        tab.visit(file)
        assert tab.value("document.title") == f"{title}: design report"
        _check_search(tab)
        tab.value("document.querySelector('a[href=\"#mission-burrow\"]').click()")
        assert tab.value("document.querySelector('#mission-burrow').open")
        tab.value("for (const part of document.querySelectorAll('details')) part.open = true")
        _check_names(tab)
        for width in (1280, 360):
            tab.resize(width)
            assert tab.value("document.documentElement.scrollWidth") <= width
        assert tab.heard("Log.entryAdded", "Runtime.exceptionThrown") == []
        requests = [it["request"]["url"] for it in tab.heard("Network.requestWillBeSent")]
        assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]


def _shown(tab, selector):
    found = f"[...document.querySelectorAll({selector!r})].filter((it) => it.checkVisibility())"
    return tab.value(f"{found}.map((it) => it.innerText ?? it.textContent)")


def _check_search(tab):
    def search(words, kind=""):
        tab.value(f"document.querySelector('#kind').value = {kind!r}")
        tab.value("document.querySelector('#words').focus(); document.activeElement.select()")
        tab.send("Input.insertText", text=words)
        return _shown(tab, ".card h3")

    everything = _shown(tab, ".card h3")
    assert search('<b>"LOW') == [ROOM]
    assert _shown(tab, "#count") == [f"1 of {len(everything)}"]
    assert search("haunted  3 bone") == ["Ghoul"]
    assert search("cafe", kind="boss") == [NAMES["Rat King"]]
    assert search("unicorn") == []
    assert _shown(tab, "#count") == ["No card matches."]
    assert search(" ") == everything


def _check_names(tab):
    assert set(NAMES.values()) <= set(_shown(tab, ".card h3"))
    assert {NAMES["Descent"], NAMES["Lost Key"]} <= set(_shown(tab, "#quests th a"))
    # A picture may break a name between lines.
    drawn = "".join("".join(_shown(tab, "#graphs text")).split())
    assert [name for name in NAMES.values() if "".join(name.split()) not in drawn] == []
    assert tab.value("document.querySelectorAll('script').length") == 1
    assert tab.value("document.querySelectorAll('img, [onclick], h3 b, h3 i').length") == 0
