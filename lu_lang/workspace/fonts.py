"""Gives Graphviz a font, since a bare Linux machine has none and text would come out as boxes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

_VARIABLE = "FONTCONFIG_FILE"
_SETTINGS = """\
<fontconfig>
  <dir>{fonts}</dir>
  {others}
  <cachedir prefix="xdg">fontconfig</cachedir>
  <cachedir>{scratch}</cachedir>
</fontconfig>
"""
_OTHER_FOLDERS = '<dir>/usr/share/fonts</dir><dir prefix="xdg">fonts</dir>'
"""For the scripts that the font lacks."""


@contextmanager
def with_fonts() -> Iterator[None]:
    """Fontconfig reads its settings once, when the first text is drawn."""
    before = os.environ.get(_VARIABLE)
    with TemporaryDirectory() as scratch, _hushed():
        settings = Path(scratch, "fonts.conf")
        fonts = escape(str(files("font_roboto") / "files"))
        text = _SETTINGS.format(fonts=fonts, others=_OTHER_FOLDERS, scratch=escape(scratch))
        settings.write_text(text, "utf-8")
        os.environ[_VARIABLE] = str(settings)
        try:
            yield
        finally:
            del os.environ[_VARIABLE]
            os.environ.update({} if before is None else {_VARIABLE: before})


@contextmanager
def _hushed() -> Iterator[None]:
    """The Fontconfig in pygraphviz warns about the sample settings of any newer one."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
