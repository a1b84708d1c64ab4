"""Puts a verdict into words. What stands in the way is found by doing without it."""
