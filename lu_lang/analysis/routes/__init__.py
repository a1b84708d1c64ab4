"""Which rooms a party can get to, and how soon.

`dungeon` holds what a mission lets the party do, and `goals` what it wants. `search` tries
real routes through the finite deck, pruned by `outlook`, which pretends the deck is endless.
`influence` finds the cards that bend these rules, and `graph` bounds what they could allow.
`explorer` puts the verdict together, and `reasons` explains an impossible one.
"""
