"""Claims about simulated games, which only bots' games can settle."""

from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang.model.aspects import FIGURE_KINDS, ITEM_KINDS
from lu_lang.model.base import Fault, Phrase, Ref
from lu_lang.model.thresholds import Share, Threshold
from lu_lang.model.values import HeroName, TagName

Size = Annotated[int, Interval(ge=1, le=12)]
BotName = Literal["novice", "sensible", "expert"]
Exits = Literal["random", "lighter", "darker"]
Parties = Annotated[int, Interval(ge=1, le=1000)]
_PLAYED = ("room", "entrance", "rule", "mission", "status", "quest", "challenge")
PlayedCard = Annotated[str, Ref((*FIGURE_KINDS, *ITEM_KINDS, *_PLAYED), "card")]


class PartySizes(Phrase):
    """The mission's suggested party, cut short or filled up to each size in turn."""

    says = "{low}[ to {high}] heroes"
    type: Literal["party_sizes"] = "party_sizes"
    low: Size
    high: Size | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.high is not None and self.high < self.low:
            return Fault("This runs backwards.", "The smaller number comes first.", "out-of-range")
        return None

    def numbers(self) -> range:
        return range(self.low, (self.high or self.low) + 1)


class NamedParty(Phrase):
    says = "{heroes:quoted and}"
    type: Literal["named_party"] = "named_party"
    heroes: tuple[HeroName, ...]


class Playtest(Phrase):
    """A sentence that takes many games to judge, so it is judged only on request."""


class BotsWin(Playtest):
    says = "[{bot} ]bots win {share}[ with {party}][ taking {exits} exits]"
    type: Literal["bots_win"] = "bots_win"
    bot: BotName | None = None
    share: Share
    party: PartySizes | NamedParty | None = None
    exits: Exits | None = None


class BotsStall(Playtest):
    says = "[{bot} ]bots reach a stalemate {share}[ with {party}][ taking {exits} exits]"
    type: Literal["bots_stall"] = "bots_stall"
    bot: BotName | None = None
    share: Share
    party: PartySizes | NamedParty | None = None
    exits: Exits | None = None


class BotsDiffer(Playtest):
    says = "{bot} bots beat {rival} bots by {lead} points[ with {party}]"
    type: Literal["bots_differ"] = "bots_differ"
    bot: BotName
    rival: BotName
    lead: Threshold
    party: PartySizes | NamedParty | None = None


class ExitsMatter(Playtest):
    says = "the best exits beat {exits} exits by {lead} points[ for {bot} bots][ with {party}]"
    type: Literal["exits_matter"] = "exits_matter"
    exits: Exits
    lead: Threshold
    bot: BotName | None = None
    party: PartySizes | NamedParty | None = None


class PartiesWin(Playtest):
    says = (
        "[{bot} ]bots win {share} with {enough} of {sampled} sampled parties of {size} heroes"
        "[ including {needed:a} hero]"
    )
    type: Literal["parties_win"] = "parties_win"
    bot: BotName | None = None
    share: Share
    enough: Parties
    sampled: Parties
    size: Size
    needed: TagName | None = None

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.enough > self.sampled:
            hint = "The smaller number comes first, as in `90 of 100`."
            return Fault("That is more parties than are sampled.", hint, "out-of-range")
        return None


_WHO_AND_WHERE = "[ with {party}][ {across:across the missions}]"


class BotsGoPast(Playtest):
    says = "[{bot} ]bots go past darkness {darkness} {share}" + _WHO_AND_WHERE
    type: Literal["bots_go_past"] = "bots_go_past"
    bot: BotName | None = None
    darkness: int
    share: Share
    party: PartySizes | NamedParty | None = None
    across: bool | None = None


class BossComesByRoll(Playtest):
    says = "[{bot} ]bots that meet the boss do so by its own roll {share}" + _WHO_AND_WHERE
    type: Literal["boss_comes_by_roll"] = "boss_comes_by_roll"
    bot: BotName | None = None
    share: Share
    party: PartySizes | NamedParty | None = None
    across: bool | None = None


class BotsFallTo(Playtest):
    says = "[{bot} ]bots that lose fall to {card:quoted} {share}" + _WHO_AND_WHERE
    type: Literal["bots_fall_to"] = "bots_fall_to"
    bot: BotName | None = None
    card: PlayedCard
    share: Share
    party: PartySizes | NamedParty | None = None
    across: bool | None = None


class AttacksGrow(Playtest):
    says = "[{bot} ]bots attack {factor} times as hard by the boss" + _WHO_AND_WHERE
    type: Literal["attacks_grow"] = "attacks_grow"
    bot: BotName | None = None
    factor: Threshold
    party: PartySizes | NamedParty | None = None
    across: bool | None = None


CourseSentence = BotsGoPast | BossComesByRoll | BotsFallTo | AttacksGrow
"""About what happens in a game, and not only about how it ends."""
PlaytestSentence = BotsWin | BotsStall | BotsDiffer | ExitsMatter | PartiesWin | CourseSentence
