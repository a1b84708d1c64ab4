"""Scenarios: `staging` lays the table, and `running` plays the lines by the engine's rules."""
