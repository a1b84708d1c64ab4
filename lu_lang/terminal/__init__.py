"""Findings and answers as a command prints them: text for people, and JSON for programs."""
