"""What is the same in every game of a mission and a party. `Setup` adds the playing."""

from collections.abc import Sequence

from lu_lang.engine.state.base_rulebook import BaseRulebook
from lu_lang.model.figures import Encounter, Hero
from lu_lang.model.items import Item, Quest
from lu_lang.model.missions import Mission
from lu_lang.model.rooms import Entrance
from lu_lang.model.scenes import Scene
from lu_lang.model.settings import Settings
from lu_lang.model.values import DeckCard
from lu_lang.rules.exploration import boss_of, boss_traits, drawn_at
from lu_lang.rules.stages import objectives


class BaseSetup:
    scene: Scene | None = None
    """What is played in place of a dungeon."""

    def __init__(
        self,
        book: BaseRulebook,
        mission: Mission,
        party: Sequence[Hero],
        entrance: Entrance,
        decks: dict[str, list[DeckCard]],
    ) -> None:
        self.book, self.mission = book, mission
        self.party: Sequence[Hero] = party
        self.entrance, self.decks = entrance, decks
        self.boss = boss_of(book.pack, mission)
        self.boss_traits = boss_traits(book.pack, mission)
        self.objectives = {quest.name for quest in objectives(book.pack, mission)}
        self.rule_cards = [book.script(card) for card in (mission, *book.pack.rules)]
        self._spans: dict[tuple[frozenset[str], int, int], _Spans] = {}

    def spans(self, room_traits: frozenset[str], settings: Settings, wider: int) -> "_Spans":
        key = (room_traits, settings.encounter_widening, wider)
        if key not in self._spans:
            self._spans[key] = _Spans(room_traits, self.boss_traits, settings, wider)
        return self._spans[key]


class _Spans(dict[int, tuple[int, int]]):
    """The start and stop of each card's Darkness in one kind of room, by the card's `id`."""

    def __init__(
        self, traits: frozenset[str], of_boss: tuple[str, ...], settings: Settings, wider: int
    ) -> None:
        self._where, self._wider = (traits, of_boss, settings), wider

    def of(self, card: DeckCard) -> tuple[int, int]:
        assert isinstance(card, Encounter | Item | Quest)
        usual, wider = drawn_at(card, *self._where), self._wider
        found = self[id(card)] = (usual.start - wider, usual.stop + wider) if usual else (0, 0)
        return found
