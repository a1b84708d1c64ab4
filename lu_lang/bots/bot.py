"""What every bot can do."""

from abc import ABC, abstractmethod

from lu_lang.engine.game import Game
from lu_lang.engine.setup import Setup
from lu_lang.engine.state.decisions import Player
from lu_lang.engine.state.table import Table
from lu_lang.engine.state.watcher import NOBODY, Watcher


class Bot(ABC):
    """One bot can play any number of games of its setup, one after another."""

    setup: Setup

    @abstractmethod
    def play(self, seed: int, watcher: Watcher = NOBODY) -> Table:
        """Plays a whole game, and gives the table as it was left."""

    @abstractmethod
    def player_of(self, game: Game) -> Player:
        """For `Game.play_out`. From the start, it makes the same choices as `play` does."""
