"""Claims: sentences that say what the designer means to be true."""

from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang import limits
from lu_lang.model.base import (
    DISTINCT,
    REQUIRED,
    Declared,
    Fault,
    Form,
    Phrase,
    Ref,
    Supplies,
    about,
)
from lu_lang.model.context import PLACE, PROGRESS
from lu_lang.model.formulas import FIGURE_KINDS, Numeric, Truth
from lu_lang.model.plans import TurnNumber
from lu_lang.model.playtests import PlaytestSentence
from lu_lang.model.thresholds import Share, Threshold
from lu_lang.model.values import CARD, TRAIT, HeroName, ItemName, YesNo

Darkness = Annotated[int, Interval(ge=0, le=limits.DARKNESS)]
TraitName = Annotated[str, TRAIT]


class Depth(Phrase):
    says = "at darkness {darkness}[ {beyond}][..{up_to}]"
    type: Literal["depth"] = "depth"
    darkness: Darkness
    beyond: Literal["or more", "or less"] | None = None
    up_to: Darkness | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.up_to is not None and self.up_to < self.darkness:
            hint = f"The smaller number comes first: `{self.up_to}..{self.darkness}`."
            return Fault("This range runs backwards.", hint, "out-of-range")
        return None

    def numbers(self) -> range:
        high = limits.DARKNESS if self.beyond == "or more" else self.up_to or self.darkness
        return range(0 if self.beyond == "or less" else self.darkness, high + 1)


class OwnBoss(Phrase):
    says = "the boss"
    type: Literal["own_boss"] = "own_boss"


class NamedBoss(Phrase):
    says = "{name:quoted}"
    type: Literal["named_boss"] = "named_boss"
    name: Annotated[str, Ref(("boss",), "boss")]


class AboutBoss(Phrase):
    boss: OwnBoss | NamedBoss


class NeverComes(AboutBoss):
    says = "{boss} never comes[ before turn {turn}][ {depth}]"
    type: Literal["never_comes"] = "never_comes"
    turn: TurnNumber | None = None
    depth: Depth | None = None


class AlwaysComes(AboutBoss):
    says = "{boss} always comes by turn {turn}[ {depth}]"
    type: Literal["always_comes"] = "always_comes"
    turn: TurnNumber
    depth: Depth | None = None


class ComesBy(AboutBoss):
    says = "{boss} comes by turn {turn} {share}[ {depth}]"
    type: Literal["comes_by"] = "comes_by"
    turn: TurnNumber
    share: Share
    depth: Depth | None = None


class HasTraits(Phrase):
    says = "{card:quoted} is {traits: and }"
    type: Literal["has_traits"] = "has_traits"
    card: Annotated[str, Ref((*FIGURE_KINDS, "room"), "figure or room")]
    traits: tuple[TraitName, ...]


class ClaimedAttacker(Phrase):
    says = "{name:quoted}[ with {parts:quoted and}][ held by {wielder:quoted}]"
    type: Literal["attacker"] = "attacker"
    name: Annotated[str, Ref(("weapon", *FIGURE_KINDS), "weapon or figure")]
    parts: tuple[Annotated[str, Ref(("attachment", "weapon"), "attachment")], ...] = ()
    wielder: HeroName | None = None


class Victim(Phrase):
    says = "{name:quoted}[ wearing {gear:quoted and}]"
    type: Literal["victim"] = "victim"
    name: Annotated[str, Ref(FIGURE_KINDS, "figure")]
    gear: tuple[ItemName, ...] = ()


class AboutAttack(Phrase):
    attack: Annotated[ClaimedAttacker | Numeric, Supplies(PLACE | {"dice", "party"})]


_WHEN = "[ on turn {turn}][ at darkness {darkness}]"


class Averages(AboutAttack):
    says = "{attack} averages {amount}[ against {target}]" + _WHEN
    type: Literal["averages"] = "averages"
    amount: Threshold
    target: Victim | None = None
    turn: TurnNumber | None = None
    darkness: Darkness | None = None


class Deals(AboutAttack):
    says = "{attack} deals {amount}[ against {target}]" + _WHEN + " {share}"
    type: Literal["deals"] = "deals"
    amount: Threshold
    target: Victim | None = None
    turn: TurnNumber | None = None
    darkness: Darkness | None = None
    share: Share


class Kills(AboutAttack):
    says = "{attack} kills {target} within {rounds} rounds" + _WHEN + " {share}"
    type: Literal["kills"] = "kills"
    target: Victim
    rounds: TurnNumber
    turn: TurnNumber | None = None
    darkness: Darkness | None = None
    share: Share


class WantedRoom(Phrase):
    says = "{article} [{traits: } ]room[ {depth}][ where {condition}]"
    type: Literal["wanted_room"] = "wanted_room"
    article: Literal["a", "an"]
    traits: tuple[TraitName, ...] = ()
    depth: Depth | None = None
    condition: Annotated[Truth | None, Supplies(PROGRESS)] = None


class IsReached(Phrase):
    says = "{room} is reached[ by turn {turn}] {share}"
    type: Literal["is_reached"] = "is_reached"
    room: WantedRoom
    turn: TurnNumber | None = None
    share: Share


class CanBeReached(Phrase):
    says = "{room} {can:can|cannot} be reached[ by turn {turn}]"
    type: Literal["can_be_reached"] = "can_be_reached"
    room: WantedRoom
    can: bool
    turn: TurnNumber | None = None


class IsFinished(Phrase):
    says = "{quest:quoted} is finished {share}"
    type: Literal["is_finished"] = "is_finished"
    quest: Annotated[str, Ref(("quest",), "quest")]
    share: Share


Statement = Annotated[
    NeverComes
    | AlwaysComes
    | ComesBy
    | HasTraits
    | Averages
    | Deals
    | Kills
    | IsReached
    | CanBeReached
    | IsFinished
    | PlaytestSentence,
    Field(discriminator="type"),
]
_STATEMENT = Form("statement", "a claim", "the boss never comes before turn 11", sentence=True)


class Claim(Declared):
    """An intention of the designer's, which the checker holds."""

    keyword = "claim"

    that: Annotated[tuple[Statement, ...], _STATEMENT, REQUIRED] = about("What should be true.", ())
    mission: Annotated[tuple[Annotated[str, CARD, Ref(("mission",), "mission")], ...], DISTINCT] = (
        about("The missions in which it should hold, if not all of them.", ())
    )
    thorough: YesNo = about("It is held only by `lu check --thorough` and `lu claims`.", False)
    slow: YesNo = about("Its games are played only by `lu claims --thorough`.", False)
