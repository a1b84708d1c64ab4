"""Turns findings and results into text, JSON, pictures and print. It touches no files."""
