"""Which changes can bear on play, so that nothing is worked out that can't have moved."""

from collections.abc import Sequence

from lu_lang.comparison.results import CardChange
from lu_lang.model import aspects as a
from lu_lang.model.aspects import ASPECT_OF_KIND, Aspect, Thing
from lu_lang.model.base import Declared
from lu_lang.model.claims import Claim
from lu_lang.model.fields import fields_by_name, phrases, played_fields
from lu_lang.model.formulas import Pool
from lu_lang.model.items import Item, Quest
from lu_lang.model.kinds import KINDS
from lu_lang.model.missions import Mission
from lu_lang.model.pack import PRINT_ONLY, Pack
from lu_lang.model.rooms import Tile
from lu_lang.model.scenarios import Scenario
from lu_lang.model.values import Card
from lu_lang.rules.bearing import FIGHTING, Bearing, bearing_on, fields_beyond_fights
from lu_lang.rules.in_play import InPlay, cards_in_play, cards_in_scene

_ABOUT_THE_GAME = {"pack", Scenario.keyword, Claim.keyword, *PRINT_ONLY}


def of_play(changes: Sequence[CardChange]) -> list[CardChange]:
    """A new name counts: decks are shuffled from the order of their cards' names."""
    return [it for it in changes if it.kind not in _ABOUT_THE_GAME and not _only_looks(it)]


def _only_looks(change: CardChange) -> bool:
    model = KINDS[change.kind]
    looks = fields_by_name(model).keys() - {spec.name for spec in played_fields(model)}
    return change.change == "changed" and all(it.field in looks for it in change.fields)


def touched_games(old: Pack, new: Pack, changes: Sequence[CardChange]) -> list[str]:
    """Of the missions and scenes that both have, those in which a changed card can take part."""
    shared = [it for it in (*new.missions, *new.scenes) if it.name in old.named(type(it))]
    if not all(it.kind in ASPECT_OF_KIND and issubclass(KINDS[it.kind], Card) for it in changes):
        return [game.name for game in shared]
    changed = {(it.kind, it.name) for it in changes}
    return [
        game.name
        for game in shared
        if any(
            (card.keyword, card.name) in changed
            for pack in (old, new)
            for card in _in_game(pack, game).cards
        )
    ]


def _in_game(pack: Pack, game: Declared) -> InPlay:
    if isinstance(game, Mission):
        return cards_in_play(pack, pack.mission(game.name))
    return cards_in_scene(pack, next(it for it in pack.scenes if it.name == game.name))


def grounds_of_quests(pack: Pack, mission: Mission) -> dict[str, object]:
    """For each quest, all that its chance hangs on: where that is the same, so is the chance."""
    in_play = cards_in_play(pack, mission)
    tiles = [card for card in in_play.cards if isinstance(card, Tile)]
    # What else the deck holds decides how soon a quest is drawn.
    deck = [
        (card.darkness, card.copies)
        for card in in_play.cards
        if isinstance(card, Quest | Item) and a.presence(card) in in_play.in_decks
    ]
    grounds: dict[str, object] = {}
    for quest in pack.quests:
        bearing = bearing_on([Thing(Aspect.QUEST_END, quest.name)], in_play, FIGHTING)
        cards = (mission, quest, *tiles, *bearing.cards)
        fields = [
            [card.__dict__[it.attribute] for it in fields_beyond_fights(card, bearing)]
            for card in cards
        ]
        own = [card.own_fields for card in cards if isinstance(card, Card)]
        effects = [(it.card.name, it.phrase) for it in bearing.effects]
        tracks = [it for it in pack.tracks if bearing.hangs_on(a.presence(it))]
        grounds[quest.name] = (fields, own, effects, tracks, deck, _dice(pack, bearing))
    return grounds


def _dice(pack: Pack, bearing: Bearing) -> object:
    parts = phrases(tuple(effect.phrase for effect in bearing.effects))
    return any(isinstance(part, Pool) for part in parts) and pack.dice
