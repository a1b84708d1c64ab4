from decimal import Decimal

import pytest

import lu_lang
from lu_lang.api.printing import cost_of
from lu_lang.diagnostics import ContentError
from lu_lang.model.items import Base, Item
from lu_lang.model.spelling import spell
from lu_lang.printing.cost_report import cost_json, cost_text
from tests.helpers import ROOT, compiled, findings, lu_json, pack_of

SMALL = """
component "Card" {
  holds: encounters
  items per sheet: 24
  price per sheet: £1.10
  bulk price per sheet: £0.70
  weight: 2 grams
}
encounter "Rat" { copies: COPIES }
"""


def test_prices_per_item_are_the_designs():
    lines = lu_json("cost", "-p", "london-underground")["components"]
    assert {line["name"]: line["price_per_item"] for line in lines} == {
        "Large Pro Box": "2.99",
        "Large Square Board": "6.49",
        "Instruction Booklet": "0.28",
        "Large Hex Tile": "0.54",
        "Large Card": "0.21",
        "Micro Card": "0.07",
        "Domino Card": "0.08",
        "Hex Shard": "0.05",
    }


def test_counts_come_from_the_cards(london):
    lines = {line.component.name: line for line in cost_of(london).lines}
    assert lines["Large Hex Tile"].items == sum(room.copies for room in london.rooms) + 1
    small = [i for i in london.every(Item) if i.darkness or not isinstance(i, Base)]
    micro = lines["Micro Card"]
    assert micro.items - micro.pieces["spare"] == sum(c.copies for c in (*small, *london.quests))
    booklet = lines["Instruction Booklet"]
    assert booklet.ounces == booklet.sheets * Decimal("0.384")


@pytest.mark.parametrize(
    "copies, sheets, price, bulk, note",
    [
        (19, 1, "1.10", "0.70", "5 more encounters cost nothing"),
        (24, 1, "1.10", "0.70", "weigh 48 g"),
        (71, 3, "3.30", "2.10", "1 more encounter costs nothing"),
    ],
)
def test_sheets_round_up_and_money_is_decimal(copies, sheets, price, bulk, note):
    cost = cost_of(pack_of(SMALL.replace("COPIES", str(copies))))
    assert (cost.lines[0].sheets, cost.price, cost.bulk_price) == (
        sheets,
        Decimal(price),
        Decimal(bulk),
    )
    assert note in cost_text(cost) and f"£{price}" in cost_text(cost)


def test_a_total_that_leaves_something_out_is_unknown():
    data = cost_json(cost_of(pack_of(SMALL.replace("COPIES", "1") + 'room "Cellar"')))
    assert (data["price"], data["unplaced"]) == (None, {"room": 1})
    assert data["components"][0]["price"] == "1.10"


def test_what_cant_be_added_up_is_refused():
    mixed = SMALL.replace("COPIES", "1").replace("£0", "$0")
    assert "can't be added up" in findings(mixed, "wrong-price")[0].message
    for text in (mixed, 'room "Cellar"'):
        with pytest.raises(ContentError):
            cost_of(pack_of(text))


def test_the_first_draft_has_one_wrong_component():
    found = lu_lang.check(ROOT / "docs" / "first-draft")
    found = [(d.code, d.span.text) for d in found if d.file.endswith("components.lu")]
    assert found == [("out-of-range", "0 x 0 x 0 inches")]


@pytest.mark.parametrize(
    "fields, code",
    [
        ("holds: encounter", "unknown-name"),
        ("size: 63 x 88", "out-of-range"),
        ("size: 2 x 3 furlongs", "unknown-name"),
        ("size: 2 x 3\nimage: 599 x 900", "out-of-range"),
        ("size: 2 x 3\nsafe area: 601 x 900", "out-of-range"),
        ("image: 600 x 900", "missing-field"),
        ("items per sheet: 0", "out-of-range"),
        ("price per sheet: cheap", "syntax-error"),
        ("weight: 1 per box", "unknown-name"),
    ],
)
def test_a_wrong_field_gets_one_message(fields, code):
    assert [d.code for d in compiled(f'component "C" {{\n{fields}\n}}').diagnostics] == [code]


def test_values_are_spelt_as_written():
    written = {"size": "63 x 88.5 mm", "price_per_sheet": "€2.50", "weight": "3 grams per sheet"}
    fields = "\n".join(f"{name.replace('_', ' ')}: {text}" for name, text in written.items())
    component = pack_of(f'component "C" {{\n{fields}\n}}').components[0]
    assert {name: spell(getattr(component, name)) for name in written} == written
