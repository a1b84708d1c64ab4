"""How likely a party is to get somewhere, when it plays as well as it can and never goes back.

`exact` works a small game out, position by position. For a larger deck, `layers` turns the trees
of `turns` into arrays, which `subsets` solves for every set of tiles that could be gone. Where
there are too many of those, `bracket` closes in from both sides. Where a large treasure deck bears
too, as it does on every quest, `sampled` does. `estimates` picks between them, and `prospects`
joins the chance to its verdict. NumPy is imported only for `layers` and `sampled`.
"""
