"""Cards, formulas and events in words, the same for every output."""
