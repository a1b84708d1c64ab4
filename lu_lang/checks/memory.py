"""Lets an editor check a pack after each keystroke without working out again what still holds."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

from lu_lang.compile.packs import Compilation
from lu_lang.model.pack import Pack
from lu_lang.rules.edits import Edit, Grounds

T = TypeVar("T")


class Memory:
    """The slow answers about one pack, each kept until an edit touches its grounds."""

    def __init__(self) -> None:
        self.slow_checks: set[str] = set()
        """The codes of those that have asked it anything."""
        self._is_asked = self._has_mistakes = False
        self._pack: Pack | None = None
        self._answers: dict[Hashable, tuple[Any, Grounds]] = {}

    def move_on_to(self, compilation: Compilation) -> None:
        """With a mistake, answers also hang on what is in doubt, so none is kept or recalled."""
        pack, self._has_mistakes = compilation.pack, bool(compilation.diagnostics)
        if self._has_mistakes:
            return
        if self._pack is not None and self._pack is not pack:
            edit = Edit(self._pack, pack)
            is_touched = cache(lambda grounds: grounds.are_touched_by(edit))
            self._answers = {key: it for key, it in self._answers.items() if not is_touched(it[1])}
        self._pack = pack

    @contextmanager
    def watching(self, code: str) -> Iterator[None]:
        self._is_asked = False
        yield
        if self._is_asked:
            self.slow_checks.add(code)

    def answer(
        self, question: Hashable, work: Callable[[], T], grounds: Callable[[], Grounds]
    ) -> T:
        self._is_asked = True
        if self._has_mistakes:
            return work()
        if question not in self._answers:
            self._answers[question] = work(), grounds()
        return cast(T, self._answers[question][0])
