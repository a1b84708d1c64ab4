from itertools import combinations

import pytest

from lu_lang.printing.sheets import PAPERS, sheets_of
from lu_lang.printing.stock import Stock


def stock(width, height):
    return Stock("S", (width + 75, height + 75), (width, height), (width - 75, height - 75))


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
@pytest.mark.parametrize("cut", [(375, 525), (525, 1050), (1050, 1650), (1125, 975)])
def test_each_back_is_behind_its_front_and_upright(cut, paper, flip):
    sides = [(front, 100 + front) for front in range(37)]
    sheets = list(sheets_of(stock(*cut), sides, paper, flip))
    assert [place.face for sheet in sheets[::2] for place in sheet.places] == list(range(37))
    for fronts, backs in zip(sheets[::2], sheets[1::2], strict=True):
        for front, back in zip(fronts.places, backs.places, strict=True):
            # Held against the light, a back is mirrored in the edge that the page turned on.
            seen = (paper[0] - back.x, back.y) if flip == "long" else (back.x, paper[1] - back.y)
            top = 1j ** (back.turn // 90) * -1j
            seen_top = -top.conjugate() if flip == "long" else top.conjugate()
            assert (back.face, seen) == (front.face + 100, pytest.approx((front.x, front.y)))
            assert seen_top == pytest.approx(1j ** (front.turn // 90) * -1j)
        size = [side * 72 / 300 for side in (cut[::-1] if fronts.places[0].turn else cut)]
        for place in fronts.places:
            assert size[0] / 2 + 17 < place.x < paper[0] - size[0] / 2 - 17
            assert size[1] / 2 + 17 < place.y < paper[1] - size[1] / 2 - 17
        for one, other in combinations(fronts.places, 2):
            assert abs(one.x - other.x) > size[0] or abs(one.y - other.y) > size[1]


def test_a_board_larger_than_the_paper_comes_in_parts():
    left, blank, right, _ = sheets_of(stock(3000, 3000), [(0, None)], PAPERS["a4"], "long")
    assert left.window == right.window == (360, 720) and not blank.places
    assert left.places[0].x - right.places[0].x == pytest.approx(360)
