"""What a quest's stages mean, as the triggers that it has without saying so, and objectives."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple, assert_never

from lu_lang.model import effects as e
from lu_lang.model import formulas as f
from lu_lang.model import stages as q
from lu_lang.model import steps as s
from lu_lang.model.base import construct
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.rules.made_formulas import both, compared

_THIS, _PARTY = (construct(f.Pronoun, {"word": word}) for word in ("this", "party"))
_ADVANCE = construct(s.AdvanceQuest, {"quest": _THIS})
_FAIL = construct(s.EndQuest, {"ending": "fail", "quest": _THIS})
_ENTERING = construct(e.Moment, {"name": "the party enters a room"})
_ENTERING_ANEW = construct(e.Moment, {"name": "the party enters a new room"})


class StageTrigger(NamedTuple):
    at: int
    """Which stage it belongs to."""
    trigger: e.Trigger

    @property
    def needs_a_move(self) -> bool:
        """A room doesn't meet it if the quest was taken there, or its last stage met there."""
        return self.trigger.event is _ENTERING or self.trigger.event is _ENTERING_ANEW


def stage_triggers(quest: Quest) -> Iterator[StageTrigger]:
    """The last stage comes first, so that one event can't meet two."""
    for at, stage in reversed(list(enumerate(quest.stages))):
        event, tests = _awaited(stage)
        yield StageTrigger(at, _after(event, _ADVANCE, _stage_is("equal", at + 1), *tests))
        if isinstance(stage, q.GuardStage | q.EscortStage):
            falls = _falling(stage.who)
            yield StageTrigger(at, _after(falls, _FAIL, _stage_is("at most", at + 1)))


def stage_count(quest: Quest) -> int:
    return len(quest.stages or quest.find)


def times_needed(quest: Quest, at: int) -> int:
    """How often the quest must advance to meet that stage."""
    stage = quest.stages[at] if quest.stages else None
    is_counted = isinstance(stage, q.DefeatStage | q.GuardStage | q.WaitStage)
    return (getattr(stage, "times", None) if is_counted else None) or 1


def place_wanted(stage: q.Stage) -> f.Expression | None:
    """What the room must be like, for a stage that a room meets."""
    if isinstance(stage, q.DefeatStage | q.GuardStage | q.WaitStage):
        return None
    return reduce(both, _awaited(stage)[1])


def places_wanted(quest: Quest) -> list[f.Expression | None]:
    """For each of its `stages`, or each part of its `find`."""
    return [*map(place_wanted, quest.stages), *quest.find]


def _awaited(stage: q.Stage) -> tuple[e.TriggerEvent, tuple[f.Expression, ...]]:
    match stage:
        case q.FindStage():
            return _ENTERING_ANEW, (stage.condition,)
        case q.DefeatStage():
            return _falling(stage.who), ()
        case q.ReachStage():
            return _ENTERING, (_room_is(stage.room),)
        case q.CarryStage():
            has = construct(f.HasCard, {"subject": _PARTY, "card": stage.item})
            return _ENTERING, (_room_is(stage.room), has)
        case q.GuardStage():
            return _ENTERING, _is_there(stage.who)
        case q.EscortStage():
            return _ENTERING, (_room_is(stage.room), *_is_there(stage.who))
        case q.WaitStage():
            return stage.event, (stage.condition,) if stage.condition else ()
    assert_never(stage)


def _after(event: e.TriggerEvent, step: s.Step, *tests: f.Expression) -> e.Trigger:
    parts = {"timing": "after", "event": event, "condition": reduce(both, tests), "steps": (step,)}
    return construct(e.Trigger, parts)


def _falling(who: f.Who) -> e.Deed:
    return construct(e.Deed, {"who": who, "verb": "fall"})


def _room_is(room: str | None) -> f.RoomIs:
    return construct(f.RoomIs, {"room": room})


def _stage_is(operator: str, number: int) -> f.Compare:
    return compared(construct(f.StageOf, {"quest": _THIS}), operator, number)


def _is_there(who: f.One) -> tuple[f.Expression, ...]:
    if not isinstance(who, f.Named):
        return ()
    return (compared(construct(f.HeadCount, {"group": who}), "above", 0),)


def follow_up_steps(quest: Quest) -> tuple[s.Step, ...]:
    """What `leads to` does."""
    names = quest.leads_to.quests if quest.leads_to else ()
    gains = tuple(construct(s.GainCard, {"card": name}) for name in names)
    if len(gains) < 2:
        return gains
    ways = tuple(construct(s.Alternative, {"steps": (gain,)}) for gain in gains)
    return (construct(s.Choice, {"alternatives": ways}),)


def objectives(pack: Pack, mission: Mission) -> list[Quest]:
    """The mission's objective and all that it leads to.

    If one of them fails, the game is lost. If one that leads to no other is complete, it is won.
    """
    quests = pack.named(Quest)
    names = [mission.objective.quest] if mission.objective else []
    for name in names:
        if leads_to := quests[name].leads_to:
            names += [it for it in dict.fromkeys(leads_to.quests) if it not in names]
    return [quests[name] for name in names]
