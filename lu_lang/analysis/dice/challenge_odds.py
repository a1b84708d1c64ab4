"""What each hero would roll in a challenge, fresh and with every help that fits."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from lu_lang.analysis.dice.check_odds import CheckOdds, odds_of
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.flow import carry_out
from lu_lang.engine.rules.gear import new_item, take_up
from lu_lang.engine.rules.statuses import give_status
from lu_lang.engine.rules.turns import outfit, seat_heroes
from lu_lang.engine.scenes.building import PoolBuilder
from lu_lang.engine.scenes.playing import SceneSetup
from lu_lang.engine.state.chance import Chance
from lu_lang.engine.state.table import GameOver, Table
from lu_lang.engine.state.watcher import NOBODY
from lu_lang.model.base import construct
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Hero, Status
from lu_lang.model.formulas import Formula
from lu_lang.model.items import Item
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge, Detail, Scene
from lu_lang.model.variables import variables_in
from lu_lang.rules.dice_checks import DiceCheckRules
from lu_lang.rules.in_play import InPlay

_NO_SCENE = construct(Scene, {"name": ""})


class HeroOdds(NamedTuple):
    hero: str
    scene: str | None
    """The scene whose own details count too."""
    reasons: list[str]
    odds: CheckOdds
    darkness: int | None
    """Where the dice depend on it."""


def odds_by_hero(
    pack: Pack,
    challenge: Challenge,
    extras: Sequence[Status | Item] = (),
    darkness: int | None = None,
    tracks: Mapping[str, int] | None = None,
    condition: Formula | None = None,
) -> Iterator[HeroOdds]:
    """Each hero has the `extras` too. Where a hero picks gear, it takes the first on offer."""
    book = Rulebook(pack)
    builder = PoolBuilder(book, challenge)
    rules = DiceCheckRules(pack, builder.check, condition)
    scenes = [it for it in pack.scenes if challenge.name in _faced_in(pack, it)] or [_NO_SCENE]
    for scene in scenes:
        details = [pack.named(Detail)[name] for name in (*challenge.details, *scene.details)]
        asked = variables_in(phrases((challenge.adds, *(it.adds for it in details))))
        for hero in pack.heroes:
            table = _table_for(book, scene, hero, extras)
            if darkness is not None:
                table.room.darkness = darkness
            table.tracks = {**table.tracks, **(tracks or {})}
            sources = builder.best(table, table.heroes[0])
            odds = odds_of(rules, builder.pool(sources), table.tracks, condition)
            where = table.darkness if "darkness" in asked else None
            yield HeroOdds(hero.name, scene.name or None, list(map(str, sources)), odds, where)


def _table_for(book: Rulebook, scene: Scene, hero: Hero, extras: Sequence[Status | Item]) -> Table:
    setup = SceneSetup(book, scene, [hero])
    table = Table(setup, lambda _, decision: decision.options[0], Chance(0), NOBODY)
    seat_heroes(table)
    # Nobody rolls before a scene's first round, or before a mission's first turn.
    table.round, table.turn = (1, 0) if scene.name else (0, 1)
    figure = table.heroes[0]
    carry_out(table, outfit, figure)
    for card in extras:
        with suppress(GameOver):
            if isinstance(card, Item):
                take_up(table, figure, new_item(table, card))
            else:
                give_status(table, book.script(card), figure, "game", 1)
    return table


def _faced_in(pack: Pack, scene: Scene) -> set[str]:
    return {card.name for card in InPlay(pack, [scene]).cards if isinstance(card, Challenge)}
