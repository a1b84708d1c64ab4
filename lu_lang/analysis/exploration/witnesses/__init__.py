"""Plays the whole game in the engine, to show that a goal can be met."""
