"""What tuning found, as plain data. `dataclasses.asdict` gives the JSON."""

from dataclasses import dataclass

from lu_lang.playtest.statistics import Estimate, Rate


@dataclass(frozen=True)
class Measurement:
    """How one mission went for one party, with some values."""

    mission: str
    party: tuple[str, ...]
    values: dict[str, str]
    amounts: dict[str, int]
    """What a formula such as `6 * heroes + 9` comes to for this party."""
    win_rate: Rate
    minutes: Estimate | None
    """The mean, if the target is a length."""
    fitted: float
    """What the curve says here: of the win rate if that is a target, and else of the minutes."""


@dataclass(frozen=True)
class TunedField:
    field: str
    was: str | None
    value: str


@dataclass(frozen=True)
class Tuning:
    target: str
    met: bool
    """In each of `confirmed`, the measure lies within the target."""
    reason: str | None
    """Why it isn't met. The values are then the nearest that were found."""
    value: str
    """That of the first field."""
    fields: list[TunedField]
    win_rate: Rate
    """Over all of `confirmed`."""
    minutes: Estimate | None
    confirmed: list[Measurement]
    """For each mission and party, on games that had no part in the choice."""
    seed: int
    """With this, `simulate` plays those games again."""
    curve: list[Measurement]
    """Every value that was tried."""
    games: int
    change: str
    """Source by which an expansion would give the values."""
    written: tuple[str, ...] = ()
    """The files that were changed."""
