"""What simulated games show, as plain data. `dataclasses.asdict` gives the JSON."""

from dataclasses import dataclass

from lu_lang.playtest.growth import Growth
from lu_lang.playtest.statistics import Difference, Rate, Spread


@dataclass(frozen=True)
class Score:
    """How a batch of games ended."""

    mission: str
    party: tuple[str, ...]
    bot: str
    policy: str
    settings: dict[str, str]
    """The settings and the cards' fields that were changed for this batch."""
    seed: int
    games: int
    wins: int
    losses: int
    stalemates: int
    win_rate: Rate
    turns: Spread
    outcomes: str | None
    """`W`, `L` or `S` for each game in order, if asked for. See `paired_difference`."""


@dataclass(frozen=True)
class PlayTime:
    minutes: Spread
    seconds_per_turn: int
    seconds_per_activation: int
    promised: tuple[int, int] | None
    """The mission's `minutes`."""
    as_promised: Rate | None


@dataclass(frozen=True)
class Power:
    """The means of the fights at one Darkness, or of those with the boss."""

    fights: int
    rounds: float
    hero_attack: float
    """What a hero's attack rolls, before resistance."""
    monster_attack: float
    monster_health: float
    damage_dealt: float
    """By the party in one room."""
    damage_taken: float
    damage_taken_squared: float
    """The mean of its square, which tells how much it varies."""
    fled: float


@dataclass(frozen=True)
class BossArrival:
    name: str | None
    met: Rate
    beaten: Rate
    """Of the games in which it was met."""
    turn: Spread
    darkness: Spread
    why: dict[str, int]
    wins_by_turn: dict[int, Rate]
    fight: Power | None


@dataclass(frozen=True)
class QuestUse:
    name: str
    drawn: int
    finished: Rate
    failed: int


@dataclass(frozen=True)
class CardUse:
    name: str
    kind: str
    seen: Rate
    """The games in which it was held, met or entered."""
    uses: float
    """Its attacks and actions in such a game. A standing effect counts as none."""
    wins_with: Rate
    wins_without: Rate
    link: Difference | None
    """None if every game or no game saw it. The interval allows for the number of cards."""


@dataclass(frozen=True)
class Rooms:
    damage_by_trait: dict[str, Spread]
    """What the party takes in a room with each trait, the boss's room aside."""
    matching: Rate
    """The encounters that share a trait with their room."""
    widened: Rate
    """Those that were drawn only because they do."""


@dataclass(frozen=True)
class Simulation(Score):
    """All that a batch of games shows."""

    endings: dict[str, int]
    play_time: PlayTime
    boss: BossArrival
    darkness_by_turn: dict[int, Spread]
    """Turns are counted as they are played, even where a card turns the marker back."""
    deepest: Spread
    """The greatest Darkness of each game."""
    power_by_darkness: dict[int, Power]
    growth: Growth
    rooms: Rooms
    quests_finished: Spread
    quests: list[QuestUse]
    cards: list[CardUse]
    killers: dict[str, int]
    """What felled the last hero, commonest first."""
    telling_games: dict[str, int]
    """The seeds of the narrowest win, the quickest loss and so on."""


@dataclass(frozen=True)
class Rival:
    """Another exit policy, on the same dungeons as the best."""

    score: Score
    behind: Difference
    """The best policy's win rate less this one's. The rivals' intervals all hold together."""


@dataclass(frozen=True)
class DesignGoal:
    aim: str
    met: bool | None
    """None where these games can't tell."""
    finding: str
    """Plain sentences, with their numbers."""


@dataclass(frozen=True)
class Study:
    """A mission against the aims of a game of this shape."""

    best: Simulation
    rivals: list[Rival]
    goals: list[DesignGoal]
