"""Runs every check on whatever compiled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lu_lang import progress
from lu_lang.checks.check import NO_FILES, Context, Outside
from lu_lang.checks.ignores import Ignores
from lu_lang.checks.registry import all_checks, unknown_code_hints
from lu_lang.compile.layers import Layer
from lu_lang.compile.packs import Compilation, compile_pack
from lu_lang.compile.places import MANIFEST
from lu_lang.diagnostics import Diagnostic, Label, Severity, in_reading_order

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
    ignores = Ignores(context)
    findings = [finding for finding in _findings(context) if not ignores.silences(finding)]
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
    return in_reading_order([*compilation.diagnostics, *mistakes, *kept])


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
            base = compile_pack(layers[:count])
            levels = _levels(base, [])
            old = within.intersection(
                _identity(it)
                for it in _findings(Context(base))
                if levels.get(it.code, it.severity) != "error"
            )
            findings = [it for it in findings if _identity(it) not in old]
    return findings


def _identity(finding: Diagnostic) -> object:
    return finding.code, finding.span, finding.message


def _findings(context: Context) -> Iterator[Diagnostic]:
    for check in progress.each("Checking", all_checks().values()):
        for message, span, hints, others, severity in check.find(context) if check.find else ():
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
