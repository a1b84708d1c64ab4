from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.walking import effect_phrases
from lu_lang.compile.places import key_of
from lu_lang.model.base import Declared
from lu_lang.model.figures import Attacker, Creature, Status
from lu_lang.model.items import Weapon
from lu_lang.model.steps import AddDamage, Deal, Retype, WithDice
from lu_lang.model.values import Card, Vocabulary


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    if not pack.every(Card):
        return
    cards: list[Declared] = [*pack.every(Vocabulary), *pack.every(Status), *pack.every(Creature)]
    cards += [
        *pack.abilities,
        *pack.details,
        *(pack.challenges if pack.scenes or pack.missions else ()),
    ]
    # A mission that hasn't named its boss or entrance yet is reported as unfinished.
    if pack.missions and all(mission.boss for mission in pack.missions):
        cards += pack.bosses
    if pack.missions and all(mission.entrance for mission in pack.missions):
        starts = {mission.entrance for mission in pack.missions}
        cards += [entrance for entrance in pack.entrances if entrance.name not in starts]
    undealt = {damage.name for damage in pack.damage_types}
    undealt -= _dealt(context) if undealt else set()
    for card in cards:
        key = key_of(card)
        if key not in context.places.used:
            message = f"Nothing {'rolls' if key.kind == 'die' else 'uses'} the {key}."
        elif key.kind == "damage" and key.name in undealt:
            message = f"Nothing deals `{key.name}` damage."
        else:
            continue
        if not context.may_be_meant(card):
            aside = " A scenario doesn't count as a use." * (key.kind == "creature")
            yield Finding(message, context.places.of(card), (f"Use it, or take it out.{aside}",))


def _dealt(context: Context) -> set[str | None]:
    pack = context.pack
    steps = (part for _, part in context.shared(effect_phrases))
    return {
        *(settings.default_damage for settings in (pack.settings, *pack.missions)),
        *(card.deals for card in pack.every(Attacker)),
        *(card.deals for card in pack.every(Weapon)),
        *(
            step.damage_type
            for step in steps
            if isinstance(step, Deal | AddDamage | WithDice | Retype)
        ),
    }


CHECK = Check(
    code="unused-definition",
    severity="warning",
    summary="Something is declared but never used.",
    explanation=(
        "A damage type counts as used only if something deals it: resistance to it alone does "
        "nothing. A pack that has no cards yet is left in peace."
    ),
    bad="""\
die bone { faces: 3 dot, 3 blank }
die ember { faces: 3 dot, 1 flame, 2 blank }
weapon "Torch" { attack: 3 bone }
""",
    mended="""\
die bone { faces: 3 dot, 3 blank }
die ember { faces: 3 dot, 1 flame, 2 blank }
weapon "Torch" { attack: 2 bone + 1 ember }
""",
    find=find,
)
