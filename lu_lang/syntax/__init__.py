"""Text to syntax: `outline` reads a file's declarations, and `values` reads one field's value."""
