"""Finds a route through those turns, or shows that there is none."""
