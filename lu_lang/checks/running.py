"""Runs every check on whatever compiled."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from lu_lang import progress
from lu_lang.checks.check import NO_FILES, Check, Context, Outside
from lu_lang.checks.ignores import UNUSED_IGNORE, Ignores
from lu_lang.checks.registry import all_checks, unknown_code_hints
from lu_lang.compile.layers import Layer
from lu_lang.compile.packs import Compilation, compile_pack
from lu_lang.compile.places import MANIFEST
from lu_lang.diagnostics import Diagnostic, Label, Severity, in_reading_order
from lu_lang.syntax.tree import Document

if TYPE_CHECKING:
    from lu_lang.checks.memory import Memory

_LEVELS: dict[str, Severity | None] = {
    "errors": "error",
    "warnings": "warning",
    "notes": "note",
    "ignores": None,
}


def run_checks(
    compilation: Compilation,
    thorough: bool = False,
    inherited: bool = False,
    outside: Outside = NO_FILES,
) -> list[Diagnostic]:
    """The compiler's diagnostics and the checks' findings, in reading order.

    What a base pack is warned of without this one is that pack's affair, unless `inherited`.
    """
    context = Context(compilation, thorough, outside)
    found = _as_configured(context, _findings(context, all_checks().values()), inherited)
    return in_reading_order([*compilation.diagnostics, *found])


class Wave(NamedTuple):
    findings: list[Diagnostic]
    """All so far, without the compiler's."""
    pending: frozenset[str]
    """The codes of the checks that are still to come."""


def checks_in_waves(
    compilation: Compilation, memory: "Memory", inherited: bool = False, outside: Outside = NO_FILES
) -> Iterator[Wave]:
    """The same findings, for one version of a pack after another. The quick checks come first."""
    memory.move_on_to(compilation)
    context, checks = Context(compilation, False, outside, memory), all_checks().values()
    slow = [check for check in checks if check.code in memory.slow_checks]
    found = list(_findings(context, [it for it in checks if it.code not in memory.slow_checks]))
    if slow:
        pending = frozenset([UNUSED_IGNORE, *(check.code for check in slow)])
        so_far = _as_configured(context, found, inherited)
        yield Wave([it for it in so_far if it.code not in pending], pending)
    yield Wave(_as_configured(context, [*found, *_findings(context, slow)], inherited), frozenset())


def _as_configured(
    context: Context, found: Iterable[Diagnostic], inherited: bool
) -> list[Diagnostic]:
    """With the ignore comments and the severities of `pack.lu` heeded."""
    compilation, ignores = context.compilation, Ignores(context)
    findings = [finding for finding in found if not ignores.silences(finding)]
    if not inherited:
        findings = _without_inherited(findings, compilation.layers)
    findings += ignores.unused()
    mistakes: list[Diagnostic] = []
    levels = _levels(compilation, mistakes)
    kept = [
        replace(finding, severity=level) if finding.code in levels else finding
        for finding in findings
        if (level := levels.get(finding.code, finding.severity))
    ]
    return [*mistakes, *kept]


def _without_inherited(findings: list[Diagnostic], layers: Sequence[Layer]) -> list[Diagnostic]:
    """A base is checked again only if a finding lies wholly in it. Its errors stay."""
    for count, layer in enumerate(layers[:-1], 1):
        sources = {document.source for document in layer}
        within = {
            _identity(it)
            for it in findings
            if sources.issuperset([it.span.source, *(other.span.source for other in it.others)])
        }
        if within:
            old = within & _warnings_of(tuple(map(tuple, layers[:count])))
            findings = [it for it in findings if _identity(it) not in old]
    return findings


@lru_cache(maxsize=4)
def _warnings_of(layers: tuple[tuple[Document, ...], ...]) -> set[object]:
    """An editor asks again after each keystroke, while the base's files stay as they are."""
    base = compile_pack(list(map(list, layers)))
    levels, found = _levels(base, []), _findings(Context(base), all_checks().values())
    return {_identity(it) for it in found if levels.get(it.code, it.severity) != "error"}


def _identity(finding: Diagnostic) -> object:
    return finding.code, finding.span, finding.message


def _findings(context: Context, checks: Collection[Check]) -> Iterator[Diagnostic]:
    for check in progress.each("Checking", checks):
        with context.memory.watching(check.code) if context.memory else nullcontext():
            found = list(check.find(context)) if check.find else []
        for message, span, hints, others, severity in found:
            defined = context.places.defined_at.get(span)
            shown = (*others, Label(defined, "The ability is defined here.")) if defined else others
            yield Diagnostic(check.code, message, span, hints, shown, severity or check.severity)


def _levels(compilation: Compilation, mistakes: list[Diagnostic]) -> dict[str, Severity | None]:
    """The severities that `pack.lu` sets."""
    levels: dict[str, Severity | None] = {}
    for attribute, level in _LEVELS.items():
        for at, code in enumerate(getattr(compilation.manifest, attribute, ())):
            span = compilation.places.of(MANIFEST, attribute, at)
            check = all_checks().get(code)
            if check is None:
                message = f"There is no check called `{code}`."
                mistakes.append(Diagnostic("unknown-name", message, span, unknown_code_hints(code)))
            elif code in levels:
                message, hint = f"`{code}` already has a severity.", "Keep it in one list."
                mistakes.append(Diagnostic("duplicate-name", message, span, (hint,)))
            elif check.find is None and check.severity == "error" and level != "error":
                message = f"`{code}` stops a pack from compiling, so it is always an error."
                mistakes.append(Diagnostic("wrong-type", message, span, ("Take it off the list.",)))
            else:
                levels[code] = level
    return levels
