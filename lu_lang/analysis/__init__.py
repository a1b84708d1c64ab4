"""What can be proved or computed about a pack without playing it."""
