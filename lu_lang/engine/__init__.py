"""The reference interpreter: game state, legal actions, events and recorded chance."""
