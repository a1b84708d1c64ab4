from itertools import combinations

import pytest

from lu_lang.printing.sheets import PAPERS, Feed, feed_of, sheets_of
from lu_lang.printing.stock import Stock


def stock(width, height):
    return Stock("S", (width + 75, height + 75), (width, height), (width - 75, height - 75))


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("cut", [(375, 525), (525, 1050), (1050, 1650), (1125, 975)])
def test_each_back_is_behind_its_front_and_upright(cut, paper, flip):
    sides = [(front, 100 + front) for front in range(37)]
    sheets = list(sheets_of(stock(*cut), sides, Feed(paper, flip)))
    assert [place.face for sheet in sheets[::2] for place in sheet.fronts] == list(range(37))
    for fronts, backs in zip(sheets[::2], sheets[1::2], strict=True):
        for front, back in zip(fronts.fronts, backs.backs, strict=True):
            # Held against the light, a back is mirrored in the edge that the page turned on.
            seen = (paper[0] - back.x, back.y) if flip == "long" else (back.x, paper[1] - back.y)
            top = 1j ** (back.turn // 90) * -1j
            seen_top = -top.conjugate() if flip == "long" else top.conjugate()
            assert (back.face, seen) == (front.face + 100, pytest.approx((front.x, front.y)))
            assert seen_top == pytest.approx(1j ** (front.turn // 90) * -1j)
        size = [side * 72 / 300 for side in (cut[::-1] if fronts.fronts[0].turn else cut)]
        for place in fronts.fronts:
            assert size[0] / 2 + 17 < place.x < paper[0] - size[0] / 2 - 17
            assert size[1] / 2 + 17 < place.y < paper[1] - size[1] / 2 - 17
        for one, other in combinations(fronts.fronts, 2):
            assert abs(one.x - other.x) > size[0] or abs(one.y - other.y) > size[1]


def test_a_board_larger_than_the_paper_comes_in_parts():
    left, blank, right, _ = sheets_of(stock(3000, 3000), [(0, None)], Feed(PAPERS["a4"]))
    assert left.window == right.window == (360, 720) and not blank.backs
    assert left.fronts[0].x - right.fronts[0].x == pytest.approx(360)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_an_offset_moves_the_backs_and_nothing_else(flip):
    plain, moved = (
        list(sheets_of(stock(750, 1050), [(0, 1)] * 4, feed_of("a4", flip, False, offset)))
        for offset in ((0, 0), (2.54, -5.08))
    )
    assert moved[0] == plain[0]
    shifts = [(b.x - a.x, b.y - a.y) for a, b in zip(plain[1].backs, moved[1].backs, strict=True)]
    assert shifts == [pytest.approx((7.2, -14.4))] * 4


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("cut", [(375, 525), (750, 1050), (1050, 1650), (1125, 975), (2000, 1300)])
def test_folding_a_page_lays_each_back_on_its_front(cut, paper):
    sides = [(front, 100 + front) for front in range(23)]
    sheets = list(sheets_of(stock(*cut), sides, Feed(paper, fold=True)))
    assert [place.face for sheet in sheets for place in sheet.fronts] == list(range(23))
    for sheet in sheets:
        axis = {"long": 0, "short": 1}[sheet.fold]
        for front, back in zip(sheet.fronts, sheet.backs, strict=True):
            folded = [back.x, back.y]
            folded[axis] = paper[axis] - folded[axis]
            assert (back.face, folded) == (front.face + 100, pytest.approx([front.x, front.y]))
            top = 1j ** (back.turn // 90) * -1j
            folded_top = top.conjugate() if axis else -top.conjugate()
            assert folded_top == pytest.approx(1j ** (front.turn // 90) * -1j)
            reach = (cut[::-1] if front.turn else cut)[axis] * 36 / 300
            assert (front.x, front.y)[axis] + reach < paper[axis] / 2


def test_a_folded_run_has_no_blank_page():
    feed = Feed(PAPERS["a4"], fold=True)
    assert all(sheet.fronts for sheet in sheets_of(stock(3000, 3000), [(0, None)], feed))
    front, back = sheets_of(stock(2000, 2000), [(0, 1)], feed)  # Too large for half a page.
    assert front.fronts and back.backs
