"""A unified diff. difflib's own matching takes minutes on a long file of lines that repeat."""

import re
from difflib import SequenceMatcher
from itertools import groupby

from rapidfuzz.distance import Levenshtein

_LINE = re.compile(r".*\n|.+")


def unified_diff(before: str, after: str, path: str) -> str:
    old, new = _LINE.findall(before), _LINE.findall(after)
    matcher = SequenceMatcher(None, old[:0], new[:0])
    matcher.opcodes = Levenshtein.opcodes(old, new).as_list()  # type: ignore[attr-defined]
    lines = []
    for hunk in matcher.get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        lines.append(f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@\n")
        for same, group in groupby(hunk, key=lambda step: step[0] == "equal"):
            steps = list(group)
            lines += [(" " if same else "-") + line for line in old[steps[0][1] : steps[-1][2]]]
            lines += [f"+{line}" for line in new[steps[0][3] : steps[-1][4]] if not same]
    ended = (
        line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    return f"--- {path}\n+++ {path}\n{''.join(ended)}" if lines else ""


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
