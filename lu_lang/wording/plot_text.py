"""Exits, plot steps and the stages of quests, in the words of rules text."""

from collections.abc import Iterator

from lu_lang.english import counted, listed
from lu_lang.model import formulas as f
from lu_lang.model import stages as q
from lu_lang.model import steps as s
from lu_lang.model.card_sets import CardSet
from lu_lang.model.exits import EXIT_LETTERS, SIDES
from lu_lang.model.rooms import Tile
from lu_lang.wording.formula_text import FormulaVoice


def exit_texts(tile: Tile, voice: FormulaVoice) -> Iterator[str]:
    """One for each exit that says more than its number."""
    for at, way in enumerate(tile.exits):
        # Past the tile's sides, no badge shows the number.
        letter = EXIT_LETTERS[at] + f" ({way.number:+})" * (at >= SIDES)
        said = [f"To {way.to}."] if way.to else []
        said += ["Closed at first."] * way.closed
        said += [f"Only if {voice.spell(way.condition)}."] if way.condition else []
        said += [f"Spend {way.spending} to open it."] if way.spending else []
        if said:
            yield f"Exit {letter}: {' '.join(said)}"


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def cards_text(cards: tuple[str | CardSet, ...]) -> str:
    """Those that a mission adds or leaves out."""
    said = (it if isinstance(it, str) else f"all {FormulaVoice().spell(it)}" for it in cards)
    return listed(said, most=1000)


def plot_step_text(step: s.Operation, voice: FormulaVoice, is_on_a_room: bool) -> str | None:
    """None for one that reads as it is written."""
    own = "this room" if is_on_a_room else "the party's room"
    match step:
        case s.WorkExits():
            return f"{step.verb} {_exits(step.exits, own)}"
        case s.ChangeExits():
            amount = voice.tight(step.amount, 9)
            how = "darker" if step.way == "raise" else "lighter"
            get = "gets" if step.exits.noun in ("exit", "door") else "get"
            return f"{_exits(step.exits, own)} {get} {amount} {how}"
        case s.AddExit():
            where = f" to {step.to}" if step.to else ""
            lock = f" (spend {step.spending} to open it)" if step.spending else ""
            return f"{step.room or own} gains a {_signed(step.number)} exit{where}{lock}"
        case s.SendTo():
            return f"the party's next move is to {step.room or 'the entrance'}"
        case s.SendBack():
            far = voice.some(step.rooms, "room") if step.rooms else "1 room"
            return f"the party's next move takes it {far} back toward the entrance"
        case s.SendOn():
            depth = f", at Darkness {voice.spell(step.darkness)}" if step.darkness else ""
            return f"the party's next move is to a new room{depth}"
        case s.CallBoss():
            return f"{step.boss} comes as the boss" if step.boss else "the boss comes"
        case s.ChooseBoss():
            return f"{step.boss} becomes the boss"
        case s.Recruit():
            return f"{step.figure} joins the party"
    return None


def _exits(exits: s.Exits, own: str) -> str:
    noun = f"the {'unused ' * exits.unused}{exits.noun}"
    if not exits.to:
        return f"{noun} of {exits.room or own}"
    if exits.room and exits.both_ways:
        return f"{noun} between {exits.room} and {exits.to}"
    return f"{noun}{f' from {exits.room}' if exits.room else ''} to {exits.to}"


def stage_text(stage: q.Stage, voice: FormulaVoice) -> str:
    match stage:
        case q.FindStage():
            return f"find a new room where {voice.spell(stage.condition)}"
        case q.DefeatStage(times=int(times), who=f.Group() as group):
            noun = counted(times, group.noun).removeprefix(f"{times} ")
            return f"defeat {times} {voice.group_words(group, noun)}"
        case q.DefeatStage(times=int(times)):
            return f"defeat {voice.spell(stage.who)} {counted(times, 'time')}"
    return voice.spell(stage)
