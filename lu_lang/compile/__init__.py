"""Syntax to model: layers of packs, names, types, and a side table of places.

`layers` settles which declarations count, `scope` registers their names, `fields` and
`phrases` turn each value into the model, and `packs` puts the result together.
"""
