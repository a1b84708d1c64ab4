"""Has the engine play a turn of a small pack in every way, as a tree of chance and choice."""
