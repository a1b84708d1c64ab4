"""Finds the values of fields that meet a target, with the smallest change.

`shapes` says which numbers of a value may move, and `targets` what is wanted. `search` plays games
and fits `curves` to them. `run` is the way in, and `writing` puts the result in the source.
"""
