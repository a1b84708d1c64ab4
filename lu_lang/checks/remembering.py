"""How a check asks a slow question, so that an editor's `Memory` can keep the answer."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from lu_lang.checks.check import Context, Finding
from lu_lang.diagnostics import Label
from lu_lang.model.base import Declared
from lu_lang.source import Span

if TYPE_CHECKING:
    from lu_lang.rules.edits import Names, Routes

T = TypeVar("T")
Find = Callable[[Context], Iterable[Finding]]


def of_routes(context: Context, question: Hashable, work: Callable[[], T]) -> T:
    """For an answer about the dungeon or what can come into play, with fights taken as won."""
    if context.memory is None:
        return work()
    return context.memory.answer(question, work, lambda: context.shared(_routes))


def of_named_cards(
    context: Context,
    question: Hashable,
    work: Callable[[], T],
    cards: Callable[[], Sequence[Declared]],
) -> T:
    """For an answer about some cards and those that they name, on a table without decks."""
    if context.memory is None:
        return work()
    return context.memory.answer(question, work, lambda: context.shared(_names).grounds_of(cards()))


def about_routes(find: Find) -> Find:
    """For a check that reads nothing else. Its findings follow their fields through the text."""

    def find_or_recall(context: Context) -> Iterable[Finding]:
        places = context.places
        found, addresses = of_routes(context, find, lambda: ([*find(context)], places.addresses))

        def moved(span: Span) -> Span:
            return span if addresses is places.addresses else places.of(*addresses[span])

        for finding in found:
            others = tuple(Label(moved(span), words) for span, words in finding.others)
            yield finding._replace(span=moved(finding.span), others=others)

    return find_or_recall


def _routes(context: Context) -> "Routes":
    from lu_lang.rules.edits import Routes

    return Routes(context.pack)


def _names(context: Context) -> "Names":
    from lu_lang.rules.edits import Names

    return Names(context.pack)
