"""Cuts a pack down to the effects that bear on a question."""
