"""The ways in which a boss comes besides its mission's roll: brought, chosen, or as a phase."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from lu_lang import limits
from lu_lang.analysis.exploration.explorer import Answer, Explorer
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Boss
from lu_lang.model.formulas import RoomIs
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.rooms import Room
from lu_lang.rules.in_play import cards_in_play


class Coming(NamedTuple):
    boss: str
    how: Literal["brought", "chosen", "phase"]
    card: str
    """The one whose step does it, or the phase before."""
    entering: Answer | None = None
    """Where that card is a room: whether the party can enter it, and how soon."""


def bosses_in(pack: Pack, mission: Mission) -> list[Boss]:
    """Its own comes first, and each phase after the one before."""
    return [card for card in cards_in_play(pack, mission).cards if isinstance(card, Boss)]


def comings_in(pack: Pack, mission: Mission) -> Iterator[Coming]:
    explorer, in_play = (
        Explorer(pack, effort=limits.SEARCH_MOVES_IN_CHECK),
        cards_in_play(pack, mission),
    )
    for effect in in_play.effects:
        for step in phrases(effect.phrase):
            if isinstance(step, s.CallBoss | s.ChooseBoss) and (boss := step.boss or mission.boss):
                card, entering = effect.card, None
                if isinstance(card, Room):
                    entering = explorer.reach(mission, construct(RoomIs, {"room": card.name}))
                how: Literal["brought", "chosen"] = (
                    "brought" if isinstance(step, s.CallBoss) else "chosen"
                )
                yield Coming(boss, how, card.name, entering)
    for card in in_play.cards:
        if isinstance(card, Boss) and card.next_phase:
            yield Coming(card.next_phase, "phase", card.name)
