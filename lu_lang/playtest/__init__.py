"""Batches of games that bots play, and their statistics."""
