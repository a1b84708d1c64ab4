from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.walking import effect_phrases
from lu_lang.model.fields import phrases
from lu_lang.model.figures import FigureCard, Monster
from lu_lang.model.formulas import Per, Pool
from lu_lang.model.items import Item
from lu_lang.model.spelling import spell
from lu_lang.model.steps import AddToRoll, ReplaceDice
from lu_lang.model.vocabulary import Die


def find(context: Context) -> Iterator[Finding]:
    if not context.sure_of(Die, "faces"):
        return
    shown = {die.name: {s for face in die.faces for s in face.symbols} for die in context.pack.dice}
    lent = {symbol for die in _lent_dice(context) for symbol in shown[die]}
    idle: dict[int, Per | None] = {}
    for card in context.pack.every(Monster):
        # Effects may add the dice that a bonus counts.
        if card.attack is None or card.effect or vars(card).get("time_modifier"):
            continue
        if id(card.attack) not in idle:
            parts = list(phrases(card.attack))
            rolled = lent | {s for part in parts if isinstance(part, Pool) for s in shown[part.die]}
            bonuses = (part for part in parts if isinstance(part, Per))
            idle[id(card.attack)] = next((b for b in bonuses if b.symbol not in rolled), None)
        if (bonus := idle[id(card.attack)]) and context.sure(card):
            yield Finding(
                f"`{spell(bonus)}` is always 0: no die of this attack shows `{bonus.symbol}`.",
                context.places.of(card, "attack"),
                ("Add a die that has the symbol, or take the bonus out.",),
            )


def _lent_dice(context: Context) -> Iterator[str]:
    """The dice that a rule, a mission, a room, a quest or a status may put in any attack."""
    for card, part in context.shared(effect_phrases):
        if not isinstance(card, FigureCard | Item):
            if isinstance(part, AddToRoll):
                yield from (it.die for it in phrases(part) if isinstance(it, Pool))
            elif isinstance(part, ReplaceDice):
                yield part.new


CHECK = Check(
    code="symbol-never-rolled",
    severity="warning",
    summary="A monster's attack has a bonus for a symbol that its dice don't show.",
    explanation=(
        "`per` counts a symbol on the dice of the same formula. Weapons are left alone, because "
        "an attachment may bring the die."
    ),
    bad="""\
die bone { faces: 3 pip, 1 skull, 2 blank }
creature "Rat" { attack: d4 + 1 per skull }
""",
    mended="""\
die bone { faces: 3 pip, 1 skull, 2 blank }
creature "Rat" { attack: 2 bone + 1 per skull }
""",
    find=find,
)
