"""Puts the effects that a log names into the words of their cards."""

from collections import defaultdict

from lu_lang.engine.log import LogEntry
from lu_lang.model.base import Declared
from lu_lang.model.effects import Trigger
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.model.steps import Operation
from lu_lang.rules.card_effects import card_effects
from lu_lang.rules.wear import wear_of
from lu_lang.wording.card_text import Voice


class EffectWords:
    def __init__(self, pack: Pack) -> None:
        self._written: dict[str, list[tuple[Declared, Trigger | Operation]]] = defaultdict(list)
        for card in pack.every(Declared):
            for effect in card_effects(pack, card):
                if isinstance(effect.phrase, Trigger | Operation):
                    self._written[spell(effect.phrase)].append((card, effect.phrase))

    def told(self, entry: LogEntry) -> LogEntry:
        """A `triggered` entry, with its effect reworded."""
        piece, effect = str(entry.get("card")), entry.get("effect")
        if isinstance(effect, list):
            return entry | {"effect": ", then ".join(self._words(piece, it) for it in effect)}
        return entry | {"effect": self._words(piece, effect)} if effect else entry

    def _words(self, piece: str, written: str) -> str:
        """A piece's name holds its card's, as in `Rat #2`."""
        found = [it for it in self._written.get(written, ()) if it[0].name in piece]
        if not found:
            return written
        card, phrase = max(found, key=lambda it: len(it[0].name))
        if phrase is wear_of(card):
            return "one of its uses is spent"
        voice = Voice(card)
        return voice.effect(phrase) if isinstance(phrase, Trigger) else voice.spell(phrase)
