"""The cards whose effects bend the rules of exploration, which the search doesn't follow."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Flag, auto
from typing import NamedTuple

from lu_lang.model import formulas as f
from lu_lang.model import steps as s
from lu_lang.model.base import Declared, Phrase
from lu_lang.model.effects import Action, Deed, Trigger
from lu_lang.model.fields import effects_of, phrases
from lu_lang.model.figures import Boss, Hero
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge, Scene
from lu_lang.rules.attack import first_die
from lu_lang.rules.dice_checks import check_of


class Bend(Flag):
    DARKER = auto()
    LIGHTER = auto()
    LATER = auto()
    EARLIER = auto()
    MORE_ROOMS = auto()
    FEWER_CARDS = auto()
    """It can take a wanted card away, or put an unwanted one in the way."""
    EXTRA_DRAW = auto()
    GOING_BACK = auto()
    LAST_TURN = auto()
    WIDENING = auto()
    ENDING = auto()
    HOLDS_BOSS = auto()
    """The game can go on where the boss's roll says that it ends."""
    BRINGS_BOSS = auto()
    RANGES = auto()
    """A card can be drawn outside its Darkness range."""
    ORDER = auto()
    """It orders a deck as some shuffle would, so it changes chances and nothing else."""
    FINISHES_QUESTS = auto()
    FINISHES_ITSELF = auto()


NO_BEND = Bend(0)
FINISHING = Bend.FINISHES_QUESTS | Bend.FINISHES_ITSELF
HELPFUL = ~(Bend.FEWER_CARDS | Bend.ENDING | Bend.ORDER)
HARMFUL = ~(Bend.MORE_ROOMS | Bend.EXTRA_DRAW | Bend.HOLDS_BOSS | Bend.ORDER | FINISHING)
ON_CHANCES = ~(Bend.EXTRA_DRAW | Bend.WIDENING | Bend.GOING_BACK)
HASTENING = Bend.BRINGS_BOSS | Bend.LAST_TURN
DELAYING = Bend.HOLDS_BOSS | Bend.LAST_TURN
ON_ARRIVAL = HASTENING | DELAYING | Bend.LATER | Bend.EARLIER

_SETTINGS = {
    "going back": Bend.GOING_BACK,
    "last turn": Bend.LAST_TURN,
    "encounter widening": Bend.WIDENING,
}


class Influence(NamedTuple):
    card: Declared
    bend: Bend
    forced: bool
    """It isn't an action, so it can happen unasked, and before the turn's boss roll."""


class Influences:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self.all: list[Influence] = []
        self.brought_in: set[str] = set()
        """The cards that some effect puts into a deck or a hand."""
        brings: dict[str, list[Declared]] = defaultdict(list)
        for card in pack.every(Declared):
            for part, forced in _steps_of(card):
                if (bend := _bend_of(part, card, pack)) is not NO_BEND:
                    self.all.append(Influence(card, bend, forced))
                if isinstance(part, s.InsertCard | s.GainCard):
                    self.brought_in.add(part.card)
                if forced and (name := _brought_by(part)):
                    brings[name].append(card)
            for stack in card.starts_with if isinstance(card, Hero) else ():
                brings[stack.item].append(card)
            for status in card.has if isinstance(card, Hero) else ():
                brings[status].append(card)
            if isinstance(card, Challenge) and (check := check_of(pack, card)):
                for tally in check.counts:
                    brings[tally.quantity].append(card)
        self._holding_boss = [it.card for it in self.all if it.bend & Bend.HOLDS_BOSS]
        self._helpful = [
            it for it in self.all if it.bend & HELPFUL and not isinstance(it.card, Scene)
        ]
        self._forced = [
            it
            for it in self.all
            if it.forced
            and it.bend & ON_CHANCES
            and (not isinstance(it.card, Boss) or it.bend & Bend.HOLDS_BOSS)
            and not isinstance(it.card, Scene)
        ]
        self.meddlers = _with_bringers(
            [i.card for i in self.all if i.forced and i.bend & HARMFUL], brings
        )
        """By kind and name, the cards that can spoil a route just by being in play."""

    def meddles(self, card: Declared) -> bool:
        return (card.keyword, card.name) in self.meddlers

    def meddles_when_held(self, quest: Quest) -> bool:
        """Its success and failure come too late to spoil a route that finishes it."""
        names = {name for _, name in self.meddlers}
        return any(
            _bend_of(part, quest, self._pack) & HARMFUL or _brought_by(part) in names
            for part in phrases(quest.effect)
        )

    def helpful_in(self, mission: Mission) -> list[Influence]:
        """Leaves out scenes and the other missions. A boss only acts once exploring is over,
        unless something can keep it away as it appears."""
        returns = any(
            not isinstance(card, Boss) or card.name == mission.boss for card in self._holding_boss
        )
        boss = mission.boss if returns else None
        return [it for it in self._helpful if self._takes_part(it.card, mission, boss)]

    def forced_in(self, mission: Mission, bends: Bend = ON_CHANCES) -> tuple[str, ...]:
        """The names of the cards that can bend a mission in these ways unasked."""
        names = (
            card.name
            for card, bend, _ in self._forced
            if bend & bends and self._takes_part(card, mission, mission.boss)
        )
        return tuple(dict.fromkeys(names))

    def _takes_part(self, card: Declared, mission: Mission, boss: str | None) -> bool:
        return (
            (not isinstance(card, Boss) or card.name == boss)
            and (not isinstance(card, Mission) or card.name == mission.name)
            and (card.name not in mission.leaves_out or card.name in self.brought_in)
        )


def _steps_of(card: Declared) -> Iterator[tuple[Phrase, bool]]:
    for effect in effects_of(card):
        for part in phrases(effect):
            if not isinstance(part, f.Formula):
                yield part, not isinstance(effect, Action)


def _bend_of(step: Phrase, card: Declared, pack: Pack) -> Bend:
    match step:
        case s.Change(quantity=f.Variable(name="darkness" | "turn" as name), way=way):
            up, down = (Bend.LATER, Bend.EARLIER) if name == "turn" else (Bend.DARKER, Bend.LIGHTER)
            return {"raise": up, "lower": down, "set": up | down}[way]
        case s.SetRule():
            return _SETTINGS.get(step.setting, NO_BEND)
        case s.InsertCard():
            more = Bend.MORE_ROOMS if step.deck == "room" else NO_BEND
            return more | Bend.FEWER_CARDS if step.on_top and step.deck != "encounter" else more
        case s.Mill(deck="room") | s.RemoveCard():
            return Bend.FEWER_CARDS
        case s.Discard() if isinstance(card, Quest) or isinstance(step.what, f.Named):
            return Bend.FEWER_CARDS
        case s.Draw():
            return Bend.EXTRA_DRAW
        case s.EndGame():
            return Bend.ENDING
        case s.NudgeBossRoll() if all(map(_comes_on_high_rolls, pack.bosses)):
            return Bend.BRINGS_BOSS if step.way == "raise" else Bend.HOLDS_BOSS
        case s.NudgeBossRoll():
            return Bend.BRINGS_BOSS | Bend.HOLDS_BOSS
        case s.RerollBoss():
            return Bend.HOLDS_BOSS
        case Trigger(timing="instead of", event=Deed(verb="appear", who=who)):
            return Bend.HOLDS_BOSS if _may_be_a_boss(who, card, pack) else NO_BEND
        case s.Widen():
            return Bend.RANGES
        case s.Reorder(deck="room" | "treasure"):
            return Bend.ORDER
        case s.EndQuest(ending="fail"):
            return Bend.FEWER_CARDS
        case s.EndQuest():
            return Bend.FINISHES_QUESTS if isinstance(step.quest, f.Named) else Bend.FINISHES_ITSELF
    return NO_BEND


def _comes_on_high_rolls(boss: Boss) -> bool:
    """Whether its formula is `DIE + ... > ...`, with no other dice before that one."""
    test = boss.appears
    if not isinstance(test, f.Compare) or test.operator not in ("above", "at least"):
        return test is None
    terms = [test.left]
    for term in terms:
        if isinstance(term, f.Arithmetic) and term.operator in ("plus", "minus"):
            terms += [term.left, term.right] if term.operator == "plus" else [term.left]
    return any(term is first_die(test) for term in terms)


def _may_be_a_boss(who: f.Who, card: Declared, pack: Pack) -> bool:
    if isinstance(who, f.Named):
        return who.name in pack.named(Boss)
    if isinstance(who, f.Group):
        return who.noun not in ("hero", "creature")
    # Another card can be given to a boss just before it appears.
    return isinstance(card, Boss) or card.keyword not in f.FIGURE_KINDS


def _brought_by(step: Phrase) -> str | None:
    """The name of what a step brings into play or sets off."""
    match step:
        case s.GiveStatus():
            return step.status
        case s.FaceChallenge():
            return step.challenge
        case s.Summon():
            return step.figure
        case s.GainCard() | s.InsertCard():
            return step.card
        case s.Change(quantity=f.TrackValue(track=track)):
            return track
    return None


def _with_bringers(
    cards: list[Declared], brings: dict[str, list[Declared]]
) -> dict[tuple[str, str], Declared]:
    found: dict[tuple[str, str], Declared] = {}
    while cards:
        card = cards.pop()
        if (card.keyword, card.name) not in found:
            found[card.keyword, card.name] = card
            cards += brings.get(card.name, ())
    return found
