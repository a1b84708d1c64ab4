"""The rules of the game as pure functions, stated once for the engine and the analyses alike."""
