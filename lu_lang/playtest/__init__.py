"""Bots, batches of games and their statistics."""
