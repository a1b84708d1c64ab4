import pytest
from markdown_it import MarkdownIt

from lu_lang.api.comparing import diff
from lu_lang.comparison.markdown import comparison_markdown
from lu_lang.english import quoted
from tests.helpers import write_files
from tests.report.packs import GAME, edited

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown_of(folder, old, new, games):
    write_files(folder, {"old/game.lu": old, "new/game.lu": new})
    return comparison_markdown(diff(folder / "old", folder / "new", games=games))


@pytest.mark.parametrize(
    "name",
    [
        "@zzz [zzz](zzz.html) <img src=zzz> #12 :zzz: *zzz* $zzz$",
        "zzz | zzz \\| zzz \\",
        "`zzz` ``` @zzz ```` zzz`",
    ],
)
def test_a_packs_text_stays_text(tmp_path, name):
    names = {quoted(card): quoted(f"{name} {card}") for card in ("Lost Key", "Rat King")}
    old = edited(GAME, names | {'"Descent"': quoted(name)})
    new = edited(old, {"darkness >= 6": "darkness >= 20", "attack: 4 bone\n}": "attack: 9\n}"})
    blocks = PARSER.parse(markdown_of(tmp_path, old, new, games=2))
    pieces = [piece for block in blocks for piece in block.children or [block]]
    assert {it.type for it in pieces if "zzz" in it.content} == {"code_inline", "fence"}
    assert not [it for it in pieces if it.type.startswith(("html", "link", "image"))]
    headings = [blocks[at + 1].content for at, it in enumerate(blocks) if it.tag == "h3"][::2]
    assert headings == ["Win rates", "Findings", "Verdicts", "Odds", "Cards"]
    cells = [blocks[at + 1] for at, block in enumerate(blocks) if block.type == "td_open"]
    assert cells[0].children[0].content == name
    assert cells[5].content in ("could be noise", "same results")


def test_a_huge_change_fits_in_a_comment(tmp_path):
    cards = "".join(f'encounter "Creature number {number}"\n' for number in range(1500))
    markdown = markdown_of(tmp_path, "trait damp", f"trait damp\n{cards}", games=0)
    assert len(markdown) < 65_536
    assert "1,500 added" in markdown and markdown.count("more lines") == 2
    assert markdown.count("```") == 2
