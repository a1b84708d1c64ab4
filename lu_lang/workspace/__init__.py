"""Finds and reads packs, and writes files safely. The core does no I/O of its own."""
