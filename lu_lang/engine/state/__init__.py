"""What a game is at one moment, and what it is made of. Nothing here imports a rule."""
