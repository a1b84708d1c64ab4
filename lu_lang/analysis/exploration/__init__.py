"""Where a party can get to, how soon and how likely, in the game that the engine plays.

    goals -> cutting/ -> stepping/ -+-> searching/ -> witnesses/
                                    +-> chances/

`goals` says what is wanted. `cutting` finds the effects that bear on it, and makes a small pack
with only those. `stepping` has the engine play each part of a turn of that pack, once for every
way that it can go, and joins the parts into trees of chance and choice. So no step of an effect
is written here a second time.

The tile deck and the map stay outside the engine. `searching` bounds where the party can be and
tries real routes within that bound, and `witnesses` plays a route in the whole game before it is
believed. `explorer` puts the verdict together, and `explaining` says why.
"""
