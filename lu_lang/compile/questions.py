"""Compiles a formula that is typed on the command line or passed to the API."""

from collections.abc import Iterable
from typing import Any

from lu_lang.compile.fields import FieldReader, located, wanted_by
from lu_lang.compile.scope import Key, Scope
from lu_lang.diagnostics import UsageError
from lu_lang.model.base import Declared
from lu_lang.model.fields import spec_of
from lu_lang.model.pack import Pack
from lu_lang.source import Source, Span


def compile_question(
    pack: Pack, text: str, annotation: Any, called: str, numbers: Iterable[str] = ()
) -> Any:
    """Reads `text` as a field of that annotation would be. `called` names it in messages.

    `numbers` are words of the question's own, which are read as tracks.
    """
    spec = spec_of(called, annotation)
    what = f"The {called} should be {spec.form.what}"
    wanted = wanted_by(spec)._replace(what=what, example=spec.form.example)
    source = Source(f"the {called}", " ".join(text.splitlines()))
    reading = FieldReader(scope_of(pack, numbers)).read(spec, source.text, wanted)
    if reading.problems:
        mistakes = [located(problem, Span(source, 0, 0)) for problem in reading.problems]
        raise UsageError(f"The {called} has a mistake.", diagnostics=mistakes)
    return reading.items if spec.many else reading.items[0]


def scope_of(pack: Pack, numbers: Iterable[str] = ()) -> Scope:
    scope = Scope()
    for name in numbers:
        scope.declare(Key("track", name), name, None)
    for card in pack.every(Declared):
        for name in (card.name, *getattr(card, "also", ())):
            scope.declare(Key(card.keyword, card.name), name, None)
    for symbol in {symbol for die in pack.dice for face in die.faces for symbol in face.symbols}:
        scope.declare(Key("symbol", symbol), symbol, None)
    return scope
