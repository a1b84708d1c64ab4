from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.compile.places import key_of
from lu_lang.english import listed, quoted, ticked
from lu_lang.model.base import Declared
from lu_lang.model.fields import fields_by_name
from lu_lang.model.figures import Boss, Hero
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Entrance
from lu_lang.rules.exploration import entrance_of
from lu_lang.rules.unfinished import missing_fields

_ONLY_DESCRIBE = {"name", "also", "flavour", "art", "traits", "tags", "skills"}
_IN_PLACE_OF = {"find": ("stages",), "reward": ("leads_to",), "boss": ("objective",)}


def find(context: Context) -> Iterator[Finding]:
    timed = any(boss.time_modifier is not None for boss in context.pack.bosses)
    for card in context.pack.every(Declared):
        missing = [name for name in _missing(card, context, timed) if _is_sure(context, card, name)]
        if missing:
            fields = [fields_by_name(type(card))[name.replace("_", " ")] for name in missing]
            names = listed(ticked(field.name for field in fields), "or")
            hint = f"Add a line such as `{fields[0].name}: {fields[0].form.example}`."
            if missing[0] == "entrance" and not context.pack.entrances:
                hint = 'Declare one: `entrance "Name" { exits: -1, +1, +2 }`.'
            elif missing[0] == "entrance":
                first = quoted(context.pack.entrances[0].name)
                hint = f"The pack has several, so name one: `entrance: {first}`."
            yield Finding(
                f"The {key_of(card)} has no {names} yet.", context.places.of(card), (hint,)
            )


def _is_sure(context: Context, card: Declared, name: str) -> bool:
    """A mistake may have cost the field itself, or one that does in its place."""
    return context.sure(card, name, *_IN_PLACE_OF.get(name, ()))


def _missing(card: Declared, context: Context, others_are_timed: bool) -> list[str]:
    missing = missing_fields(card, context.pack)
    match card:
        case Boss(time_modifier=None) if others_are_timed:
            missing.append("time_modifier")
        case Hero() if not card.model_fields_set - _ONLY_DESCRIBE and context.sure(card):
            missing += ["starts_with", "effect"]
        case Mission() if entrance_of(context.pack, card) is None:
            missing += ["entrance"] * context.sure_of(Entrance, "name")
    return missing


CHECK = Check(
    code="unfinished",
    severity="warning",
    summary="A card lacks something that play needs.",
    explanation=(
        "Unfinished content is normal, and everything that can be checked still is. `lu play` "
        "and `lu print` stop at such a card. A boss without a `time modifier` counts only where "
        "other bosses have one: write `none` to say that it has none."
    ),
    bad="""\
encounter "Newt" { darkness: 1..4 }
""",
    mended="""\
encounter "Newt" {
  darkness: 1..4
  health: 3
  attack: d4
}
""",
    find=find,
)
