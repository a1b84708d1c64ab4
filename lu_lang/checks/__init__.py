"""What `lu check` looks for. A file in `catalogue` holds one code's examples and logic."""
