"""The reference interpreter: the rulebook, made executable.

    Rulebook (a pack's cards, each compiled once into a Script of hooks)
       -> Setup (a mission and a party)
       -> Table (one game's state) + a Player + Chance + a Watcher
       -> turns.play

The rules are plain functions over a `Table`. Where the players must choose, they call
`table.ask`, and `game.Game` turns that inside out into state, legal actions and apply.
`compiling/` makes closures from formulas, selectors and steps, so no event walks the model.
"""
