"""The exact odds of one figure attacking another.

`stage` lays the two out on the engine's own table, so that every condition means what it means
in play. `strike` reads the pool off that table and works it out. Where a trigger takes a hand,
`branches` has the engine play the attack once for every way that the dice can fall instead.
`rounds` repeats the attack until the target falls, and `ranking` tries the builds.
"""
