"""The command line: a thin shell over the API, with a file for each command in `commands`."""
