"""A unified diff. difflib's own matching takes minutes on a long file of lines that repeat."""

import re
from difflib import SequenceMatcher

from rapidfuzz.distance import Levenshtein

_LINE = re.compile(r".*\n|.+")


def unified_diff(before: str, after: str, path: str) -> str:
    old, new = _LINE.findall(before), _LINE.findall(after)
    matcher = SequenceMatcher(None, [], [])
    matcher.opcodes = Levenshtein.opcodes(old, new).as_list()  # type: ignore[attr-defined]
    lines = []
    for hunk in matcher.get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        lines.append(f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@\n")
        for change, old_start, old_end, new_start, new_end in hunk:
            sign = " " if change == "equal" else "-"
            lines += [sign + line for line in old[old_start:old_end]]
            lines += [f"+{line}" for line in new[new_start:new_end] if change != "equal"]
    ended = (
        line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    return f"--- {path}\n+++ {path}\n{''.join(ended)}" if lines else ""


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
