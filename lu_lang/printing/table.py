"""The tokens, the board and the box."""

from collections.abc import Iterator

from lu_lang.engine.state.board import Board
from lu_lang.english import counted
from lu_lang.model.base import Declared
from lu_lang.model.figures import Hero
from lu_lang.model.pack import Pack
from lu_lang.model.settings import Settings
from lu_lang.model.values import Range
from lu_lang.model.vocabulary import Track
from lu_lang.printing.faces import kind_sign
from lu_lang.printing.lettering import Face, Lettering, sign
from lu_lang.wording.palette import blend, covering, depth_of, span

_MONSTER_TOKENS_A_HERO = 2


def game_name(pack: Pack) -> str:
    return pack.name or "Untitled"


def most_heroes(pack: Pack) -> int:
    return max(each.party_size.high for each in _all_settings(pack))


def tokens(lettering: Lettering) -> Iterator[tuple[str, Face, Declared | None]]:
    pack = lettering.pack

    def token(colour: str, icon: str = "", letters: str = "") -> Face:
        return {"layout": "token", "sign": sign("bare", colour, icon, letters)}

    hero_colour, monster_colour = kind_sign("hero")["colour"], kind_sign("boss")["colour"]
    initials = lettering.initials(Hero)
    for hero in pack.heroes:
        yield hero.name, token(hero_colour, letters=initials[hero.name]), hero
    for number in range(1, _MONSTER_TOKENS_A_HERO * most_heroes(pack) + 1):
        yield f"monster {number}", token(monster_colour, "eye", str(number)), None
    yield "boss", token(monster_colour, "crown"), None
    yield "party", token(hero_colour, "star"), None
    yield "turn marker", token("#e8d9b0", "sun"), None
    yield "darkness marker", token(_shade(1), "moon"), None
    scale = _whole_scale(pack)
    for darkness in scale.numbers():
        colour = _shade(depth_of(darkness, scale))
        yield f"darkness {darkness}", token(colour, "moon", str(darkness)), None
    for track, letters in lettering.initials(Track).items():
        yield f"{track} marker", token(kind_sign("status")["colour"], letters=letters), None


def board(lettering: Lettering) -> Face:
    """Large enough for every mission."""
    pack, everyone = lettering.pack, _all_settings(lettering.pack)
    grid, scale = Board(max(each.map_radius for each in everyone)), _whole_scale(pack)
    columns = [grid.hexes[grid.line_up(side, pack.settings.starting_gap)[0]][0] for side in (0, 1)]
    marks = dict(zip(columns, ("star", "eye"), strict=True))
    return {
        "layout": "board",
        "radius": grid.radius,
        "hexes": [
            {"q": q, "r": r, "name": grid.name(at), "mark": marks.get(q)}
            for at, (q, r) in enumerate(grid.hexes)
        ],
        "darkness": [
            sign("bare", _shade(depth_of(at, scale)), letters=str(at)) for at in scale.numbers()
        ],
        "turns": [
            sign("bare", "#f3e9cf", letters=str(turn))
            for turn in range(max(each.last_turn for each in everyone) + 1)
        ],
    }


def box(lettering: Lettering) -> Face:
    return cover(lettering) | {"layout": "wrap"}


def cover(lettering: Lettering) -> Face:
    pack = lettering.pack
    is_known = bool(pack.missions) or "party_size" in pack.settings.model_fields_set
    lines = [f"A game for {span(pack.settings.party_size)} players"] * is_known
    if minutes := [mission.minutes for mission in pack.missions if mission.minutes]:
        lines.append(
            f"{counted(len(pack.missions), 'mission')} of {span(covering(minutes))} minutes"
        )
    return {
        "layout": "cover",
        "title": game_name(pack),
        "lines": lines,
        "credits": pack.credits,
        "signs": [lettering.traits[trait.name] for trait in pack.traits[:8]],
    }


def _all_settings(pack: Pack) -> list[Settings]:
    return list(pack.missions) or [pack.settings]


def _whole_scale(pack: Pack) -> Range:
    return covering([each.darkness_scale for each in _all_settings(pack)])


def _shade(share: float) -> str:
    return blend("#f6e7b4", "#1d1b26", share)
