"""Words that designers write as English, where the language takes them for undeclared names."""

_LABEL_HINTS = {
    "most least": "To pick by health, write `the weakest`, `strongest` or `most wounded hero`.",
    "without holding": "Ask in a condition: `unless the target has a metal item`.",
    "held": "`held by` takes one figure: `for each hero: discard an item held by the target`.",
    "wounded hurt injured": "Write `wounded allies`, or `the target is wounded`.",
    "defeated dead killed down": "Use the event, as in `after an enemy falls: ...`.",
    "alive": 'To ask whether a figure is there, write `number of "Name" > 0`.',
    "adjacent nearby": "Say how near: `enemies within 1`.",
    "that": "The one that the sentence is about is `the target`.",
    "any": "Write `a` or `an`, as in `an enemy`.",
}
_COUNTER_HINTS = {
    "attack": "Change an attack with `add 1`. To let it grow, `add` a counter of your own.",
    "defence defense resistance": "Write `resist 1`. To let it grow, `resist` a counter.",
    "half": "Divide: `full health of self / 2`.",
}
_HINTS = {
    (kind, word): hint
    for kind, hints in (("trait", _LABEL_HINTS), ("counter", _COUNTER_HINTS))
    for words, hint in hints.items()
    for word in words.split()
}


def everyday_hint(word: str, kind: str) -> str | None:
    return _HINTS.get((kind, word))
