"""A game in a file: its content, its seed, and every choice, roll and event.

log.py         the format, and reading the older one
content.py     the part of a pack that a log carries
replaying.py   plays a log again, and finds where it no longer agrees
opening.py     chooses the content to play a log with
save_file.py   writes a log without losing another
"""
