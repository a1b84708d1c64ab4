"""Where and when a boss comes, and how strong it is by then."""
