"""Missions in which the map matters: doors, keys, named rooms, and the steps that work on them.

    access -+-> map_pack -> map_turns -+-> levers -> chart -> regions, walks -+-> proving
            |                          +-> game_tree ------------------------+-> traps
            +-> errands -> pursuing -> dawdling -----------------------------+

`access` bounds what the party could ever get to, and in what order. `map_pack` and `map_turns`
have `exploration` play its turns with the map left on the table, and `game_tree` goes through
them all: that is exact for any mix of deck and map, but only a small one.

A drawn map of keys and levers can be large. `chart` holds it as bits, and has the engine pull the
`levers`. `regions` takes every safe move at once, and branches only past a point of no return.
`trap_search` looks for soft locks among them: where doors stay open, by listing the `dead_ends`
that there could be, and counting the keys that are `unavoidable`. `walks` finds short routes.

In a large deck, `pursuing` stacks the cards to run the party's `errands`, which shows most goals
possible. `dawdling` puts a win off, and `game_tree` looks for a soft lock near the end of that.

`proving` picks the method and has each route played in the whole game. `verdicts` asks whether a
mission can be won or spoilt, and `obstacles`, `traps` and `played_traps` word that.
"""
