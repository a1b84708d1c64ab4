"""What a formula or an effect may speak of, and what to say when it speaks of something else."""

SUPPLIED_BY = {
    "place": "`darkness`, `turn` and `room is` belong in formulas about a moment of the game.",
    "dice": "Dice can be rolled in attacks, in effects and in a boss's `appears`.",
    "party": "The size of the party is known in health, attacks and effects.",
    "progress": "Tracks, named rooms and what the party has are known in effects, exits, `find`, "
    "`win`, `lose` and `appears`.",
    "table": "Figures and their counters are known in health, attacks and effects. Here, ask "
    "what `the party has`, or about a track. An effect can `win the game` or `complete` a quest.",
    "stage": "`previous darkness` belongs in a quest's `find`.",
    "self": "`self` is the figure that has the card. Here, name a group such as `heroes`.",
    "this": "`this` is the card that an effect is written on.",
    "own fields": "On its own, a field is that of the card that it is written on. Say whose it is.",
    "target": "A target comes from an event, `as an action on ...` or `for each ...`.",
    "attack": "That is known during an attack, as in `after self hits: ...`.",
    "damage": "`damage` is known in events such as `after self takes damage: ...`.",
    "healing": "`healing` is known in events such as `before self heals: ...`.",
    "pool": "Dice are added, dropped and replaced always, or `before self attacks: ...`.",
    "bonus": "An attack can be changed always, or `before self attacks` or `after self rolls`.",
    "faces": "The faces are known once they are rolled, as in `after self rolls: ...`.",
    "rolled": "That is known once the dice are rolled, as in `after self takes damage: ...`.",
    "aimed": "Redirect it `before an enemy attacks an ally` or `before an ally takes damage`.",
    "dice left": "That belongs in a `check`. To use it elsewhere, keep it in one of its `counts`. "
    "To roll dice here and count a symbol, say how many: `total star on 2 white`.",
    "moment": "Say when it happens, as in `after self hits: ...` or `as an action: ...`.",
    "standing": "Write it with no event. To make it last a while, put it on a status.",
}

PLACE = frozenset({"place"})
PROGRESS = PLACE | {"progress"}
"""What a condition on the party's place knows: also tracks, what it has, and the room's name."""
TABLE = PROGRESS | {"dice", "party", "table"}
"""What is known at any moment of a game."""
