"""The reference interpreter: the rulebook, made executable.

    Rulebook (a pack's cards, each compiled once into a Script of hooks)
       -> Setup (a mission and a party)
       -> Table (one game's state and agenda) + a Player + Chance + a Watcher
       -> Setup.play, which calls the player back, or Game, which waits for each action

`state/` imports no rule. `rules/` are plain functions over a `Table`, and run a card only through
its script. `effects/` makes those scripts, as closures that call the rules, so no event walks the
model. `scenes/` and `scenarios/` are two more ways to drive the same rules.
"""
