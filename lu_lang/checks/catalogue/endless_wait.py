import math
from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.english import quoted
from lu_lang.model import formulas as f
from lu_lang.model.aspects import Thing, named
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Hero
from lu_lang.model.footprints import Way
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Scene
from lu_lang.model.spelling import spell
from lu_lang.model.steps import FaceChallenge
from lu_lang.model.vocabulary import Track
from lu_lang.rules.card_effects import CardEffect
from lu_lang.rules.in_play import InPlay, cards_in_play, cards_in_scene


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    if not (pack.challenges or pack.scenes) or not context.whole:
        return
    games = [cards_in_scene(pack, scene) for scene in pack.scenes]
    games += [cards_in_play(pack, mission) for mission in pack.missions]
    waits: dict[tuple[int, int], list[tuple[CardEffect, f.Formula, str | None]]] = {}
    for game in games:
        for effect in game.effects:
            for condition in _awaited(effect):
                why = _why_never(pack, game, condition)
                waits.setdefault((id(effect), id(condition)), []).append((effect, condition, why))
    for in_each_game in waits.values():
        if all(why for _, _, why in in_each_game):
            effect, condition, why = in_each_game[0]
            yield Finding(
                f"{quoted(effect.card.name)} waits for `{spell(condition)}`, but {why}.",
                context.places.of(effect.card, effect.attribute, effect.at),
                ("Let a challenge's `results` or a check's `counts` bring that about.",),
            )


def _awaited(effect: CardEffect) -> list[f.Formula]:
    if isinstance(effect.card, Scene) and isinstance(effect.phrase, f.Formula):
        return [effect.phrase]
    steps = phrases(effect.phrase)
    return [step.until for step in steps if isinstance(step, FaceChallenge) and step.until]


def _why_never(pack: Pack, game: InPlay, condition: f.Formula) -> str | None:
    """None if it may come true."""
    match condition:
        case f.Logic():
            left, right = (_why_never(pack, game, it) for it in (condition.left, condition.right))
            return (left or right) if condition.operator == "and" else (right and left)
        case f.HasCard(card=name):
            things = named(name, "status", "quest", "treasure")
            is_there = _ways(game, *things) or not game.in_decks.isdisjoint(things)
            return None if is_there else f"nothing gives {quoted(name)}"
        case f.Compare(left=f.Number(value=goal), right=f.TrackValue() | f.CounterOf() as number):
            operator = _MIRRORED.get(condition.operator, condition.operator)
            return _out_of_reach(pack, game, number, operator, goal)
        case f.Compare(left=f.TrackValue() | f.CounterOf() as number, right=f.Number(value=goal)):
            return _out_of_reach(pack, game, number, condition.operator, goal)
    return None


_MIRRORED = {"below": "above", "at most": "at least", "at least": "at most", "above": "below"}


def _out_of_reach(
    pack: Pack, game: InPlay, number: f.TrackValue | f.CounterOf, operator: str, goal: int
) -> str | None:
    least = {"at least": goal, "equal": goal, "above": goal + 1}.get(operator, 0)
    most = {"at most": goal, "equal": goal, "below": goal - 1}.get(operator, math.inf)
    name, ways = number.thing.name, _ways(game, number.thing)
    if isinstance(number, f.TrackValue):
        track = pack.named(Track)[number.track]
        low = high = track.start
        if track.limit is not None and least >= track.limit:
            return f"`{name}` returns to {track.start} as soon as it reaches {track.limit}"
    else:
        given = (it for hero in pack.every(Hero) for it in hero.counters if it.counter == name)
        low, high = 0, sum(it.amount for it in given) * max(1, pack.settings.party_size.high)
    if least > high and ways <= {Way.LOWER}:
        return f"nothing raises `{name}`"
    return f"nothing lowers `{name}`" if most < low and ways <= {Way.RAISE} else None


def _ways(game: InPlay, *things: Thing) -> set[Way]:
    return {write.way for effect in game.effects for write in effect.footprint.writes_to(*things)}


_EXAMPLE = """\
pool red {{ die: d6 }}
outcome good
outcome bad
track lamp
check try {{
  rolls: 1 red
  outcomes:
    - good if highest red die >= 4
    - bad
}}
challenge "Climb" {{ results: on good: {} }}
scene "Tower" {{ steps: heroes face "Climb" until lamp >= 3 }}
"""

CHECK = Check(
    code="endless-wait",
    severity="warning",
    summary="A scene waits for something that can't happen.",
    explanation=(
        "An `until`, or a scene's `win` or `lose`, needs a track, a counter or a card that nothing "
        "in that game moves the right way. Such a challenge goes on until it is a stalemate."
    ),
    bad=_EXAMPLE.format("heal self by 1"),
    mended=_EXAMPLE.format("raise lamp by 1"),
    find=find,
)
