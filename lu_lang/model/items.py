"""The cards of the treasure deck: gear and quests."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import MaxLen

from lu_lang.model import aspects as a
from lu_lang.model.base import NEEDED, Fault, Form, Phrase, Ref, Supplies, about
from lu_lang.model.context import PROGRESS
from lu_lang.model.counters import CounterAmounts
from lu_lang.model.effects import Consequences, HeldConsequences, HeldEffects, QuestEffects
from lu_lang.model.footprints import (
    ONLY_NAMES,
    Arrival,
    Brings,
    Runs,
    When,
    decides,
)
from lu_lang.model.formulas import Truth
from lu_lang.model.stages import FollowUp, Stages
from lu_lang.model.values import (
    CONDITION,
    Attack,
    DamageType,
    DarknessRange,
    DeckCard,
    HeroName,
    ItemName,
    Natural,
    Positive,
    Tags,
)

_OF_ITS_ATTACKS = decides(a.ATTACK)
SlotName = Annotated[str, Form("word", "a slot", "hilt"), Ref(("slot",), "slot")]


class Socket(Phrase):
    """One way to use a mount: as `slot`, provided that another mount is used as `beside`."""

    says = "{slot}[ with {beside}]"
    type: Literal["socket"] = "socket"
    slot: SlotName
    beside: SlotName | None = None


class Mount(Phrase):
    """A place for one attachment."""

    says = "{sockets: or }"
    type: Literal["mount"] = "mount"
    sockets: tuple[Socket, ...]


class Item(DeckCard):
    """Anything that a hero can hold."""

    deck = "treasure"
    family = "item"

    darkness: DarknessRange | None = about("Where it can be drawn. Without it, it is in no deck.")
    tags: Tags = about("What it is made of and how it strikes.", ())
    uses: Positive | None = about("How many times it works before it is discarded.")
    needs: Tags = about("The skills that a hero needs to use it.", ())
    only_for: Annotated[tuple[HeroName, ...], ONLY_NAMES] = about(
        "The only heroes who can use it.", ()
    )
    effect: HeldEffects = about("What it does.", ())
    side_effect: Annotated[HeldConsequences, Runs(When.SIDE_EFFECT)] = about(
        "What else happens whenever its action is taken.", ()
    )
    price: CounterAmounts = about("What a hero who starts with it pays from their `counters`.", ())


class Base(Item):
    """An item that takes attachments."""

    slots: Annotated[tuple[Mount, ...], Form("mount", "a slot", "shaft or barrel"), MaxLen(12)] = (
        about("Its slots. `a or b` takes either; `a with b` needs another slot used as b.", ())
    )


class Treasure(Item):
    """An item of no special kind."""

    keyword = "treasure"


class Weapon(Base):
    """A weapon base."""

    keyword = "weapon"

    hands: Natural = about("How many hands it takes.", 1)
    range: Annotated[Positive, _OF_ITS_ATTACKS] = about("How many hexes it reaches.", 1)
    attack: Annotated[Attack | None, NEEDED] = about("Its dice, before attachments.")
    deals: Annotated[DamageType | None, _OF_ITS_ATTACKS] = about(
        "Its damage type, if not the default."
    )
    reload: Annotated[Natural, _OF_ITS_ATTACKS] = about(
        "How many actions it takes to reload after each shot.", 0
    )
    slot: SlotName | None = about("The slot of another weapon that it occupies when in use.")


class Armour(Base):
    """An armour base. A hero wears one at a time."""

    keyword = "armour"


class Attachment(Item):
    """A part for a weapon or an armour. It works only while attached."""

    keyword = "attachment"

    slot: Annotated[SlotName | None, NEEDED] = about("The slot that it fits.")


class Gadget(Item):
    """A device that works while it is held."""

    keyword = "gadget"


class Consumable(Item):
    uses: Positive | None = about("How many uses it has, if not the `consumable uses` setting.")


class Bomb(Consumable):
    """A consumable that is thrown."""

    keyword = "bomb"


class Potion(Consumable):
    """A consumable that is drunk."""

    keyword = "potion"


class Quest(DeckCard):
    """A card of the treasure deck that sends the party to a later room."""

    keyword = "quest"
    deck = "treasure"

    darkness: Annotated[DarknessRange | None, NEEDED] = about(
        "Where it can be drawn. One that another card hands out needs none."
    )
    find: Annotated[
        tuple[Truth, ...], CONDITION, Supplies(PROGRESS | {"stage"}), Runs(When.FIND), NEEDED
    ] = about("The room to find. Several are stages, met in order, each in a new room.", ())
    stages: Annotated[Stages, Runs(When.TRIGGER)] = about(
        "In place of `find`, what the party must do, in order: `find a room where`, `defeat`, "
        "`reach`, `return to`, `carry ... to`, `keep ... alive` or `wait until`.",
        (),
    )
    within: Positive | None = about("It fails unless finished this many turns after it is drawn.")
    reward: Annotated[tuple[ItemName, ...], Brings(Arrival.HELD), Runs(When.SUCCESS), NEEDED] = (
        about("The items that it gives.", ())
    )
    success: Annotated[Consequences, Runs(When.SUCCESS)] = about(
        "What else happens when it is finished.", ()
    )
    failure: Annotated[Consequences, Runs(When.FAILURE)] = about(
        "What happens when its time runs out.", ()
    )
    leads_to: Annotated[
        FollowUp | None,
        Form("follow_up", "a quest's name in double quotes", '"Quest" or "Another Quest"'),
        Runs(When.SUCCESS),
    ] = about("The quest that the party takes up next. Of several, it chooses one.")
    effect: QuestEffects = about("Effects that hold while the party is on it.", ())

    def faults(self) -> Iterator[tuple[str, Fault]]:
        if self.find and self.stages:
            hint = "Move each `find` into `stages`, as `find a room where ...`."
            yield "stages", Fault("A quest has `find` or `stages`, but not both.", hint)
