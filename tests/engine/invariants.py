"""What must be true at every decision of every game.

`python -m tests.engine.invariants [GAMES]` plays the long run, 10,000 games by default.
"""

import sys
from collections import Counter
from itertools import cycle
from random import Random

import lu_lang
from lu_lang.bots.policies import DARKER
from lu_lang.bots.random_bot import RandomBot
from lu_lang.bots.sensible_bot import SensibleBot
from lu_lang.engine.rulebook import Rulebook
from lu_lang.engine.rules.standing import full_health
from lu_lang.engine.setup import prepare
from lu_lang.rules.builds import fits


def check_invariants(table):
    assert table.settings.darkness_scale.holds(table.darkness)
    assert table.turn >= 0
    assert len({room.hex for room in table.dungeon.rooms}) == len(table.dungeon.rooms)
    named = [it.name for it in table.dungeon.rooms if it.name in table.book.pack.named_rooms]
    assert len(named) == len(set(named))
    for room in table.dungeon.rooms:
        assert len({way.direction for way in room.exits}) == len(room.exits)
        for way in room.exits:
            assert way.printed.to is None or bool(way.leads_to) == (way.printed.to in named)
            assert way.printed.to in (None, way.destination)
    placed = {at: figure for at, figure in enumerate(table.occupants) if figure}
    assert placed == {figure.hex: figure for figure in table.figures}
    assert len(placed) == len(table.figures)
    for figure in table.figures:
        assert 0 <= figure.health <= full_health(table, figure), figure
        assert (figure in table.sides[figure.side]) != figure.down
        assert figure.health == 0 or not figure.down
        for item in figure.items:
            assert item.holder is figure and not item.gone and item.uses != 0
            assert not item.parts or fits(item.card, [part.card.slot for part in item.parts])


def check_cards_conserved(table):
    items = [
        item
        for figure in (*table.figures, *table.borrowers, *table.leaving)
        for item in figure.items
    ]
    treasure = (*items, *table.quests, *table.unclaimed)
    in_play = {
        "room": [room.card for room in table.dungeon.rooms if room.from_deck],
        "encounter": [figure.card for figure in table.figures if figure.from_deck],
        "treasure": [piece.card for piece in treasure if piece.from_deck],
    }
    for name, deck in table.decks.items():
        now = (*deck.pile, *deck.discards, *deck.out, *in_play[name])
        ever = (*table.setup.decks[name], *deck.added)
        if name == "room" and len(now) == len(ever) - 1 and _is_leaving(table):
            continue
        assert sorted(map(id, now)) == sorted(map(id, ever)), name


def _is_leaving(table):
    """The next tile is drawn before the triggers on leaving a room, and laid after them."""
    return any(hook.key.endswith("the party leaves a room") for _, hook in table.running)


def checked(bot):
    """A player that also holds the engine, and the bot, to the rules."""

    def player(table, decision):
        check_invariants(table)
        if decision.kind != "act":
            check_cards_conserved(table)
        action = bot(table, decision)
        assert action in decision.options, (action, decision.options)
        return action

    return player


def play_many(pack, games, sensible=False):
    """Every mission with every size of party, and heroes picked by the seed."""
    book, results = Rulebook(pack), Counter()
    kinds = [(m.name, size) for m in pack.missions for size in pack.settings.party_size.numbers()]
    names = [hero.name for hero in pack.heroes]
    for seed, (mission, size) in zip(range(games), cycle(kinds)):
        setup = prepare(book, mission, Random(seed).choices(names, k=size))
        bot = SensibleBot(setup, DARKER) if sensible else RandomBot(seed)
        table = setup.play(checked(bot), seed)
        check_invariants(table)
        check_cards_conserved(table)
        results[table.outcome] += 1
    return results


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    for outcome, games in play_many(lu_lang.load("beyond-the-veil"), count).most_common():
        print(games, *outcome)
