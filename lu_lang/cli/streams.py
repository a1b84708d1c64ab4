"""Standard input and output, however they were handed over: piped, redirected or closed."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lu_lang.cli.output import say
from lu_lang.diagnostics import UsageError

_READER_LEFT = 141


def prepare_streams() -> None:
    """What isn't a terminal speaks UTF-8. Windows would give it an old code page."""
    has_output = sys.stdout is not None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # This also keeps a file of the user's from getting the stream's number.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if not has_output:
        say("The result can't be written: standard output is closed.", stderr=True)
        sys.exit(UsageError.exit_status)


@contextmanager
def system_errors_told() -> Iterator[None]:
    """Ends the program with a sentence where the system refuses, or quietly if nobody reads."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename is not None:
            say(f"{error.filename} can't be used: {error.strerror}.", stderr=True)
            sys.exit(UsageError.exit_status)
        # As `head` does. Windows calls writing to such a pipe an invalid argument.
        reader_left = isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL
        if not reader_left and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EBADF):
            raise
        if not reader_left:
            with suppress(OSError):
                say(f"The result can't be written: {error.strerror}.", stderr=True)
        # Python would flush again as it ends.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(_READER_LEFT if reader_left else UsageError.exit_status)
