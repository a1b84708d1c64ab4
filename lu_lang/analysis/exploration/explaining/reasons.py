"""Finds the card or the rule behind a verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lu_lang import limits
from lu_lang.analysis.exploration.conditions import Condition, Traits
from lu_lang.analysis.exploration.cutting.focus import Detail
from lu_lang.analysis.exploration.cutting.small_pack import SmallPack
from lu_lang.analysis.exploration.explaining.blaming import Blame
from lu_lang.analysis.exploration.explaining.loosening import (
    Change,
    longer,
    with_plenty,
    with_ways_back,
    without,
    without_endings,
    without_rolls,
    without_time_limits,
)
from lu_lang.analysis.exploration.explorer import Explorer, Proof, Reason
from lu_lang.analysis.exploration.games import Games
from lu_lang.analysis.exploration.goals import Drawing, DrawnCard, Finishing, Goal, RollingBoss
from lu_lang.analysis.exploration.masks import mask_of
from lu_lang.analysis.exploration.searching.plain_proofs import (
    possible_turns,
    runs_out_of_time,
    tiles_too_few,
    unmeetable_room,
)
from lu_lang.analysis.exploration.searching.search import TOO_MANY_ROUTES
from lu_lang.analysis.exploration.stand_ins import with_cards
from lu_lang.analysis.exploration.survey import noted
from lu_lang.analysis.exploration.witnesses.routes import Witness
from lu_lang.english import capitalised, counted, listed, quoted, runs
from lu_lang.model.aspects import DARKNESS
from lu_lang.model.base import Declared
from lu_lang.model.footprints import When
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.spelling import spell
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.exploration import drawn_at

_EFFORT = 15_000
_MOST_SUSPECTS = 8
_ENDED_FIRST = "The mission's `win` or `lose` ends the game first."
_CAN_BE_LEFT_OUT = (
    When.STANDING,
    When.TRIGGER,
    When.HAZARD,
    When.ESCALATION,
    When.SUCCESS,
    When.FAILURE,
)


def reason_for(games: Games, goal: Goal, proof: Proof) -> Reason:
    if proof.played:
        moves = len(proof.played.witness)
        if moves > (proof.fewest_moves or 0):
            return Reason(f"It can be done by turn {moves}. A quicker way wasn't ruled out.")
        return Reason(f"It can be done on turn {moves} at the earliest.")
    if proof.why_not:
        return proof.why_not()
    small = games.small_pack(goal, proof.level)
    if proof.fewest_moves is not None:
        return _why_unknown(small, proof)
    return _Inquiry(small, goal).why_impossible()


def name_of(card: Declared) -> str:
    return quoted(card.name) if card.quoted else f"`{card.name}`"


def _names(effects: Sequence[CardEffect]) -> str:
    return listed(dict.fromkeys(name_of(it.card) for it in effects), most=4)


def _why_unknown(small: SmallPack, proof: Proof) -> Reason:
    if proof.doubt == TOO_MANY_ROUTES:
        return Reason(
            "There are too many routes to try them all, and none was found. `lu reach`, "
            "`lu quests` and `lu check --thorough` try the most. An earlier `last turn`, or "
            "`going back: no`, leaves fewer."
        )
    effects = [it for it in small.unfollowed if it in small.bearing.in_fights] or small.unfollowed
    if proof.doubt and (not effects or small.needs_the_map):
        return Reason(f"No game was found that does it, but it hangs on {proof.doubt}.")
    if not effects:
        return Reason("There seems to be a route, but no game that follows it was found.")
    return Reason(
        f"It hangs on how fights go, through {_names(effects)}, and no game was found that does "
        "it. An effect that comes `after a fight ends`, or that has a plain amount, is followed "
        "exactly.",
        tuple(effects),
    )


class _Inquiry:
    def __init__(self, small: SmallPack, goal: Goal) -> None:
        self._small, self._goal = small, goal
        self._dungeon, self._mission = small.dungeon, small.dungeon.mission
        self._blame = Blame(small.dungeon)

    def why_impossible(self) -> Reason:
        if reason := self._no_such_room():
            return Reason(reason)
        quest = self._goal.quest
        if quest and runs_out_of_time(self._small, quest):
            return Reason(_too_little_time(quest))
        if blamed := self._blame_cards():
            return blamed
        if self._small.focus.detail is Detail.EXACT:
            return Reason(self._by_the_decks())
        for change, blame in self._loosenings():
            if (witness := self._route(change)) is not None:
                return Reason(blame(witness))
        return Reason(self._out_of_reach())

    def _world(self, *changes: Change) -> tuple[Explorer, Mission, Goal]:
        def change(card: Declared) -> Declared:
            for each in changes:
                card = each(card)
            return card

        pack, goal = with_cards(self._dungeon.pack, change), self._goal
        if isinstance(goal, Drawing | Finishing):
            goal = replace(goal, wanted=pack.named(type(goal.wanted))[goal.wanted.name])  # type: ignore[arg-type]
        mission = change(self._mission)
        assert isinstance(mission, Mission)
        return Explorer(pack, effort=_EFFORT), mission, goal

    def _route(self, *changes: Change) -> Witness | None:
        explorer, mission, goal = self._world(*changes)
        played = explorer.quick_game(mission, goal)
        return played.witness if played else None

    # Cards

    def _blame_cards(self) -> Reason | None:
        kept = (it.effect for it in self._small.bearing.kept)
        suspects = [
            it for it in kept if it.when in _CAN_BE_LEFT_OUT and it.phrase and _is_written(it)
        ]
        if not suspects or self._route(without(suspects)) is None:
            return None
        for effect in suspects[:_MOST_SUSPECTS]:
            if len(suspects) == 1 or self._route(without([effect])) is not None:
                card = f"the {effect.card.keyword} {name_of(effect.card)}"
                return Reason(
                    f"{capitalised(card)} stands in the way, with `{spell(effect.phrase)}`. "
                    "Without that it could be done.",
                    (effect,),
                )
        text = f"The effects of {_names(suspects)} stand in the way. Without them it could be done."
        return Reason(text, tuple(suspects))

    def _by_the_decks(self) -> str:
        """There is a route if any card could be drawn or refused at will."""
        card = self._goal.card
        if self._small.focus.health:
            return "Damage outside fights kills the party on every route."
        if isinstance(card, Quest) and card.within:
            return (
                "A card that matches can't be refused, so the quest is drawn too early to be "
                f"finished within {counted(card.within, 'turn')}."
            )
        return "A card that matches can't be refused, and no order of the decks leads there."

    # Rules

    def _no_such_room(self) -> str | None:
        dungeon = self._dungeon
        if not dungeon.every_room:
            return "The mission's deck has no rooms."
        if not dungeon.entrance.exits:
            return f"The entrance {quoted(dungeon.entrance.name)} has no exits."
        if (room := unmeetable_room(self._small, self._goal)) is None:
            return self._tiles_too_few()
        present = map(dungeon.traits_of, dungeon.every_room)
        if missing := sorted(room.traits.difference(*present) - {""}):
            return f"No room in this mission's deck is {listed(missing, 'or')}."
        if "" in room.traits:
            return (
                "The mission's boss lacks the trait that `boss primary` or "
                "`boss secondary` asks for."
            )
        scale, turns = dungeon.scale.range, possible_turns(self._small)
        until = f" up to the last, {turns[-1]}" if room.uses_turn and turns else ""
        return (
            f"There can't be {_a_room(room)}: it is false for every tile on every turn{until}, "
            f"at any Darkness from {scale.low} to {scale.high}."
        )

    def _tiles_too_few(self) -> str | None:
        if not (scarce := tiles_too_few(self._small, self._goal)):
            return None
        have = listed((f"{room.copies} of {quoted(room.name)}" for room in scarce), most=5)
        return (
            f"Each of its {len(self._goal.rooms)} rooms needs a tile of its own, and too few fit: "
            f"the deck has {have}."
        )

    def _loosenings(self) -> Iterator[tuple[Change, Callable[[Witness], str]]]:
        dungeon, quest = self._dungeon, self._goal.quest
        if not self._mission.going_back or any(room.one_way for room in dungeon.rooms):
            yield with_ways_back, self._blame.no_way_back
        if dungeon.appears and not isinstance(self._goal, RollingBoss):
            yield without_rolls, self._blame.boss_comes_first
        if dungeon.endings:
            yield without_endings, lambda _: _ENDED_FIRST
        yield longer, self._blame.too_late
        yield with_plenty, self._blame.too_few_tiles
        if quest and quest.within:
            yield without_time_limits, lambda _: _too_little_time(quest)

    def _out_of_reach(self) -> str:
        free = [without_endings]
        free += [] if isinstance(self._goal, RollingBoss) else [without_rolls]
        if reason := self._never_that_dark(*free):
            return reason
        if witness := self._route(*free, longer, with_plenty):
            reasons = [self._blame.too_few_tiles(witness)] if self._blame.overused(witness) else []
            if len(witness) >= self._mission.last_turn:
                reasons.append(self._blame.too_late(witness))
            elif self._blame.first_stop(witness):
                reasons.append(self._blame.boss_comes_first(witness))
            if reasons := reasons or [_ENDED_FIRST] * bool(self._dungeon.endings):
                return " ".join(reasons)
        wanted = ", and then ".join(words for words, _ in self._wants())
        return f"No order of the tiles leads to {wanted}."

    def _wants(self) -> Iterator[tuple[str, Callable[[Traits, int], int]]]:
        """Each thing that the goal needs, and the Darkness that gives it in a room on a turn."""
        dungeon, card, roll = self._dungeon, self._goal.card, self._dungeon.roll
        if card and card.darkness:
            yield (
                _a_room_to_draw(card),
                lambda traits, _: mask_of(
                    drawn_at(card, traits, dungeon.boss_traits, dungeon.mission)
                ),
            )
        for room in map(dungeon.condition, self._goal.rooms):
            yield _a_room(room), room.might_hold_at
        if isinstance(self._goal, RollingBoss) and roll:
            yield (
                "a room where the boss can appear",
                lambda traits, turn: dungeon.scale.where(
                    lambda darkness: roll.terms or roll.at(darkness, turn, traits)
                ),
            )
        elif not self._goal.rooms and not (card and card.darkness):
            yield "it", lambda *_: dungeon.scale.everything

    def _never_that_dark(self, *changes: Change) -> str | None:
        explorer, mission, _ = self._world(*changes)
        spots = noted(explorer.games_anyhow(mission), limits.SEARCH_MOVES_IN_CHECK, True)
        if spots is None:
            return None
        reached = spots.rolls if self._goal.about_the_end else spots.new_rooms
        turns = {marker for *_, marker in reached}
        for words, mask_at in self._wants():
            suitable = [spot for spot in reached if mask_at(spot.traits, spot.marker)]
            if any(mask_at(traits, turn) >> darkness & 1 for traits, darkness, turn in suitable):
                continue
            if not suitable:
                what = "room" if self._goal.about_the_end else "new room"
                return f"It needs {words}, but no {what} like that can be entered in time."
            when = {spot.marker for spot in suitable}
            then = "" if when == turns else f"on turn{'s' * (len(when) > 1)} {runs(when)} "
            then = f"from turn {min(when)} on " if then and max(when) == max(turns) else then
            by = (
                "exits, shifts and cards"
                if self._small.bearing.writes(DARKNESS)
                else "exits and shifts"
            )
            return (
                f"It needs {words}, but {then}{by} only ever bring such a room to "
                f"Darkness {runs({spot.darkness for spot in suitable})}."
            )
        return None


def _too_little_time(quest: Quest) -> str:
    return f"The quest allows {counted(quest.within or 0, 'turn')}, which is too few."


def _a_room(condition: Condition) -> str:
    return f"a new room where `{spell(condition.formula)}`"


def _a_room_to_draw(card: DrawnCard) -> str:
    return f"a new room at Darkness {spell(card.darkness)} in which to draw it"


def _is_written(effect: CardEffect) -> bool:
    """Some follow from a field, such as the wear of an item with `uses`."""
    field = effect.card.__dict__[effect.attribute]
    return isinstance(field, tuple) and any(it is effect.phrase for it in field)
