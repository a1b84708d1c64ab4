"""Where a party can get to, how soon and how likely, in the game that the engine plays.

    goals -> bearing -> small_pack -> phases -> turns -+-> outline -> search -> playthrough
                                                       +-> chances/

`goals` says what is wanted. `bearing` finds the effects that bear on it, and `small_pack` makes
a pack with only those. `phases` has the engine play each part of a turn of that pack, once for
every way that it can go, and `turns` joins the parts into trees of chance and choice. So no step
of an effect is written here a second time.

The tile deck and the map stay outside the engine. `outline` bounds where the party can be,
`search` tries real routes within that bound, and `playthrough` plays a route in the whole game
before it is believed. `explorer` puts the verdict together, and `reasons` explains it.
"""
