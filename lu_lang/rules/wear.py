"""What spends the `uses` of an item that has no action and no trigger."""

from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.aspects import RESISTANCE, ROLL
from lu_lang.model.base import Declared, construct
from lu_lang.model.footprints import Way, footprint_of
from lu_lang.model.items import Attachment, Item, Weapon

_THIS = construct(f.Pronoun, {"word": "this"})


def _after(event: e.TriggerEvent) -> e.Trigger:
    steps = (construct(s.Nothing, {}),)
    return construct(e.Trigger, {"timing": "after", "event": event, "steps": steps})


EACH_ATTACK = _after(construct(e.Strike, {"who": _THIS, "verb": "attack"}))
EACH_RESISTANCE = _after(construct(e.Harm, {"who": _THIS, "verb": "resist"}))


def is_passive(card: Declared) -> bool:
    """Whether it has `uses`, but no effect that spends them."""
    if not isinstance(card, Item) or not card.uses:
        return False
    return all(isinstance(effect, e.Standing) for effect in card.effect)


def wear_of(card: Declared) -> e.Trigger | None:
    """The trigger that such an item has without saying so, and that only spends a use."""
    if not is_passive(card):
        return None
    assert isinstance(card, Item)
    if isinstance(card, Weapon) or (isinstance(card, Attachment) and changes_attack(card.effect)):
        return EACH_ATTACK
    resistances = footprint_of(card.effect, card).writes_to(RESISTANCE)
    return EACH_RESISTANCE if any(it.way is Way.RAISE for it in resistances) else None


def changes_attack(effects: object) -> bool:
    """Whether they change the dice, or lower what the target resists."""
    writes = footprint_of(effects).writes
    return any(it.thing == ROLL or (it.thing, it.way) == (RESISTANCE, Way.LOWER) for it in writes)
