"""Claims about simulated games, which only bots' games can settle."""

from typing import Annotated, Literal

from annotated_types import Interval

from lu_lang.model.base import Fault, Phrase
from lu_lang.model.thresholds import Share, Threshold
from lu_lang.model.values import HeroName

Size = Annotated[int, Interval(ge=1, le=12)]
BotName = Literal["novice", "sensible", "expert"]
Exits = Literal["random", "lighter", "darker"]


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
