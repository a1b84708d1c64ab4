"""The state of one game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn

from lu_lang import limits
from lu_lang.diagnostics import ContentError
from lu_lang.engine.rules.standing import trim_health
from lu_lang.engine.state.board import board_of
from lu_lang.engine.state.chance import Chance, SymbolDie
from lu_lang.engine.state.decisions import Action, Decision, Player, Takings
from lu_lang.engine.state.decks import Deck
from lu_lang.engine.state.dungeon import Dungeon
from lu_lang.engine.state.hooks import Hook
from lu_lang.engine.state.pieces import Figure, HeldQuest, Piece, Status
from lu_lang.engine.state.profiles import Hooks, Index, WideHooks
from lu_lang.engine.state.watcher import Watcher
from lu_lang.english import listed, quoted
from lu_lang.model.base import Declared
from lu_lang.model.settings import Settings
from lu_lang.rules.attack import Face

if TYPE_CHECKING:
    from lu_lang.engine.setup import Setup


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
        "_wide",
        "board",
        "book",
        "borrowers",
        "boss",
        "boss_rerolls",
        "boss_roll_bonus",
        "chance",
        "clock",
        "copies",
        "decks",
        "dungeon",
        "extra_activations",
        "figures",
        "fleeing",
        "fresh_cards",
        "health_may_change",
        "heroes",
        "is_watched",
        "known_rules",
        "last_dice",
        "leaving",
        "occupants",
        "outcome",
        "party",
        "player",
        "quests",
        "revealed",
        "room",
        "round",
        "rule_cards",
        "running",
        "settings",
        "setup",
        "sides",
        "stats_under_way",
        "statuses",
        "table_hooks",
        "takings",
        "tracks",
        "turn",
        "unclaimed",
        "watcher",
        "work",
    )

    def __init__(self, setup: Setup, player: Player, chance: Chance, watcher: Watcher) -> None:
        self.setup, self.book = setup, setup.book
        self.player, self.chance, self.watcher = player, chance, watcher
        self.is_watched = type(watcher) is not Watcher
        """The commonest events aren't even told to a watcher that does nothing."""
        self.settings: Settings = setup.mission
        """With lasting changes. `standing.rules` adds those of the cards in play."""
        self.known_rules: Settings | None = None
        """What `standing.rules` last gave, for as long as that can't vary."""
        self.outcome: Outcome | None = None

        self.turn = 0
        self.round = 0
        """0 outside a fight."""
        self.clock = dict.fromkeys(("activation", "round", "fight", "turn", "game"), 0)
        """Counts up as each period begins, whatever effects do to the turn."""
        self.boss: Figure | None = None
        self.fleeing = False
        """The party has fled, and must go back."""

        self.dungeon = Dungeon(self.book.script(setup.entrance), self.settings, setup.boss_traits)
        self.room = self.dungeon.rooms[0]
        self.decks = {name: Deck(self, name, cards) for name, cards in setup.decks.items()}
        self.revealed: dict[str, list[Declared | None]] = {}
        """For each deck that was revealed, the card beyond each exit of this room."""
        self.tracks = {track.name: track.start for track in self.book.pack.tracks}
        self.party = Piece(self.book.nobody, "the party")
        self.quests: list[HeldQuest] = []
        self.rule_cards = [Piece(script, script.card.name) for script in setup.rule_cards]
        """The mission and the rules."""
        self.statuses: list[Status] = []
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
        self.boss_roll_bonus = self.boss_rerolls = 0
        """What steps have done to the boss's next roll."""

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
        self.takings = Takings()
        self._seats = 0
        self._wide: WideHooks | None = None
        self.table_hooks: Index | None = None
        self.health_may_change = any(script.changes_health for script in setup.rule_cards)
        """A card with a standing effect on full health has been in play."""

    @property
    def darkness(self) -> int:
        return self.room.darkness

    @property
    def monsters(self) -> list[Figure]:
        return self.sides[1]

    def heroes_left(self) -> list[Figure]:
        """Those who are still in the game, standing or down."""
        return [hero for hero in self.heroes if not hero.gone]

    def ask(self, decision: Decision) -> Action:
        if self.health_may_change:
            trim_health(self)
        action = self.player(self, decision)
        if self.is_watched:
            self.watcher.chose(action)
        return action

    def end(self, result: Literal["won", "lost", "stalemate"], reason: str) -> NoReturn:
        trim_health(self)
        self.outcome = Outcome(result, reason)
        self.watcher.ended(result, reason)
        raise GameOver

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

    def _shared_cards(self) -> list[Piece]:
        """The cards whose effects may reach beyond one figure, in the order of their triggers."""
        found: list[Piece] = []
        for figure in self.sides[0] + self.sides[1]:
            found += (figure.kit or figure.new_kit()).shared
            found += figure.statuses
        return found + self.table_cards()

    def table_cards(self) -> list[Piece]:
        return [piece for piece in (self.room, *self.quests, *self.rule_cards) if not piece.gone]

    def wide_hooks(self) -> WideHooks:
        if self._wide is None:
            self._wide = WideHooks(self._shared_cards())
        return self._wide

    def hooks(self, key: str) -> Sequence[tuple[Piece, Hook]]:
        """The effects that concern no one figure."""
        return (self.table_hooks or self.index_table_hooks()).get(key, ())

    def index_table_hooks(self) -> Index:
        # The empty key keeps a finished index true, even where no card has such an effect.
        index: Index = {"": []}
        for piece in self._shared_cards():
            for hook in piece.script.of_table:
                index.setdefault(hook.key, []).append((piece, hook))
        self.table_hooks = index
        return index

    def changed(self, pieces: Iterable[Piece], figure: Figure | None = None) -> None:
        """Call when these cards start or stop working, for the table or for a figure."""
        for piece in pieces:
            script = piece.script
            if script.changes_health:
                self.health_may_change = True
            if script.of_table:
                self.table_hooks = self.known_rules = None
            if script.wide and self._wide is not None:
                self._wide = None
                for other in self.figures:
                    other.profile = other.pending
        if figure:
            bare = None if figure.statuses or figure.kit is None else figure.kit.bare
            figure.profile = bare if bare and bare.wide is self._wide else figure.pending
