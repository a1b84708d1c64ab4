"""Each module's `command` is the `lu` command of that name. It imports its needs when run."""
