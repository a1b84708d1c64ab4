"""Finds the values of fields that meet a target: a win rate, or a length in minutes."""

from lu_lang.tuning.results import Measurement, TunedField, Tuning
from lu_lang.tuning.run import tune
from lu_lang.tuning.writing import write_tuning

__all__ = ["Measurement", "TunedField", "Tuning", "tune", "write_tuning"]
