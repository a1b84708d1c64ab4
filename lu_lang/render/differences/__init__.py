"""A comparison for the terminal and for a pull request. `wording` holds what they share."""
