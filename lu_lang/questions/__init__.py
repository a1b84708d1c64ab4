"""Reads a question as a designer asks it, by names and formulas, and has it worked out."""
