"""The sentences for what happens to doors, to the party's next move and to a plot."""

from collections.abc import Callable

from lu_lang.english import listed
from lu_lang.model.exits import EXIT_LETTERS


def _exit_changed(room: str, at: int, to: str | None, how: str, number: int) -> str:
    if how == "added":
        return f"{room} gains a {number:+} exit" + (f" to {to}." if to else ".")
    way = f"the exit from {room} to {to}" if to else f"exit {EXIT_LETTERS[at]} of {room}"
    news = {"open": "opens", "close": "closes", "unlock": "is unlocked"}
    return f"{way} {news.get(how, f'is now {number:+}')}."


def _sent(to: str | None, darkness: int | None) -> str:
    depth = "" if darkness is None else f", at Darkness {darkness}"
    return f"The party's next move will take it to {to or 'a new room'}{depth}."


SENTENCES: dict[str, str | Callable[..., str]] = {
    "key_spent": "The party spends {key} to open the way.",
    "found": lambda room, cards: f"{room} contains {listed(cards, most=100)}.",
    "exit_changed": _exit_changed,
    "way_back_changed": lambda room, is_open: (
        f"The way back from {room} {'opens' if is_open else 'closes'}."
    ),
    "sent": _sent,
    "boss_chosen": "{boss} is now the boss.",
    "quest_counted": "That makes {times} of {needed} for {quest}.",
}
