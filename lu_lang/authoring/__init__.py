"""Helps to write and browse a pack: templates, names, and what can be said about a card."""
