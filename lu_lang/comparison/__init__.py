"""What an edit changed: the cards, then the findings and verdicts, the odds and the win rates."""
