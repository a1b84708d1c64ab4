"""Checks at the table: `building` gathers a pool, `challenges` rolls it, `playing` runs a scene."""
