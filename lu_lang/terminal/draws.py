"""What a room draws, as text and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Any

from lu_lang.analysis.exploration.draws import DeckOdds, DrawOdds
from lu_lang.english import a, counted, listed, quoted
from lu_lang.numerals import exact_decimal, percent
from lu_lang.terminal.text_charts import bar, fractions_json
from lu_lang.wording.plain_text import columns, paragraph

_USUALLY = Fraction(9, 10)


def draws_json(odds: DrawOdds) -> dict[str, Any]:
    return {
        "mission": odds.mission or None,
        "darkness": odds.darkness,
        "traits": list(odds.traits),
        "encounters": _deck_json(odds.encounters),
        "treasures": _deck_json(odds.treasures),
        "left_out": list(odds.left_out),
    }


def _deck_json(deck: DeckOdds) -> dict[str, Any]:
    return {
        "size": deck.size,
        "cards": [card._asdict() | {"chance": str(card.chance)} for card in deck.cards],
        "turned_over": {"distribution": fractions_json(deck.turned), "mean": str(deck.mean_turned)},
    }


def draws_text(odds: DrawOdds) -> str:
    room = f"{a(listed(odds.traits))} room" if odds.traits else "a room with no traits"
    lines = [f"One card from a freshly shuffled deck, in {room} at Darkness {odds.darkness}."]
    for name, deck in (("encounter", odds.encounters), ("treasure", odds.treasures)):
        lines += ["", *_deck_text(name, deck)]
    if any(card.widened for card in (*odds.encounters.cards, *odds.treasures.cards)):
        lines += [
            "",
            "* Only because its range is widened, by a trait of the room or by an effect.",
        ]
    if odds.left_out:
        names = listed(map(quoted, odds.left_out), most=6)
        lines += [
            "",
            paragraph(f"This is as the game starts. It leaves out what {names} can do later."),
        ]
    return "\n".join(lines)


def _deck_text(name: str, deck: DeckOdds) -> Iterator[str]:
    if not deck.size:
        yield f"The {name} deck is empty."
    elif not deck.cards:
        yield f"No {name} matches, so the whole deck of {deck.size} is turned over for nothing."
    else:
        matches, likeliest = sum(card.copies for card in deck.cards), deck.cards[0].chance
        yield f"The {name} deck has {counted(deck.size, 'card')}, and {matches} can come:"
        yield ""
        rows = (
            (title + " *" * widened, chance, percent(chance), bar(chance, likeliest))
            for title, _, chance, widened in deck.cards
        )
        yield from columns(rows, left=[0, 3])
        totals = zip(deck.turned, accumulate(deck.turned.values()), strict=True)
        most = next((count for count, chance in totals if chance >= _USUALLY), None)
        usually = f", and at most {most} in nine draws of ten" if most else ""
        yield ""
        yield f"Cards turned over: {exact_decimal(deck.mean_turned)} on average{usually}."
