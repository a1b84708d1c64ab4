"""Random decks of different tiles, the same for lu and for Storm."""

import random

TRAITS = ["damp", "haunted", "bright", "frozen"]
DEPTH = 12
GOAL = f"room is damp and darkness >= {DEPTH}"
BOSS = 24
"""It appears when d6 + darkness + turn + (2 if room is haunted) is more than this."""
ENTRANCE = (-1, 1, 2)


def tiles(count, seed=0):
    """Each has a trait, a shift and exits. No two have the same shift and exits."""
    chance = random.Random(seed)
    found = {}
    while len(found) < count:
        exits = (*chance.sample(range(-3, 2), chance.randint(1, 2)), chance.randint(2, 4))
        found[chance.choice([0, 0, 0, 0, -2, -1, 1, 2]), tuple(sorted(exits))] = None
    return [(TRAITS[at % len(TRAITS)], *tile) for at, tile in enumerate(found)]


DOOM = 3
CARDS = f"""
track doom {{
  limit: {DOOM}
  escalation: lose the game
}}
rule "Doom" {{ effect: after the party enters a new room, if room is haunted: raise doom by 1 }}
treasure "Lantern" {{
  uses: 1
  effect: between rooms: lower darkness by 2
}}
hero "Scout" {{ starts with: "Lantern" }}
"""


def tile_deck(count, turns=10, seed=0, boss=BOSS):
    rooms = (
        f'room "Tile {at}" {{\ntraits: {trait}\nshift: {shift}\nexits: {str(exits)[1:-1]}\n}}'
        for at, (trait, shift, exits) in enumerate(tiles(count, seed))
    )
    appears = f"d6 + darkness + turn + (2 if room is haunted) > {boss}"
    return "\n".join(
        [
            *(f"trait {trait}" for trait in TRAITS),
            f'entrance "Stairs" {{ exits: {str(ENTRANCE)[1:-1]} }}',
            *rooms,
            f'boss "Warden" {{ appears: {appears} }}',
            f'mission "Descent" {{\nboss: "Warden"\nlast turn: {turns}\n}}\n',
        ]
    )


def prism_model(count, turns=10, seed=0, with_cards=False):
    """The same game for Storm. Ended games fall into one state, to keep the model small."""
    deck = tiles(count, seed)
    bits = range(count)
    forget = " & ".join(f"(gone{at}'=false)" for at in bits) + " & (d'=1) & (t'=0)"
    forget += " & (doom'=0) & (lit'=false)" * with_cards
    lines = [
        "mdp",
        "module dungeon",
        # 0 is a door, 1 to count a tile, and then come the entrance, success and failure.
        f"at: [0..{count + 3}] init {count + 1}; d: [1..20] init 1; t: [0..{turns}] init 0;",
        *(f"gone{at}: bool init false;" for at in bits),
        f"doom: [0..{DOOM}] init 0; lit: bool init true;" * with_cards,
        *(f"[] at={count + 1} -> (at'=0) & (d'=max(1,d+({n})));" for n in ENTRANCE),
        f"[] at>{count + 1} -> true;",
    ]
    draws = []
    for at, (trait, shift, exits) in enumerate(deck):
        draws.append(
            f"(gone{at}?0:1)/({count}-t): (at'={at + 1}) & (gone{at}'=true) & (t'=t+1)"
            f" & (d'=max(1,min(20,d+({shift}))))"
            + f" & (doom'=min({DOOM},doom+1))"
            * (with_cards and trait == "haunted")
        )
        met = f"d>={DEPTH}" if trait == "damp" else "false"
        over = f"t={turns}" + f"|doom={DOOM}" * with_cards
        calm = f"({over}?0:max(0,min(6,{BOSS - 2 * (trait == 'haunted')}-d-t)))/6"
        lines.append(f"[] at={at + 1} & {met} -> (at'={count + 2}) & {forget};")
        lines += [
            f"[] at={at + 1} & !({met}) -> {calm}: (at'=0) & (d'=max(1,min(20,d+({n}))))"
            f" + 1-{calm}: (at'={count + 3}) & {forget};"
            for n in exits
        ]
        lines += [
            f"[] at={at + 1} & !({met}) & lit -> {calm}: (at'=0) & (lit'=false)"
            f" & (d'=max(1,min(20,max(1,d-2)+({n})))) + 1-{calm}: (at'={count + 3}) & {forget};"
            for n in exits * with_cards
        ]
    lines += [f"[] at=0 & t<{turns} -> {' + '.join(draws)};", "endmodule"]
    return "\n".join([*lines, f'label "met" = at={count + 2};'])
