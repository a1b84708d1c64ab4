"""Where Chromium is, if it is installed."""

import shutil

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first is the same browser without its windows, and takes under half the time."""
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
