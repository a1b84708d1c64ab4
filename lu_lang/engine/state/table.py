"""The state of one game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeVarTuple

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.engine.state.base_setup import BaseSetup
from lu_lang.engine.state.board import board_of
from lu_lang.engine.state.caches import Caches
from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.engine.state.copying import Copier
from lu_lang.engine.state.decisions import Player, Prompt, Task
from lu_lang.engine.state.decks import Deck
from lu_lang.engine.state.dungeon import Dungeon, PlacedExit
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, HeldQuest, HeldStatus, Piece, PieceMaker
from lu_lang.engine.state.profiles import Hooks
from lu_lang.engine.state.watcher import NOBODY, Watcher
from lu_lang.english import listed, quoted
from lu_lang.model.base import Declared
from lu_lang.model.settings import Settings
from lu_lang.rules.attack import Face
from lu_lang.rules.boss_roll import PLAIN_ROLL

Arguments = TypeVarTuple("Arguments")


class Outcome(NamedTuple):
    result: Literal["won", "lost", "stalemate"]
    reason: str


class GameOver(Exception):
    """Ends whatever is going on. `Table.outcome` says how."""


class TriggerLoop(ContentError):
    """Effects set each other off without end."""

    def __init__(self, names: Sequence[str]) -> None:
        looping = dict.fromkeys([name for name in names if names.count(name) > 1] or names)
        message = f"The effects of {listed(map(quoted, looping))} set each other off without end."
        if len(looping) == 1:
            message = f"An effect of {quoted(*looping)} sets itself off without end."
        super().__init__(message, "Give one a limit, as in `once per round, after ...`.")


class Table:
    __slots__ = (
        "_seats",
        "agenda",
        "board",
        "book",
        "borrowers",
        "boss",
        "boss_is_called",
        "boss_roll",
        "caches",
        "chance",
        "clock",
        "coming_boss",
        "copies",
        "decks",
        "dungeon",
        "extra_activations",
        "figures",
        "fleeing",
        "fresh_cards",
        "has_forfeited",
        "health_may_change",
        "heroes",
        "is_watched",
        "last_dice",
        "lasting_boss_roll",
        "leaving",
        "maker",
        "occupants",
        "outcome",
        "party",
        "passage",
        "plans_at",
        "player",
        "quests",
        "revealed",
        "room",
        "round",
        "rule_cards",
        "running",
        "settings",
        "settle_fight",
        "setup",
        "sides",
        "stats_under_way",
        "statuses",
        "tracks",
        "turn",
        "unclaimed",
        "watcher",
        "work",
    )

    def __init__(
        self,
        setup: BaseSetup,
        player: Player,
        chance: Chance,
        watcher: Watcher,
        caches: type[Caches] = Caches,
    ) -> None:
        self.setup, self.book = setup, setup.book
        self.player, self.chance = player, chance
        self.watch(watcher)
        self.settle_fight: Callable[[Table], None] | None = None
        """Takes the place of every fight, for a caller that doesn't play them."""
        self.caches = caches(self)
        self.maker = PieceMaker()
        self.agenda: list[Task] = []
        """What is still to happen. The last comes first."""
        self.plans_at = 0
        """Where the task in hand puts what it plans."""

        self.settings: Settings = setup.mission
        """With lasting changes. `standing.rules` adds those of the cards in play."""
        self.outcome: Outcome | None = None

        self.turn = 0
        self.round = 0
        """0 outside a fight."""
        self.clock = dict.fromkeys(("activation", "round", "fight", "turn", "game"), 0)
        """Counts up as each period begins, whatever effects do to the turn."""
        self.boss: Figure | None = None
        self.coming_boss = setup.boss
        """The card that is rolled for, which a step can change."""
        self.boss_is_called = False
        """A step has brought it on, so it comes with no roll."""
        self.passage: PlacedExit | None = None
        """A step has sent the party somewhere, and this is its only way on."""
        self.fleeing = False
        """The party has fled, and must go back."""

        self.dungeon = Dungeon(
            self.book.script(setup.entrance), self.settings, setup.boss_traits, self.maker
        )
        self.room = self.dungeon.rooms[0]
        self.decks = {name: Deck(self, name, cards) for name, cards in setup.decks.items()}
        self.revealed: dict[str, list[Declared | None]] = {}
        """For each deck that was revealed, the card beyond each exit of this room."""
        self.tracks = {track.name: track.start for track in self.book.pack.tracks}
        self.party = self.maker.make(Piece, self.book.nobody, "the party")
        self.quests: list[HeldQuest] = []
        self.rule_cards = [self.maker.make(Piece, it, it.card.name) for it in setup.rule_cards]
        """The mission and the rules."""
        self.statuses: list[HeldStatus] = []
        self.unclaimed: list[Piece] = []
        """Items that have been found, but not yet given to anyone."""

        self.board = board_of(self.settings.map_radius)
        self.occupants: list[Figure | None] = [None] * len(self.board.hexes)
        self.heroes: list[Figure] = []
        """In seat order, including those who are down or gone."""
        self.figures: list[Figure] = []
        """All on the map, including heroes who are down."""
        self.sides: tuple[list[Figure], list[Figure]] = ([], [])
        """Those who stand."""
        self.borrowers: list[Figure] = []
        """Figures that have gone, with a weapon to give back when the fight ends."""

        self.leaving: list[Figure] = []
        """Figures that have just fallen, whose last effects can still hand their items on."""
        self.extra_activations: list[tuple[Figure, Piece]] = []
        """The extra activations that are due, each with the card that gave it."""
        self.boss_roll = self.lasting_boss_roll = PLAIN_ROLL
        """What steps have done to the boss's next roll, and to all that are still to come."""
        self.has_forfeited = False
        """This turn gives no treasure, and no healing after a fight."""

        self.last_dice: Sequence[SymbolDie] = ()
        """The pool of the latest attack."""
        self.running: Hooks = []
        """The triggers that are under way, outermost first."""
        self.work = 0
        """How much has been done since the outermost of them began."""
        self.stats_under_way: dict[tuple[Piece, str], int] = {}
        """The stats that are being worked out, with their values so far."""
        self.fresh_cards = 0
        """How many effects have made. Cards that give cards would fill any table."""
        self.copies: dict[str, int] = {}
        self._seats = 0
        self.health_may_change = any(script.changes_health for script in setup.rule_cards)
        """A card with a standing effect on full health has been in play."""

    def copy(self, watcher: Watcher = NOBODY) -> Table:
        """With the same player, and the same rolls to come. Not for the midst of an effect."""
        twin = Table.blank(watcher)
        twin.copy_from(self)
        return twin

    @staticmethod
    def blank(watcher: Watcher = NOBODY) -> Table:
        """One that is fit only to `copy_from` another."""
        table = Table.__new__(Table)
        table.maker = PieceMaker()
        table.watch(watcher)
        return table

    def copy_from(self, other: Table) -> Copier:
        """Takes on another table's state. It keeps its own watcher, and its own piece objects."""
        self.setup, self.book, self.board = other.setup, other.book, other.board
        self.player, self.settle_fight = other.player, other.settle_fight
        self.chance, self.caches = other.chance.copy(), type(other.caches)(self)
        self.settings, self.outcome, self.fleeing = other.settings, other.outcome, other.fleeing
        self.turn, self.round, self.clock = other.turn, other.round, other.clock.copy()
        self.decks = {name: deck.copy(self) for name, deck in other.decks.items()}
        self.revealed, self.tracks = other.revealed.copy(), other.tracks.copy()
        self.boss_roll, self.lasting_boss_roll = other.boss_roll, other.lasting_boss_roll
        self.has_forfeited = other.has_forfeited
        self.last_dice, self.fresh_cards = other.last_dice, other.fresh_cards
        self.copies, self._seats = other.copies.copy(), other._seats
        self.health_may_change, self.maker.count = other.health_may_change, other.maker.count
        self.work, self.stats_under_way = other.work, {}

        self.maker.take_back()
        twins = Copier(self)
        self.dungeon = other.dungeon.copy(self.maker, twins)
        self.room, self.party, self.boss = twins[other.room], twins[other.party], twins[other.boss]
        self.coming_boss, self.boss_is_called = other.coming_boss, other.boss_is_called
        self.passage = other.passage and other.passage.copy(twins)
        self.quests, self.rule_cards = twins.of(other.quests), twins.of(other.rule_cards)
        self.statuses, self.unclaimed = twins.of(other.statuses), twins.of(other.unclaimed)
        self.heroes, self.figures = twins.of(other.heroes), twins.of(other.figures)
        self.sides = twins.of(other.sides[0]), twins.of(other.sides[1])
        self.borrowers, self.leaving = twins.of(other.borrowers), twins.of(other.leaving)
        self.occupants = [None] * len(other.occupants)
        for figure in self.figures:
            self.occupants[figure.hex] = figure
        self.running = [*map(twins.value, other.running)]
        self.extra_activations = [*map(twins.value, other.extra_activations)]
        self.agenda = [(task, args and twins.value(args)) for task, args in other.agenda]
        self.plans_at = other.plans_at
        self.maker.made = [*twins.values()]
        return twins

    def watch(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.is_watched = type(watcher) is not Watcher
        """The commonest events aren't even told to a watcher that does nothing."""

    def then(
        self,
        task: Callable[[Table, *Arguments], Prompt | None],
        *args: *Arguments,
    ) -> None:
        """Plans a task, to follow the one in hand and what that has planned so far."""
        self.agenda.insert(self.plans_at, (task, args))

    @property
    def darkness(self) -> int:
        return self.room.darkness

    @property
    def monsters(self) -> list[Figure]:
        return self.sides[1]

    def heroes_left(self) -> list[Figure]:
        """Those who are still in the game, standing or down."""
        return [hero for hero in self.heroes if not hero.gone]

    def roll(self, dice: Sequence[SymbolDie]) -> list[Face]:
        faces = self.chance.faces(dice)
        if self.is_watched:
            self.watcher.rolled(dice, faces)
        return faces

    def roll_number(self, sides: int) -> int:
        number = self.chance.number(sides)
        if self.is_watched:
            self.watcher.rolled_number(sides, number)
        return number

    def pick(self, count: int) -> int:
        position = self.chance.pick(count)
        self.watcher.picked(position, count)
        return position

    def start_running(self, piece: Piece, hook: Hook) -> None:
        if self.running:
            self.count_work()
        else:
            self.work = 0
        self.running.append((piece, hook))

    def count_work(self) -> None:
        self.work += 1
        if len(self.running) >= limits.TRIGGER_DEPTH or self.work > limits.TRIGGERS_FROM_ONE_CAUSE:
            raise TriggerLoop([piece.card.name for piece, _ in self.running])

    def next_seat(self) -> int:
        self._seats += 1
        return self._seats

    def name_for(self, card: Declared) -> str:
        """Its own name at first, and then with a number, so that choices can be told apart."""
        name = card.name
        count = self.copies[name] = self.copies.get(name, 0) + 1
        return name if count == 1 else f"{name} #{count}"

    def pieces(self) -> list[Piece]:
        """Every card whose effects hold."""
        held = [piece for side in self.sides for figure in side for piece in figure.working()]
        return held + self.table_cards()

    def table_cards(self) -> list[Piece]:
        cards = [self.room, *self.quests, *self.rule_cards]
        if self.dungeon.lingering:
            cards += [room for room in self.dungeon.lingering if room is not self.room]
        return [piece for piece in cards if not piece.gone]

    def hooks(self, key: str) -> Sequence[tuple[Piece, Hook]]:
        """The effects that concern no one figure."""
        return (self.caches.table_hooks or self.caches.index_table_hooks()).get(key, ())
