"""The players that stand in for people. They know effects, and no card by name."""
