"""Turns formulas, selectors, steps and whole cards into closures, once for each pack."""
