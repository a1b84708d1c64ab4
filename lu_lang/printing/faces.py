"""What is on the front of each card and tile."""

import re
from collections.abc import Iterator
from functools import cached_property

from lu_lang.english import capitalised, counted, listed
from lu_lang.model.exits import EXIT_LETTERS, SIDES
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Attacker, Boss, Encounter, FigureCard, Hero, Pick
from lu_lang.model.formulas import Formula, Number
from lu_lang.model.items import Attachment, Base, Consumable, Item, Quest, Weapon
from lu_lang.model.markup import Run, Styled
from lu_lang.model.missions import Mission
from lu_lang.model.plain_cards import PlainCard
from lu_lang.model.rooms import Room, Tile
from lu_lang.model.spelling import spell
from lu_lang.model.values import Card, DeckCard
from lu_lang.model.variables import variables_in
from lu_lang.model.vocabulary import Trait
from lu_lang.printing.lettering import NEUTRAL, Face, Lettering, Sign, sign
from lu_lang.rules.hexes import exit_sides
from lu_lang.wording.card_text import Voice, rules_text
from lu_lang.wording.palette import signed, span

_LOOKS = {
    "room": ("key", NEUTRAL),
    "entrance": ("sun", NEUTRAL),
    "map": ("sun", NEUTRAL),
    "encounter": ("eye", "#6b2226"),
    "creature": ("eye", "#6b2226"),
    "boss": ("crown", "#6b2226"),
    "status": ("moon", "#4b3a63"),
    "hero": ("star", "#1f3a5f"),
    "treasure": ("crown", "#24503f"),
    "weapon": ("sword", "#37414b"),
    "armour": ("shield", "#37414b"),
    "attachment": ("diamond", "#37414b"),
    "gadget": ("cog", "#7a5a1c"),
    "bomb": ("bomb", "#6b2226"),
    "potion": ("flask", "#4b3a63"),
    "quest": ("key", "#1f3a5f"),
    "card": ("diamond", "#1f3a5f"),
}
_LONGEST_HEALTH_TRACK = 30
_LONGEST_STAT = 16
_NUMBER = re.compile(r"0|[-+]?[1-9][0-9]*")


def kind_sign(kind: str) -> Sign:
    icon, colour = _LOOKS[kind]
    return sign("disc", colour, icon)


def formula_text(formula: Formula, card: Card) -> str:
    """Shorter than a sentence would put it, where it is plain enough."""
    parts = list(phrases(formula))
    if any(not isinstance(part, Formula) for part in parts):
        return Voice(card).spell(formula)
    text = spell(formula).replace("*", "×")
    return text.replace("darkness", "Darkness") if "darkness" in variables_in(parts) else text


def _exits(tile: Tile) -> Iterator[Face]:
    """They have letters where the rules text speaks of any."""
    is_lettered = not all(way.is_plain for way in tile.exits)
    for at, side in enumerate(exit_sides(len(tile.exits))[:SIDES]):
        number = tile.exits[at].number
        drawn: Face = {"side": side, "words": signed(number), "change": number}
        yield drawn | ({"letter": EXIT_LETTERS[at]} if is_lettered else {})


class Faces:
    def __init__(self, lettering: Lettering) -> None:
        self._pack, self._lettering = lettering.pack, lettering

    def of(self, card: Card) -> Face:
        face = self._heading(card) | {
            "stats": [
                {"label": label, "value": self._lettering.runs(value, lead=False)}
                for label, value in self.stats(card)
            ],
            "text": [self._lettering.runs(text) for text in self.paragraphs(card)],
            "flavour": card.flavour,
            "art": card.art,
        }
        if isinstance(card, Base):
            face["slots"] = [[spell(socket) for socket in mount.sockets] for mount in card.slots]
        if isinstance(card, Tile):
            face["exits"] = list(_exits(card))
            face["entry"] = isinstance(card, Room) and ("one way" if card.one_way else "open")
        if isinstance(card, Hero):
            health = card.health or Number(value=self._pack.settings.hero_health)
            is_short = isinstance(health, Number) and health.value <= _LONGEST_HEALTH_TRACK
            if isinstance(health, Number) and is_short and "Health" in dict(self.stats(card)):
                face["track"] = health.value
            face["token"] = self._monograms.get(card.name)
        return face

    def stand_in(self, card: Card) -> Face:
        """Just what drawing it needs."""
        face = self._heading(card) | {"text": [[f"Take its {card.keyword} card."]]}
        return face | ({"art": card.art} if not isinstance(card, Tile) else {})

    def _heading(self, card: Card) -> Face:
        traits = card.traits if isinstance(card, Tile | FigureCard | PlainCard) else ()
        signs = [self._lettering.traits[trait] for trait in traits]
        darkness = card.darkness if isinstance(card, Room | Encounter | Item | Quest) else None
        kind = "trap" if _is_trap(card) else card.keyword
        if isinstance(card, Attachment) and card.slot:
            kind = f"{card.slot} {kind}"
        tags = card.tags if isinstance(card, DeckCard | Attacker | PlainCard) else ()
        is_plain = isinstance(card, PlainCard) or (isinstance(card, Tile) and traits)
        words = ([] if is_plain else [kind]) + [tag for tag in tags if tag not in traits]
        scale = self._pack.settings.darkness_scale
        return {
            "layout": "card",
            "title": card.name,
            "kind": [
                *self._lettering.labelled(traits),
                " · " * bool(traits and words) + " · ".join(words),
            ],
            "signs": signs[:3] or [kind_sign(card.keyword)],
            "aside": self._aside(card),
            "darkness": darkness
            and {
                "words": span(darkness),
                "from": (darkness.low - scale.low) / len(scale.numbers()),
                "to": (darkness.high + 1 - scale.low) / len(scale.numbers()),
            },
        }

    def _aside(self, card: Card) -> str | None:
        if isinstance(card, DeckCard) and card.set_aside:
            return "Set aside"
        if isinstance(card, Room) and card.name in self._pack.named_rooms:
            return "Map tile"
        is_undrawn = isinstance(card, Item | Quest) and not card.darkness
        return "Not in the deck" if is_undrawn and self._has_treasure_deck else None

    def stats(self, card: Card) -> Iterator[tuple[str, str]]:
        """Those that the card gives, and the usual values that count for it in this game."""
        fights = not _is_trap(card)
        on_map = fights and bool(self._pack.missions)
        if isinstance(card, FigureCard):
            if card.health:
                yield "Health", formula_text(card.health, card)
            elif isinstance(card, Hero) and (self._pack.scenes or self._counts("hero_health")):
                yield "Health", str(self._pack.settings.hero_health)
            if card.move:
                yield "Move", formula_text(card.move, card)
            elif fights and self._counts("usual_move"):
                yield "Move", self._usual("usual_move")
        if isinstance(card, Attacker) and (card.range or (card.attack and on_map)):
            yield "Range", formula_text(card.range, card) if card.range else "1"
        if isinstance(card, Weapon):
            for name in ("hands", "range"):
                if on_map or name in card.model_fields_set:
                    yield name.capitalize(), str(vars(card)[name])
            if card.reload:
                yield "Reload", str(card.reload)
        if isinstance(card, Attacker | Weapon) and card.attack:
            deals = f", {card.deals} damage" if card.deals else ""
            yield "Attack", formula_text(card.attack, card) + deals
        for label, value in own_values(card):
            if _is_stat(value):  # Only a number is set large.
                yield label, value if _NUMBER.fullmatch(value) else Styled.of([Run(value)])

    def _counts(self, setting: str) -> bool:
        """A setting's default is a rule of the missions, and means nothing in a game with none."""
        return bool(self._pack.missions) or setting in self._pack.settings.model_fields_set

    @cached_property
    def _has_treasure_deck(self) -> bool:
        return bool(self._pack.quests) or any(item.darkness for item in self._pack.every(Item))

    def _usual(self, setting: str) -> str:
        """A star says that some mission changes it."""
        usual = getattr(self._pack.settings, setting)
        missions = self._pack.every(Mission)
        return f"{usual}{'*' * any(getattr(each, setting) != usual for each in missions)}"

    def paragraphs(self, card: Card) -> Iterator[str]:
        if isinstance(card, Room):
            if card.shift:
                yield f"Shift: Darkness {signed(card.shift)} on entry."
            if card.one_way:
                yield "One way: No going back."
            for trait in card.traits:
                if declared := self._pack.named(Trait).get(trait):
                    yield from rules_text(declared)
        if isinstance(card, Hero):
            yield from self._outfit(card)
        if isinstance(card, Weapon) and card.slot:
            yield f"In use, it takes up another weapon's {card.slot} slot."
        yield from rules_text(card)
        if isinstance(card, Item) and (
            card.uses or (isinstance(card, Consumable) and self._counts("consumable_uses"))
        ):
            uses = card.uses or self._usual("consumable_uses")
            yield f"Uses: {uses}"
        if isinstance(card, Boss) and card.time_modifier == ():
            yield "Time modifier: None."
        for label, value in own_values(card):
            if not _is_stat(value):
                yield Styled.of([Run(f"{label}: ", bold=True), Run(value)])

    def _outfit(self, hero: Hero) -> Iterator[str]:
        if hero.skills:
            yield f"Skills: {capitalised(listed(hero.skills, most=100))}."
        if hero.starts_with:
            gear = (f"{s.count} × {s.item}" if s.count > 1 else s.item for s in hero.starts_with)
            yield f"Starts with: {listed(gear, most=100)}."
        for pick in hero.chooses:
            yield f"Chooses: {_pick_text(pick)}."

    @cached_property
    def _monograms(self) -> dict[str, str]:
        has_tokens = any("token" in component.kinds for component in self._pack.components)
        return self._lettering.initials(Hero) if has_tokens else {}


def own_values(card: Card) -> Iterator[tuple[str, str]]:
    return ((capitalised(it.field), spell(it.value)) for it in card.own_fields if it.value != "")


def _is_trap(card: Card) -> bool:
    return isinstance(card, Encounter) and card.trap


def _is_stat(value: str) -> bool:
    return len(value) <= _LONGEST_STAT and "\n" not in value


def _pick_text(pick: Pick) -> str:
    options = (option.item or f"those marked {option.tag}" for option in pick.options)
    repeats = ", repeats allowed" if pick.repeats else ""
    return f"{counted(pick.count, 'item')} from {listed(options, 'or', most=100)}{repeats}"
