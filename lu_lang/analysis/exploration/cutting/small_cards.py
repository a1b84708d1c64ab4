"""A card as the small pack has it: with only what bears, and with nothing to fight about."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from lu_lang.analysis.exploration.cutting.bearing import Bearing, Kept
from lu_lang.analysis.exploration.cutting.open_steps import Skirmish
from lu_lang.analysis.exploration.stand_ins import NEVER, changed
from lu_lang.model import aspects as a
from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model.aspects import ASPECT_OF_KIND, Aspect, Thing
from lu_lang.model.base import Declared, construct
from lu_lang.model.fields import specs
from lu_lang.model.figures import Boss, Encounter, Hero, Monster
from lu_lang.model.footprints import Played
from lu_lang.model.items import Quest, Weapon
from lu_lang.model.sorts import rolls_dice
from lu_lang.rules.made_formulas import number

D = TypeVar("D", bound=Declared)

_THIS = construct(f.Pronoun, {"word": "this"})
_TRAP_SPRINGS = construct(
    e.Trigger,
    {
        "timing": "after",
        "event": construct(e.Deed, {"who": _THIS, "verb": "appear"}),
        "steps": (construct(Skirmish, {}),),
    },
)


def small_card(card: D, kept: Mapping[str, Sequence[Kept]], bearing: Bearing) -> D:
    """`kept` has its own effects that bear, by their field."""
    if card.keyword not in ASPECT_OF_KIND:
        return card
    fields: dict[str, Any] = {
        name: tuple(phrase for it in kept.get(name, ()) for phrase in it.phrases)
        for name in _fields_of_steps(type(card))
    }
    if "uses" in kept:
        fields["effect"] += kept["uses"][0].phrases
    if isinstance(card, Quest):
        fields["reward"] = tuple(card.reward[it.effect.at] for it in kept.get("reward", ()))
    if isinstance(card, Quest) and not bearing.tells(card):
        fields |= {"find": (NEVER,), "stages": (), "within": None, "leads_to": None}
    elif "stages" in kept:
        # Its stages stay as they are, but for those that a fight may or may not meet.
        untimed = (it for it in kept["stages"] if it.effect in bearing.in_fights)
        fields["effect"] += tuple(it.phrases[-1] for it in untimed)
    if isinstance(card, Hero) and not bearing.hangs_on(Thing(Aspect.COUNTER)):
        for name in ("starts_with", "chooses", "has"):
            fields[name] = tuple(card.__dict__[name][it.effect.at] for it in kept.get(name, ()))
    if isinstance(card, Hero | Weapon | Monster):
        fields["attack"] = number(0)
    if isinstance(card, Hero) and not bearing.hangs_on(a.HEALTH):
        fields["health"] = None
    if isinstance(card, Monster) and (not bearing.follows_health or rolls_dice(card.health)):
        fields["health"] = number(1)
    if isinstance(card, Encounter) and card.trap and bearing.in_fights:
        fields["effect"] += (_TRAP_SPRINGS,)
    if isinstance(card, Boss):
        fields["appears"] = NEVER
    return changed(card, **fields)


@cache
def _fields_of_steps(model: type[Declared]) -> list[str]:
    """Those that hold effects, or steps that the field itself gives a moment."""
    return [
        spec.attribute
        for spec in specs(model)
        if spec.form.rule in ("effect", "steps", "result") and any(map(_is_played, spec.types))
    ]


def _is_played(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Played)
