"""Hints for what people are apt to write about doors and plots, where the grammar can't tell."""

import re

_ORDER = 'An exit goes in this order: `+1 to "Room" if darkness > 5 spending "Key"`.'
_KEY = 'To use a key up, write `spending "Key"`. To keep it, write `if the party has "Key"`.'
_STAGES = (
    'A stage is `find a room where ...`, `defeat 3 creatures`, `reach "Room"`, `carry "Item" to '
    'the entrance`, `keep "Name" alive for 3 turns` or `wait until` an event.'
)
_ANY = ("exit", "formula", "effect", "steps", "stage", "scenario_line")
_STEPS = ("effect", "steps", "scenario_line")
_SENT = (
    r"\b(?:move|teleport|take|drop|return) (?:the )?party\b|\bparty (?:moves|falls) (?:to|into)\b"
)

_HINTS: list[tuple[tuple[str, ...], str, str]] = [
    (("exit",), r'^(?:to\b|")', 'An exit starts with how it changes Darkness: `0 to "Room"`.'),
    (("exit",), r'\bif\b.*\bto "|\bspending\b.*\b(?:if|to) ', _ORDER),
    (("exit",), r"\b(?:hidden|secret)$", "Write `closed`, and `open` it with an effect."),
    (
        ("exit",),
        r'\b(?:with|using|needs|needing|requires|locked by|spends?|if|if has) "[^"]*"$',
        _KEY,
    ),
    (_ANY, r'\b(?:party is in|party is at|party reaches|room is in) "', 'Write `room is "Name"`.'),
    (_STEPS, r"(?:^|[:;] )(?:the )?boss (?:appears|comes)$", "Write `bring on the boss`."),
    (_STEPS, r"\bboss (?:becomes|is now) ", 'Write `make "Name" the boss`.'),
    (_STEPS, r'\b(?:open|close|unlock) "', 'Say which way in, as in `the exit to "Room"`.'),
    (_STEPS, r"\block (?:the|all) ", "Write `close`, or give the exit an `if` of its own."),
    (_STEPS, _SENT, 'Write `send the party to "Room"`, or `send the party back 2 rooms`.'),
    (
        ("formula",),
        r"^(?:defeat|kill|carry|bring|keep|reach|return) ",
        "Write that under a quest's `stages`.",
    ),
    (
        ("stage",),
        r"\balive$",
        "Say how long: `alive for 3 turns`, or `alive as far as the entrance`.",
    ),
    (("stage",), r"^(?!find|defeat|reach|return|carry|bring|keep|wait)", _STAGES),
    (("follow_up",), r",", 'Write `"A" or "B"` for a choice. For both, use `success: gain "B"`.'),
    (
        ("mission_cards",),
        r"\b(?:tagged|with|of|in)\b",
        'Write `damp cards`, or `cards from "Pack"`.',
    ),
    (("quoted",), r'^\d+ "', 'For several of one card, name it again: `"Key", "Key"`.'),
]


def plot_hint(rule: str, text: str, at: int) -> str | None:
    """For a syntax error at an offset of a value. In a list of exits, only its own item counts."""
    if rule in ("exit", "quoted"):
        text = text[:at].rpartition(",")[2] + text[at:].partition(",")[0]
    words = " ".join(text.lower().split())
    fits = (hint for rules, sign, hint in _HINTS if rule in rules and re.search(sign, words))
    return next(fits, None)
