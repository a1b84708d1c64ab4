"""The findings that a pack has accepted, so that only new ones fail.

A finding is known by its pack, code, declaration and message. It has no file or line, so
moving cards about changes nothing.
"""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lu_lang.checks.registry import all_checks
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import written
from lu_lang.diagnostics import Diagnostic, UsageError
from lu_lang.names import name_key

VERSION = 1
_MARK = "lu_baseline"
# Chances drift with every card that is added, and the finding is still the old one.
_CHANCE = re.compile(r"[0-9]+(?:\.[0-9]+)?%")

_FIRST_SENTENCE = re.compile(r'(?:"[^"]*"|[^.]|\.(?! ))+')


class AcceptedFinding(NamedTuple):
    pack: str
    code: str
    declaration: str
    message: str

    def loosely(self) -> "AcceptedFinding":
        """Names match however they are typed, and so do the messages that hold them."""
        return AcceptedFinding(*map(name_key, self._replace(message=self.message.rstrip(". "))))

    def in_short(self) -> "AcceptedFinding":
        """With only the first sentence of its message."""
        first = _FIRST_SENTENCE.match(self.message)
        return self._replace(message=first[0] if first else "")


def entries(
    pack: str, compilation: Compilation, found: Iterable[Diagnostic]
) -> Iterator[AcceptedFinding]:
    """The entry that stands for each finding."""
    declarations = {document.source: document.declarations for document in compilation.documents}
    for finding in found:
        candidates = declarations.get(finding.span.source, [])
        owner = ""
        if at := bisect_right(candidates, finding.span.start, key=lambda d: d.header.start):
            nearest = candidates[at - 1]
            if finding.span.start <= nearest.end:
                name = written(nearest.kind, nearest.name) if nearest.name else ""
                owner = f"{nearest.kind} {name}".strip()
        yield AcceptedFinding(pack, finding.code, owner, _CHANCE.sub("N%", finding.message))


def looked_for(entry: AcceptedFinding, thorough: bool) -> bool:
    """Whether a run would have raised the entry's finding, if it still held."""
    check = all_checks().get(entry.code)
    return thorough or check is None or not check.on_request


def baseline_text(accepted: Counter[AcceptedFinding]) -> str:
    findings = [entry._asdict() for entry in sorted(accepted.elements())]
    return json.dumps({_MARK: VERSION, "findings": findings}, indent=2) + "\n"


def parse_baseline(data: bytes, shown: str) -> Counter[AcceptedFinding]:
    hint = f"Mend it, or delete it and run `lu check --write-baseline {shown}`."
    if data.strip() and _MARK.encode() not in data:  # Some other file, which mustn't be deleted.
        hint = "Give the baseline a file of its own, such as lu-baseline.json."
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{shown} isn't a baseline: it isn't JSON ({error}).", hint) from None
    if not isinstance(stored, dict) or _MARK not in stored:
        raise UsageError(f'{shown} isn\'t a baseline: it has no "{_MARK}" version.', hint)
    if stored[_MARK] != VERSION:
        message = f"{shown} has version {stored[_MARK]!r}, but this lu reads version {VERSION}."
        raise UsageError(message, "Upgrade lu, or delete the file and write it again.")
    if not isinstance(findings := stored.get("findings"), list):
        raise UsageError(f'{shown} has no list of "findings".', hint)
    for number, finding in enumerate(findings, 1):
        for key in AcceptedFinding._fields:
            if not isinstance(finding, dict) or not isinstance(finding.get(key), str):
                raise UsageError(f'Finding {number} of {shown} has no text for "{key}".', hint)
    return Counter(
        AcceptedFinding(*(finding[key] for key in AcceptedFinding._fields)) for finding in findings
    )
