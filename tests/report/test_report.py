import re
import subprocess
from datetime import date

import pytest
from bs4 import BeautifulSoup

import lu_lang
from lu_lang.analysis.exploration.chances.estimates import Care
from lu_lang.api.reports import Interrupted, report
from lu_lang.api.routes import quest_odds
from lu_lang.api.simulation import study
from lu_lang.compile.scope import Key
from lu_lang.numerals import percent
from lu_lang.playtest.pooling import pooled
from lu_lang.report.assembly import unfolding_report
from lu_lang.report.card_page import card_pages
from lu_lang.report.games import Schedule
from lu_lang.workspace.loading import Workspace
from tests.helpers import lu, lu_json, on_games, pack_of, write_files
from tests.report.packs import GAME, SECOND_MISSION, edited


def page_of(folder, text, **options):
    write_files(folder, {"game/game.lu": text})
    return BeautifulSoup(report(folder / "game", **options).html, "html.parser")


def sections(page):
    return [section["id"] for section in page.select("section")]


def rows(page, section):
    cells = ([cell.text for cell in row.select("th, td")] for row in page.select(f"#{section} tr"))
    return {row[0]: row[1:] for row in cells}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return page_of(tmp_path_factory.mktemp("report"), GAME + SECOND_MISSION, games=20, seed=3)


@pytest.fixture(scope="module")
def studies():
    pack = pack_of(GAME + SECOND_MISSION)
    return [study(pack, "Burrow", games=20, seed=3), study(pack, "Descent", games=20, seed=4)]


def test_a_playable_pack_gets_every_section_and_chart(page):
    assert " ".join(sections(page)) == "advice goals findings missions quests coverage graphs cards"
    assert {title.text for title in page.select("figure:has(svg) b")} == {
        *("Heroes against monsters", "What a fight costs", "What a room costs"),
        *("Does the choice of exit matter?", "When the boss comes", "How the bots go down"),
    }
    assert len(page.select("#graphs svg")) == 3
    assert "These are bots' results, not people's." in page.text
    assert not page.select("#left-out")


def test_the_numbers_are_those_of_the_simulator(page, studies):
    for each in studies:
        won, at_random, *_ = rows(page, "missions")[each.best.mission]
        assert won.split()[0] == percent(each.best.win_rate.share)
        assert at_random == percent(each.rivals[0].score.win_rate.share)
    together = percent(sum(each.best.wins for each in studies) / 40)
    assert f"Choosing exits well wins {together} of games" in page.select("#goals .goal")[1].text


def test_pooling_weighs_each_mission_by_its_fights(studies):
    powers = [each.best.boss.fight for each in studies]
    whole = pooled(studies).best.boss.fight
    assert whole.fights == sum(power.fights for power in powers)
    harm = sum(power.damage_taken * power.fights for power in powers)
    assert whole.damage_taken == pytest.approx(harm / whole.fights)


def test_coverage_counts_copies_and_widens_by_trait(page):
    table = rows(page, "coverage")
    assert table["damp"] == ["4"] * 5 + ["0"] * 15
    assert table["haunted"] == ["0"] * 3 + ["4"] * 17
    assert table["Any encounter"] == ["4"] * 20
    assert table["Any treasure"] == ["2"] * 3 + ["1"] * 17


def test_the_boss_chart_gives_the_exact_mean_turn(page):
    # d6 + turn > 8: 1/6 on turn 3, then 2/6 and 3/6, and the last turn is 6.
    mean = 3 + 5 / 6 + 5 / 6 * 4 / 6 + 5 / 6 * 4 / 6 * 3 / 6
    assert f"At any Darkness: turn {mean:.1f} on average" in page.select("#mission-descent")[0].text


def test_a_card_shows_each_field_once(page):
    [quest] = page.select('.card[data-kind="quest"]')
    assert [name.text for name in quest.select("dt")] == ["darkness"]
    assert "Reward: Club." in quest.text


def test_ids_are_unique(page):
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))


def test_findings_and_verdicts_show_without_the_designers_folders(tmp_path):
    claim = 'claim "Late" { that: "Rat King" never comes before turn 5 }\n'
    claim += 'claim "Fair" { that: bots win at least 10% of the time }\n'
    page = page_of(tmp_path, edited(GAME, {"darkness >= 6": "darkness >= 20"}) + claim, games=0)
    assert rows(page, "quests")["Lost Key"] == ["no"]
    findings = page.select("#findings")[0].text
    assert "unsatisfiable-quest" in findings and "game/game.lu, line" in findings
    assert "0 of 1 hold, and lu claims --thorough tries 1 more" in findings
    assert str(tmp_path) not in str(page)


@pytest.mark.parametrize(
    ("text", "kept", "why"),
    [
        (edited(GAME, {"  health: 8\n": ""}), "missions quests coverage graphs", "has no `health`"),
        (GAME.replace('hero "Ada"', "#"), "missions quests coverage graphs", "has no heroes"),
        (
            GAME.replace('entrance "Stairs"', "#"),
            "missions quests coverage graphs",
            "no `entrance`",
        ),
        (GAME.replace('mission "Descent"', "#"), "coverage graphs", "has no mission"),
        ("die bone { faces: 3 dot, 3 blank }\n", "", "has no mission"),
        ('mission "Bare"\nquest "Vague"\nboss "Shy"\n', "missions quests", "didn't play"),
    ],
    ids=["unfinished", "no heroes", "no entrance", "no mission", "dice", "bare"],
)
def test_a_pack_that_cant_be_played_keeps_the_rest(tmp_path, text, kept, why):
    page = page_of(tmp_path, text)
    assert sections(page) == ["advice", "findings", *kept.split(), "cards"]
    assert why.replace("`", "") in page.select("#left-out")[0].text


def test_scenes_and_checks_take_the_place_of_missions():
    page = BeautifulSoup(report("tomorrow-city", games=5).html, "html.parser")
    assert sections(page) == ["advice", "findings", "scenes", "checks", "cards"]
    success = {row.th.text: row for row in page.select("#checks table")[0].select("tbody tr")}
    assert success["4 action"].select("td")[2].text == "39.7%"  # 9253/23328


def test_ctrl_c_keeps_the_missions_that_were_finished(tmp_path):
    def progress(done, total):
        assert total == 2 * 5 * 4
        if done > total // 2:
            raise KeyboardInterrupt

    write_files(tmp_path, {"game.lu": GAME + SECOND_MISSION})
    with pytest.raises(Interrupted) as stopped, on_games(progress):
        report(tmp_path, games=4)
    made = stopped.value.done
    assert [each.best.mission for each in made.studies] == ["Burrow"]
    assert made.left_out == ['The bots didn\'t play "Descent". They were stopped with Ctrl-C.']


def test_the_command_replaces_only_its_own_unedited_file(here):
    write_files(here, {"game.lu": GAME + SECOND_MISSION})
    call = ("report", "-p", "game.lu", "--games", 2, "-m", "descent")
    assert [it["best"]["mission"] for it in lu_json(*call)["missions"]] == ["Descent"]
    first = (here / "report.html").read_text("utf-8")
    assert lu(*call).exit_code == 0
    assert (here / "report.html").read_text("utf-8") == first
    (here / "report.html").write_text(first.replace("Descent", "My notes"), "utf-8")
    refusal = lu(*call)
    assert refusal.exit_code == 2 and "--force" in refusal.stderr
    assert "My notes" in (here / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("-o", "game.lu", "--force"), "must end in .html"),
        (("--games", -1), "not -1"),
        (("-m", "Decent"), 'Did you mean "Descent"?'),
        (("--jobs", 0), "at least 1 job"),
    ],
)
def test_a_wrong_call_is_refused(here, options, words):
    write_files(here, {"game.lu": GAME})
    refusal = lu("report", "-p", "game.lu", *options)
    assert refusal.exit_code == 2 and words in refusal.stderr
    assert [path.name for path in here.iterdir()] == ["game.lu"]


def test_a_checks_tables_name_its_other_dice_and_give_its_counts(tmp_path):
    text = """
pool skill { die: d6 }
die luck { faces: 1 coin, 1 blank }
counter loot
outcome done
check job {
  rolls: 1 skill, 3 luck
  outcomes: done
  counts: raise loot by total coin on luck dice
}
"""
    page = page_of(tmp_path, text, games=0)
    titles = [title.text for title in page.select("#checks h4")]
    assert titles == ["Chance of done, with 3 luck", "Mean loot, with 3 luck"]
    assert rows(page, "checks")["1 skill"] == ["1.50"]


def test_the_pane_has_the_odds_of_a_check_a_challenge_and_a_scene(tmp_path):
    text = """
    die luck { faces: 1 coin, 1 blank }
    outcome done
    outcome foiled
    check job {
      rolls: 2 luck
      outcomes:
        - done if total coin on luck dice > 0
        - foiled
    }
    hero "Ann"
    challenge "Climb" { results: on done: win the game }
    scene "Wall" { steps: heroes face "Climb" }
    """
    write_files(tmp_path, {"game.lu": text})
    compilation = Workspace().load(tmp_path)
    for key in (Key("check", "job"), Key("challenge", "Climb"), Key("scene", "Wall")):
        [pane] = card_pages(compilation, key)
        assert BeautifulSoup(pane, "html.parser").select_one(".grid td").text.startswith("75")
    broken = page_of(tmp_path, text.replace("outcome foiled", ""), games=1)
    assert "has no table of odds" in broken.text and "No games were simulated" in broken.text
    assert not list(card_pages(Workspace().compile(tmp_path / "game"), Key("check", "job")))


def test_a_loaded_pack_will_do_while_it_is_what_its_files_say(here):
    write_files(here, {"game.lu": GAME + "".join(f"trait t{at}\n" for at in range(70))})
    pack = lu_lang.load("game.lu")
    assert any("heat map has 60 of the" in note for note in report(pack, games=0).left_out)
    assert lu_lang.check(pack)[0].code == lu_lang.check("game.lu")[0].code
    write_files(here, {"game.lu": GAME})
    with pytest.raises(lu_lang.UsageError, match="isn't what they hold"):
        report(pack)


def words_of(element):
    return " ".join(element.text.split())


def test_every_link_leads_somewhere(page):
    ids = {element["id"] for element in page.select("[id]")}
    assert {link["href"][1:] for link in page.select("a")} <= ids
    assert page.select("#graphs a[href='#room-crypt'] polygon")
    assert not page.select("[data-file]")


def test_a_quest_has_its_chance_its_route_and_the_bots_record(page, studies):
    pack = pack_of(GAME + SECOND_MISSION)
    for cell, (_, _, prospect), played in zip(
        rows(page, "quests")["Lost Key"], quest_odds(pack), studies, strict=True
    ):
        [bots] = played.best.quests
        assert cell == f"{prospect.chance.low:.0%} {bots.finished.count} of {bots.drawn}"
    stops = [[words_of(it) for it in row.select("td")] for row in page.select(".stops tbody tr")]
    assert stops == [
        ["0", "Stairs start", "1"],
        ["1", "Crypt exit +2, draw the quest", "3"],
        ["2", "Crypt exit +3, finish it", "6"],
    ]


def test_a_card_has_its_odds_and_says_where_it_is_really_drawn(page):
    ghoul = words_of(page.select_one("#encounter-ghoul"))
    assert "It deals 1.50 on average to a plain target." in ghoul
    # The boss comes past Darkness 9 in one mission. In the other, five moves reach 15.
    assert 'In "Burrow", it is drawn at Darkness 5..9, and at 4 in a room that shares' in ghoul
    assert 'In "Descent", it is drawn at Darkness 5..15,' in ghoul


def test_a_misspelt_name_still_gets_a_report(here):
    write_files(here, {"game.lu": edited(GAME, {"room is haunted": "room is hunted"})})
    result = lu("report", "-p", "game.lu", "--games", 2)
    assert result.exit_code == 1 and "hunted" in result.stderr
    page = BeautifulSoup((here / "report.html").read_text("utf-8"), "html.parser")
    assert "The pack has 1 mistake." in page.select_one("#mistakes").text
    assert "hunted" in page.select_one(".advice li").text
    assert rows(page, "quests")["Lost Key"][0].startswith("?")
    assert "goals" in sections(page)


def test_the_heading_has_the_date_the_revision_and_the_missions_shown(here):
    def heading():
        html = report("game.lu", ["Descent"], games=0).html
        return words_of(BeautifulSoup(html, "html.parser").header)

    write_files(here, {"game.lu": 'mission "Descent"\nmission "Burrow"\n'})
    for command in ("init", "add .", "-c user.name=A -c user.email=a@example.org commit -m A"):
        subprocess.run(["git", *command.split()], check=True, capture_output=True)
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True)[:7]
    first = heading()
    assert f"{date.today():%B %Y}, from commit {commit}, text" in first
    assert "missions1 of 2" in first
    write_files(here, {"game.lu": 'mission "Descent"\n'})
    assert f"commit {commit} with later edits" in heading()
    assert re.search(r"fingerprint \w+", first)[0] not in heading()


def test_the_studio_gets_growing_pages_that_lead_to_the_source(here):
    write_files(here, {"game.lu": GAME})
    root = here / "game.lu"
    compilation = Workspace().compile(root)
    first, with_graphs, *_, last = unfolding_report(
        compilation, root, schedule=Schedule(games=2), sources=True
    )
    assert 'id="room-crypt"' in first.html and "<svg" not in first.html
    assert not with_graphs.studies and last.studies
    page = BeautifulSoup(with_graphs.html, "html.parser")
    line = str(GAME.splitlines().index('room "Crypt" {') + 1)
    assert page.select_one("#graphs a[aria-label=Crypt]")["data-line"] == line
    assert page.select_one("#room-crypt .source")["data-line"] == line
    for kind, name, view in (
        ("quest", "Lost Key", ".stops [data-line]"),
        ("boss", "Rat King", ".chart svg"),
        ("room", "Crypt", ".graph svg"),
        ("mission", "Descent", ".graph a[data-line]"),
        ("encounter", "Rat", ".bars"),
        ("slot", "grip", ".users [data-line]"),
    ):
        *_, whole = card_pages(compilation, Key(kind, name))
        assert BeautifulSoup(whole, "html.parser").select(view)
    assert not list(card_pages(compilation, Key("slot", "haft")))
    assert "<figure" not in next(card_pages(compilation, Key("boss", "Rat King")))


def test_all_three_bots_can_be_compared(tmp_path):
    page = page_of(tmp_path, GAME, games=1, all_bots=True)
    assert [*rows(page, "bots")] == ["Won", "Descent"]


def test_a_mission_with_doors_has_its_map_and_its_keys(tmp_path):
    doors = {'"Stairs" { exits: +1, +2 }': '"Stairs" { exits: +1 to "Crypt" }'}
    page = page_of(tmp_path, edited(GAME, doors), games=0)
    titles = [title.text for title in page.select("#graphs summary")]
    assert titles == ["Darkness", "Weapons", "Map of Descent", "Keys of Descent"]
    assert page.select("#graph-3 a[href='#room-crypt']")
    assert page.select_one("#entrance-stairs dd").text == "A +1"


def test_a_mission_won_on_a_map_says_how_and_how_likely(tmp_path, monkeypatch):
    monkeypatch.setattr("lu_lang.report.quest_odds.GLANCE", Care(1, 1, (1,), (), 1))
    text = """
    entrance "Gate" { exits: +1 to "Vault" }
    room "Vault" { exits: none }
    hero "Ann" { attack: 1 }
    quest "Heist" { stages: reach "Vault" }
    mission "Go" { objective: "Heist" }
    """
    page = page_of(tmp_path, text, games=1)
    told = page.select_one("#mission-go").text
    assert "Start with the quest Heist" in told and "met the boss" not in told
    assert page.select_one("#quest-heist td").text == "100%"
    *_, pane = card_pages(Workspace().load(tmp_path / "game"), Key("entrance", "Gate"))
    assert "Rooms: Go" in pane
    shown = lu("simulate", "-p", tmp_path / "game", "--games", 1).stdout
    assert "boss" not in shown.lower()
