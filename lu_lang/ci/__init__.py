"""Findings in the forms that CI services read."""
