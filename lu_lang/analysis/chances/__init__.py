"""How likely a party is to get somewhere, when it picks the best exits and never goes back.

`course` says what is asked, and `ceiling` bounds the answer cheaply. `layers` turns the question
into arrays, which `exact` solves for every set of tiles that could be gone. Where there are too
many of those, `bracket` closes in from both sides. `oddsmaker` picks between them. Only
`layers`, `exact` and `bracket` import NumPy.
"""
