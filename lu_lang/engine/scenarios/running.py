"""Plays a scenario through the engine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from lu_lang.diagnostics import ContentError
from lu_lang.engine.effects.card_steps import deck_card
from lu_lang.engine.effects.steps import compile_steps
from lu_lang.engine.rulebook import Rulebook, Unfinished
from lu_lang.engine.rules import fights, turns
from lu_lang.engine.rules.abilities import (
    BETWEEN_ROOMS,
    fight_abilities,
    open_targets,
    stop_abilities,
    use,
)
from lu_lang.engine.rules.activations import (
    activate,
    can_flee,
    legal_attacks,
    perform,
    start_activation,
)
from lu_lang.engine.rules.doors import can_go_back
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import (
    attach,
    bases_for,
    displaced,
    hand_over,
    new_item,
    take_up,
    wear,
)
from lu_lang.engine.rules.standing import rules
from lu_lang.engine.scenarios.moving import way_to, way_wanted
from lu_lang.engine.scenarios.staging import (
    Failed,
    FixedChance,
    FixedChoices,
    row,
    set_stage,
    stand_apart,
)
from lu_lang.engine.state.actions import Action
from lu_lang.engine.state.context import NO_EVENT, EffectContext
from lu_lang.engine.state.decisions import Prompt
from lu_lang.engine.state.dungeon import unprinted_exit
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, Piece
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import NOBODY, Watcher
from lu_lang.english import counted, listed, quoted
from lu_lang.model import formulas as f
from lu_lang.model import scenarios as sc
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Monster
from lu_lang.model.items import Item
from lu_lang.model.rooms import Room
from lu_lang.model.spelling import spell


class Failure(NamedTuple):
    line: int | None
    """Its position in the script, or None if the table couldn't be set."""
    message: str
    hints: tuple[str, ...] = ()
    is_unfinished: bool = False


def run_scenario(
    book: Rulebook, scenario: sc.Scenario, watcher: Watcher = NOBODY
) -> Failure | None:
    line = None
    try:
        stage = _Stage(book, scenario, watcher)
        for line, said in enumerate(scenario.script):  # noqa: B007
            with suppress(GameOver):
                stage.play(said)
        stage.chance.see_all_rolled()
        stage.choices.see_all_made()
    except Failed as failed:
        return Failure(line, failed.message, failed.hints)
    except ContentError as error:
        return Failure(line, error.message, error.hints, isinstance(error, Unfinished))
    return None


class _Stage:
    def __init__(self, book: Rulebook, scenario: sc.Scenario, watcher: Watcher) -> None:
        self.chance, self.choices = FixedChance(), FixedChoices()
        self.book, self.formulas = book, book.formulas
        self.table = set_stage(book, scenario, self.choices, self.chance, watcher)
        self.context = EffectContext(self.table, self.table.party, None, NO_EVENT)
        self.in_a_turn = False

    def play(self, line: sc.Line) -> None:
        table, pack = self.table, self.book.pack
        if isinstance(line, sc.Expectation):
            if found := self._unmet(line):
                raise Failed(f"At this line, {found}.")
            return
        if table.outcome:
            raise Failed(f"The game is already over: {table.outcome.reason}.")
        match line:
            case sc.BareSteps():
                compile_steps(line.steps, self.formulas)(self.context)
            case sc.Holds():
                for figure in self._figures(line.who):
                    self._hold(figure, line)
            case sc.Stands():
                stand_apart(table, self._figure(line.who), self._figure(line.other), line.hexes)
            case sc.FixDice():
                self.chance.fix(line)
            case sc.FixChoices():
                self.choices.fix(line.answers)
            case sc.Attacks():
                figure = self._fresh(line.who)
                action = self._attack(figure, line.target, line.weapon)
                if action is None:
                    hint = "It may be out of reach, unloaded, forbidden, or have no weapon to use."
                    raise Failed(f"{figure.name} can't make this attack.", hint)
                perform(table, figure, action)
            case sc.Uses():
                found_use = self._use(line.who, line.card, line.number, line.target)
                if found_use is None:
                    hint = "Check its target's range, its condition, its limit and who holds it."
                    raise Failed(f"No action of {quoted(line.card)} can be taken so now.", hint)
                use(table, *found_use)
            case sc.Reloads():
                figure = self._fresh(line.who)
                empty = [it for it in figure.items if it.card.name == line.weapon and it.wait]
                if not empty:
                    raise Failed(
                        f"{figure.name} has no {quoted(line.weapon)} that needs reloading."
                    )
                perform(table, figure, Action("reload", empty[0]))
            case sc.Activates():
                for figure in self._figures(line.who):
                    carry_out(table, activate, figure)
                    carry_out(table, fights.take_extra_activations)
            case sc.Appears():
                card = pack.named(Monster).get(cast(f.Named, line.who).name)
                if card is None:
                    raise Failed("Only a monster can appear.", "List heroes under `heroes`.")
                fights.bring_on(table, card, places=row(table, monsters=True))
            case sc.Enters():
                self._next_turn()
                turns.enter_new_room(table, pack.named(Room)[line.room], unprinted_exit(line.exit))
                carry_out(table, turns.search_room, _leave_to_the_script)
            case sc.GoesTo() | sc.GoesOn():
                self._next_turn()
                is_new = turns.move_party(table, way_wanted(table, line))
                search = turns.search_room if is_new else turns.search_again
                carry_out(table, search, _leave_to_the_script)
            case sc.Happening():
                self._happen(line.name)
        if table.monsters and not table.round:
            table.round = 1

    def _happen(self, name: str) -> None:
        table = self.table
        if name == "the party goes back":
            self._next_turn()
            ways = [way for way in turns.ways_on(table) if way.verb == "back"]
            if not ways:
                raise Failed("The party can't go back from here.")
            turns.move_party(table, ways[0])
        elif name == "the party flees":
            if not can_flee(table):
                raise Failed(
                    "The party can't flee.", "It needs a `room` with a way back, and no boss."
                )
            fights.flee(table)
        elif name == "roll for the boss":
            if table.coming_boss is None:
                raise Failed("There is no boss to roll for.", "Give the scenario a `mission`.")
            if turns.why_boss_comes(table):
                table.boss_is_called = False
                fights.bring_on(table, table.coming_boss, places=row(table, monsters=True))
        elif name == "a fight ends":
            fights.end_fight(table, "won")
        else:
            self.in_a_turn &= name != "a turn ends"
            for happen in _HAPPENINGS[name]:
                carry_out(table, happen)

    def _next_turn(self) -> None:
        if self.table.monsters:
            raise Failed("The party can't move on during a fight.", "Add `a fight ends` first.")
        if self.in_a_turn:
            turns.end_turn(self.table)
        self.table.round = 0
        self.in_a_turn = True

    def _hold(self, figure: Figure, line: sc.Holds) -> None:
        table, items = self.table, self.book.pack.named(Item)
        item = new_item(table, items[line.item])
        take_up(table, figure, item)
        if item.script.kind == "armour" and figure.worn is not item:
            wear(table, figure, item)
        for name in line.parts:
            part = new_item(table, items[name])
            hand_over(table, part, figure)
            if item not in bases_for(figure, part) or displaced(item, part):
                raise Failed(f"{figure.name} can't attach {quoted(name)} to {quoted(line.item)}.")
            attach(table, part, item)

    def _attack(self, figure: Figure, target: f.One, weapon: str | None) -> Action | None:
        table, victim = self.table, self._figure(target)
        for action in legal_attacks(table, figure, may_walk=True):
            if action.target is victim and action.card and weapon in (None, action.card.card.name):
                return action
        return None

    def _use(
        self, who: f.Who, card: str, number: int | None, target: f.One | None
    ) -> tuple[Figure, Piece, Hook, Piece | None] | None:
        table = self.table
        is_party = isinstance(who, f.Pronoun) and who.word == "party"
        wanted = self.formulas.selectors.one(target)(self.context) if target else None
        table.clock["activation"] += 1
        for figure in list(table.sides[0]) if is_party else [self._figure(who)]:
            in_fight, at_stop = fight_abilities(table, figure), stop_abilities(table)
            for piece, hook in in_fight if table.monsters else [*at_stop, *in_fight]:
                if hook.key == BETWEEN_ROOMS and piece.holder not in (None, figure):
                    continue
                if piece.card.name == card and number in (None, hook.number) and not figure.down:
                    for open_target in open_targets(table, piece, hook):
                        if target is None or open_target is wanted:
                            return figure, piece, hook, open_target
        return None

    def _unmet(self, line: sc.Expectation) -> str | None:
        """What is so instead, or None if the expectation is met."""
        table, met, found = self.table, False, ""
        match line:
            case sc.Expect():
                met = bool(self.formulas.value(line.condition)(self.context))
                found = (
                    "" if met else listed(self._values(line.condition)) or "the condition is false"
                )
            case sc.ExpectDistance():
                gap = table.board.apart[self._figure(line.who).hex][self._figure(line.other).hex]
                met, found = gap == line.hexes, f"they stand {counted(gap, 'hex')} apart"
            case sc.ExpectAttack():
                figure = self._figure(line.who)
                figure.has_moved = False
                able = not figure.down and bool(self._attack(figure, line.target, line.weapon))
                met, found = able == line.able, f"the attack is {'' if able else 'not '}possible"
            case sc.ExpectUse():
                able = bool(self._use(line.who, line.card, line.number, line.target))
                met, found = able == line.able, f"the action is {'' if able else 'not '}open"
            case sc.ExpectWayOut():
                able = can_flee(table) if line.deed == "flee" else can_go_back(table, table.room)
                met, found = (
                    able == line.able,
                    f"the party {'can' if able else 'cannot'} {line.deed}",
                )
            case sc.ExpectWay():
                able = way_to(table, line.room) is not None
                met, found = able == line.able, f"that way is {'' if able else 'not '}open"
            case sc.ExpectResult():
                result = table.outcome.result if table.outcome else "not over"
                met, found = (
                    result == line.result,
                    f"the result is `{result}`",
                )
            case sc.ExpectDeck():
                card = deck_card(self.book.pack, line.deck, line.card)
                count = sum(other is card for other in table.decks[line.deck].pile)
                met, found = count == line.count, f"the deck holds {count}"
            case sc.ExpectRevealed():
                shown = line.deck in table.revealed
                met, found = shown != line.negated, f"it is {'' if shown else 'not '}revealed"
            case sc.ExpectDice():
                count = sum(die.name == line.die for die in table.last_dice)
                met, found = count == line.count, f"it rolled {count} {line.die}"
            case sc.ExpectRule(value=wanted):
                value = getattr(rules(table), line.setting.replace(" ", "_"))
                number = (
                    wanted
                    if isinstance(wanted, bool)
                    else self.formulas.value(wanted)(self.context)
                )
                met, found = value == number, f"it is {spell(value)}"
        return None if met else found

    def _values(self, condition: f.Expression) -> Iterator[str]:
        readings = f.TableValue | f.Variable | f.HasCard | f.HasLabel | f.IsOneOf | f.IsSame
        readings |= f.RoomIs
        for part in dict.fromkeys(
            part for part in phrases(condition) if isinstance(part, readings)
        ):
            value = self.formulas.value(cast(f.Expression, part))(self.context)
            shown = str(bool(value)).lower() if part.gives == "truth" else value
            yield f"`{spell(part)}` is {shown}"

    def _figures(self, who: f.Who) -> Sequence[Figure]:
        found = self.formulas.selectors.figures(who, None)(self.context)
        if not found:
            hint = "List it under `heroes` or `monsters`. A monster that has fallen is gone."
            raise Failed(f"There is no figure {spell(who)} on the map.", hint)
        return found

    def _figure(self, who: f.Who) -> Figure:
        return self._figures(who)[0]

    def _fresh(self, who: f.Who) -> Figure:
        figure = self._figure(who)
        if figure.down:
            raise Failed(f"{figure.name} is down.")
        start_activation(self.table, figure)
        return figure


def _leave_to_the_script(table: Table) -> None:
    """The lines that follow play a fight, so the turn goes no further by itself."""
    if table.monsters:
        table.agenda.clear()


_HAPPENINGS: dict[str, tuple[Callable[[Table], Prompt | None], ...]] = {
    "the game starts": (turns.start_game,),
    "a turn ends": (turns.end_turn,),
    "a fight starts": (fights.start_fight,),
    "a round starts": (fights.start_round,),
    "a round ends": (fights.end_round,),
    "a round passes": (fights.take_activations, fights.end_round, fights.start_round),
}
