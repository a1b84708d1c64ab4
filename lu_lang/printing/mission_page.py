"""A mission's page of the booklet."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal

from lu_lang.analysis.dice.distributions import TooManyOutcomes
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.survey import Survey
from lu_lang.english import capitalised, listed
from lu_lang.model.fields import specs
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell
from lu_lang.printing.faces import Faces, kind_sign, own_values
from lu_lang.printing.lettering import Face, Lettering
from lu_lang.printing.map_figure import map_figure, rooms_to_draw
from lu_lang.rules.exploration import boss_of, entrance_of, start_darkness
from lu_lang.rules.in_play import cards_in_play
from lu_lang.wording.card_text import rules_text
from lu_lang.wording.palette import percentages, span
from lu_lang.wording.plot_text import cards_text

_SHOWN_APART = ("start_darkness", "last_turn", "seconds_per_turn", "seconds_per_activation")
_MOST_RUNS, _MOST_ROOMS = 20, 16
_Figure = Literal["map", "odds"]


def mission_page(lettering: Lettering, mission: Mission) -> Face:
    pack = lettering.pack
    boss = boss_of(pack, mission)
    traits = boss.traits[:3] if boss else ()
    in_play = cards_in_play(pack, mission).cards
    others = [card for card in in_play if isinstance(card, Boss) and card is not boss]
    sections = {
        "Starting conditions": list(_start(pack, mission)),
        "Suggested heroes": [f"{listed(mission.party, most=100)}." if mission.party else "Any."],
        "Rule changes": [*_changes(pack, mission), *rules_text(mission)] or ["None."],
        **_ending(Faces(lettering), mission, boss, bool(others)),
        **{it.name: _boss_text(Faces(lettering), it) for it in others},
        **{label: [value] for label, value in own_values(mission)},
    }
    return {
        "layout": "mission",
        "title": mission.name,
        "flavour": mission.flavour,
        "art": mission.art,
        "signs": [lettering.traits[trait] for trait in traits] or [kind_sign("boss")],
        "facts": [
            *([("Minutes", span(mission.minutes))] if mission.minutes else []),
            ("Players", span(mission.party_size)),
            ("Start Darkness", str(start_darkness(mission))),
            ("Last turn", str(mission.last_turn)),
        ],
        "sections": [
            {"heading": heading, "text": [lettering.runs(text) for text in texts if text]}
            for heading, texts in sections.items()
        ],
        **_figure(pack, mission, _figures(pack, mission)[0]),
    }


def has_second_page(pack: Pack, mission: Mission) -> bool:
    return len(_figures(pack, mission)) > 1


def second_page(pack: Pack, mission: Mission) -> Face:
    figure = _figure(pack, mission, _figures(pack, mission)[1])
    return {"layout": "mission-figure", "title": mission.name, **figure}


def _figures(pack: Pack, mission: Mission) -> list[_Figure]:
    """A page has room for one. The map comes first, unless it needs a whole page to be read."""
    rooms = rooms_to_draw(pack, mission)
    if rooms > _MOST_ROOMS:
        return ["odds", "map"]
    if rooms:
        return ["map", "odds"] if mission.boss and mission.last_turn > 1 else ["map"]
    return ["odds"]


def _figure(pack: Pack, mission: Mission, which: _Figure) -> Face:
    return {
        "map": map_figure(pack, mission) if which == "map" else None,
        "odds": odds_table(pack, mission) if which == "odds" else None,
    }


def _ending(
    faces: Faces, mission: Mission, boss: Boss | None, has_others: bool
) -> dict[str, list[str]]:
    if boss is None:
        lead = "No boss comes until a card says so." if has_others else "There is no boss."
        return {"Deadline": [f"{lead} Win by turn {mission.last_turn}, or lose."]}
    own = list(faces.paragraphs(boss))
    timed = [text for text in own if text.startswith("Time modifier: ")]
    appears = [text for text in own if text.startswith("Appears when ")]
    return {
        boss.name: [text for text in _boss_text(faces, boss) if text not in timed + appears],
        "Appearance": appears,
        "Deadline": [f"On turn {mission.last_turn} it appears whatever the roll.", *timed],
    }


def _boss_text(faces: Faces, boss: Boss) -> list[str]:
    stats = " ".join(f"{label} {value}." for label, value in faces.stats(boss))
    return [_nature(boss), stats, *faces.paragraphs(boss)]


def _nature(boss: Boss) -> str:
    traits = [f"Traits: {', then '.join(boss.traits)}."] * bool(boss.traits)
    return " ".join(traits + [f"{capitalised(listed(boss.tags, most=100))}."] * bool(boss.tags))


def _start(pack: Pack, mission: Mission) -> Iterator[str]:
    if entrance := entrance_of(pack, mission):
        yield f"Start in {entrance.name}, at Darkness {start_darkness(mission)}."
    if mission.adds:
        yield f"Shuffle in {cards_text(mission.adds)}."
    if mission.leaves_out:
        yield f"Leave out {cards_text(mission.leaves_out)}."


def _changes(pack: Pack, mission: Mission) -> Iterator[str]:
    for spec in specs(Settings):
        own, usual = getattr(mission, spec.attribute), getattr(pack.settings, spec.attribute)
        if own != usual and spec.attribute not in _SHOWN_APART:
            instead = "" if usual is None or isinstance(own, bool) else f", not {spell(usual)}"
            yield f"{capitalised(spec.name)}: {spell(own)}{instead}. ({spec.description})"


def odds_table(pack: Pack, mission: Mission) -> Face | None:
    """Turns and Darkness with the same chances share a row or a column."""
    if entrance_of(pack, mission) is None or mission.boss is None or mission.last_turn == 1:
        return None
    survey = Survey(Explorer(pack), mission)
    turns, scale = range(1, mission.last_turn), mission.darkness_scale.numbers()
    try:
        chances = {(t, d): survey.boss_chances(t, d) for t in turns for d in scale}
    except TooManyOutcomes:
        return None
    rows = _runs(turns, lambda turn: [chances[turn, d] for d in scale])
    columns = _runs(scale, lambda darkness: [chances[t, darkness] for t in turns])
    cells = [[chances[row[0], column[0]] for column in columns] for row in rows]
    heads = [[_heading(run) for run in runs] for runs in (rows, columns)]
    has_gaps = sum(map(len, rows + columns)) < len(turns) + len(scale)
    names = ["Turn", "Darkness"]
    if len(columns) == 1:
        cells, heads, names = [[row[0] for row in cells]], heads[::-1], names[::-1]
    telling = sorted(frozenset().union(*survey.boss_grounds))
    return {
        "down": names[0],
        "across": names[1],
        "rows": heads[0],
        "columns": heads[1],
        "cells": [[(percentages(c), float(sum(c) / 2)) for c in row] for row in cells],
        "note": "The chance that one roll brings the boss, in per cent."
        + f" Two figures: it depends on whether the room is {listed(telling, 'or')}."
        * bool(telling)
        + " Not every turn and Darkness is shown." * has_gaps,
    }


def _runs(numbers: Sequence[int], alike: Callable[[int], object]) -> list[list[int]]:
    """Of too many, evenly spaced ones are kept."""
    runs = [list(run) for _, run in groupby(numbers, alike)]
    return runs[:: -(-len(runs) // _MOST_RUNS)]


def _heading(run: list[int]) -> str:
    return f"{run[0]}–{run[-1]}" if run[1:] else str(run[0])
