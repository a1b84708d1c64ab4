from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.walking import effect_phrases
from lu_lang.english import quoted
from lu_lang.model import effects as e
from lu_lang.model import steps as s
from lu_lang.model.base import Declared
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss, Monster
from lu_lang.model.items import Item
from lu_lang.model.spelling import spell
from lu_lang.rules.wear import is_passive, wear_of

_BETWEEN_FIGHTS = (
    *("the game starts", "the party enters a room", "the party enters a new room"),
    *("a turn ends", "the party flees"),
)


def find(context: Context) -> Iterator[Finding]:
    for item in context.pack.every(Item):
        if is_passive(item) and not wear_of(item) and context.sure(item):
            yield Finding(
                f"Nothing spends the uses of {quoted(item.name)}.",
                context.places.of(item, "uses"),
                ("Give it an action or a trigger, or take `uses` out.",),
            )
    monsters = [it for it in context.pack.every(Monster) if it.effect and context.sure(it)]
    steps = context.shared(effect_phrases) if monsters else ()
    summoned = {step.figure for _, step in steps if isinstance(step, s.Summon | s.Recruit)}
    for monster in monsters:
        for at, effect in enumerate(monster.effect):
            if why := _why_idle(monster, effect, monster.name in summoned):
                yield Finding(why[0], context.places.of(monster, "effect", at), why[1:])


def _why_idle(monster: Declared, effect: e.Effect, may_be_ally: bool) -> tuple[str, str] | None:
    name = quoted(monster.name)
    if isinstance(effect, e.Action) and effect.cost == "between rooms" and not may_be_ally:
        return f"{name} is there only for its fight, never between rooms.", "Write `as an action`."
    if not isinstance(effect, e.Trigger):
        return None
    event = effect.event
    is_absent = isinstance(event, e.Moment) and event.name in _BETWEEN_FIGHTS and not may_be_ally
    if is_absent and (when := f"{effect.timing} {spell(event)}") != "before the party flees":
        hint = "For the moment when it is drawn, write `after self appears`."
        return f"{name} is there only for its fight, not {when}.", hint
    if (
        isinstance(monster, Boss)
        and not monster.next_phase
        and _is_own_fall(effect)
        and s.Summon in map(type, phrases(effect))
    ):
        hint = "For a second form, name another boss as its `next phase`."
        return f"The game is won when {name} falls, so what it summons never fights.", hint
    return None


def _is_own_fall(trigger: e.Trigger) -> bool:
    event = trigger.event
    is_fall = trigger.timing == "after" and isinstance(event, e.Deed) and event.verb == "fall"
    return is_fall and getattr(vars(event)["who"], "word", None) in ("self", "this")


_EXAMPLE = """\
encounter "Ambusher" {{
  darkness: 1..20
  health: 3
  attack: 1
  effect: after {}: deal 1 damage to heroes
}}
"""

CHECK = Check(
    code="idle-effect",
    severity="warning",
    summary="A card says something that can never matter in play.",
    explanation=(
        "A monster is drawn after the party has entered, and is gone before the turn ends. A "
        "boss's fall ends the game. An item's `uses` are spent by its actions or triggers or, "
        "with neither, by the attacks that it makes and the damage that it resists."
    ),
    bad=_EXAMPLE.format("the party enters a room"),
    mended=_EXAMPLE.format("self appears"),
    find=find,
)
