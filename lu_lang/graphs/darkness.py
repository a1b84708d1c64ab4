"""How the party moves along the Darkness scale, and what it meets there."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from lu_lang import limits
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.masks import mask_of, union
from lu_lang.analysis.exploration.survey import CardsAtDepth, Survey
from lu_lang.english import counted
from lu_lang.graphs import boss_zone, style
from lu_lang.graphs import furniture as page
from lu_lang.graphs.axis import Axis, axis_of
from lu_lang.graphs.canvas import Canvas
from lu_lang.graphs.lettering import short, wrapped
from lu_lang.graphs.moves import moves
from lu_lang.graphs.targets import homes_of, target_mask, wanted
from lu_lang.model.figures import Encounter
from lu_lang.model.items import Quest
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell
from lu_lang.rules.exploration import deck_cards, treasure_cards
from lu_lang.wording.palette import covering

_MOST_MISSIONS = 20
_MOST_QUESTS = 30


def darkness_picture(dungeons: Sequence[Dungeon], quests: Sequence[Quest]) -> Canvas:
    """One mission in full, or several side by side."""
    return surveys_picture(surveys_of(dungeons[0].pack, [it.mission for it in dungeons]), quests)


def surveys_of(pack: Pack, missions: Sequence[Mission]) -> list[Survey]:
    explorer = Explorer(pack, shortest=False, effort=limits.SEARCH_MOVES_IN_CHECK)
    return [Survey(explorer, mission) for mission in missions]


def surveys_picture(everyone: Sequence[Survey], quests: Sequence[Quest]) -> Canvas:
    canvas = Canvas("darkness")
    everyone, more = page.at_most(everyone, _MOST_MISSIONS, "mission", "--mission")
    explorer, dungeons = everyone[0].explorer, [survey.dungeon for survey in everyone]
    first, scale = dungeons[0], covering([dungeon.scale.range for dungeon in dungeons])
    axis = axis_of(scale, page.widest([quest.name for quest in quests], 11, 130) + 20, 820, 34)
    if len(dungeons) == 1:
        name, summary = first.mission.name, _boss_rule(first)
    else:
        name = first.pack.name or "every mission"
        summary = f"{counted(len(dungeons), 'mission')} side by side.{more}"
    y = page.title(canvas, f"Darkness: {short(name)}", summary, axis.right)
    y = moves(canvas, dungeons, axis, y)
    y = _one_zone(canvas, everyone[0], axis, y) if len(everyone) == 1 else y
    y = _decks(canvas, everyone, axis, y)
    y = _quests(canvas, explorer, dungeons, quests, axis, y)
    if len(everyone) > 1:
        _many_zones(canvas, everyone, axis.right, y)
    keys = boss_zone.zone_keys(canvas, everyone)
    if len(everyone) == 1:
        sample = partial(canvas.disc, radius=8.5, fill=style.PAPER, label="+2", edge=style.INK)
        keys.append((sample, "exit on the quickest way down"))
    keys.append((page.swatch(canvas, style.ALARM, "gap"), "a reachable room gets no card"))
    if quests:
        keys.append((page.swatch(canvas, style.DRAW), "quest is drawn"))
        keys.append((page.swatch(canvas, style.TARGET), "quest's target"))
    page.legend(canvas, keys, axis.right)
    return canvas


def _boss_rule(dungeon: Dungeon) -> str:
    mission = dungeon.mission
    if mission.boss is None:
        return f"There is no boss. The game ends on turn {mission.last_turn}."
    roll = f" when {spell(dungeon.appears)}, or else" if dungeon.appears else ""
    return f"{short(mission.boss)} appears{roll} on turn {mission.last_turn}."


def _one_zone(canvas: Canvas, survey: Survey, axis: Axis, y: float) -> float:
    note = "The chance of its roll on each turn and at each Darkness."
    y = page.heading(canvas, y, "The boss's zone", note, axis.right) + 4
    start, masks = survey.dungeon.start, list(survey.standing)
    quickest = {darkness: survey.quickest(darkness) for darkness in axis.scale.numbers()}
    canvas.text((axis.left - 24, y + 19), "Earliest new room, on turn", 10, style.MUTED, "right")
    for darkness, answer in quickest.items():
        witness = answer.witness
        settled = answer.verdict == "impossible" or answer.earliest_turn is not None
        if witness:
            earliest = f"{'' if settled else '≤'}{len(witness)}"
        else:
            earliest = "never" if settled else "?"
        canvas.text((axis.x(darkness), y + 19), earliest, 9.5, align="centre", bold=bool(witness))
        if settled and darkness != start and survey.rooms_keep_still:
            for turn in range(len(witness) if witness else len(masks)):
                masks[turn] &= ~(1 << darkness)
    axis.ruler(canvas, y)
    top, row = y + 30, 18
    canvas.text((axis.left - 24, top + row / 2), "Turn", 10, style.MUTED, "right")
    boss_zone.zone(canvas, survey, masks, axis, top, row)
    routes = [found.witness for found in quickest.values() if found.witness]
    boss_zone.descent(canvas, survey.dungeon, routes[-1] if routes else (), axis, top, row)
    return top + row * len(masks) + 16


def _many_zones(canvas: Canvas, everyone: Sequence[Survey], width: float, y: float) -> None:
    note = "Turns run down, and Darkness across."
    y = page.heading(canvas, y, "The bosses' zones", note, width) + 4
    across = min(5, max(3, len(everyone)))
    room = width / across
    for first in range(0, len(everyone), across):
        for column, survey in enumerate(everyone[first : first + across]):
            dungeon, scale = survey.dungeon, survey.dungeon.scale.range
            with canvas.moved(column * room, y):
                lines = wrapped(short(dungeon.mission.name), 10.5, room - 8, bold=True)
                with canvas.about(dungeon.mission):
                    for at, line in enumerate(reversed(lines)):
                        canvas.text((0, 13 - 13 * at), line, 10.5, bold=True)
                canvas.text((0, 27), short(dungeon.mission.boss or ""), 10, style.MUTED)
                axis = axis_of(scale, 18, room - 36, 0)
                for darkness in sorted(
                    {scale.low, *scale.numbers()[4 :: 5 + 15 * (axis.step < 4)]}
                ):
                    canvas.text((axis.x(darkness), 43), str(darkness), 9, style.MUTED, "centre")
                boss_zone.zone(canvas, survey, survey.standing, axis, 51, 7)
        y = canvas.bottom + 18


def _decks(canvas: Canvas, everyone: Sequence[Survey], axis: Axis, y: float) -> float:
    note = "How many cards each deck has for a Darkness"
    note += ", in the mission with fewest." if len(everyone) > 1 else "."
    y = page.heading(canvas, y, "The decks", note, axis.right) + 4
    axis.ruler(canvas, y)
    encounters, treasures = [], []
    for survey in everyone:
        pack, mission = survey.dungeon.pack, survey.dungeon.mission
        encounters.append(survey.stock(deck_cards(pack, mission, Encounter)))
        treasures.append(survey.stock(treasure_cards(pack, mission)))
    _stock(canvas, "Encounters", encounters, axis, y + 56)
    _stock(canvas, "Treasures", treasures, axis, y + 104)
    return y + 122


def _stock(
    canvas: Canvas, name: str, stocks: Sequence[CardsAtDepth], axis: Axis, base: float
) -> None:
    counts = {at: min(stock.cards[at] for stock in stocks) for at in axis.scale.numbers()}
    canvas.text((0, base - 10), name, 11)
    for darkness, count in counts.items():
        x, height = axis.x(darkness), 28 * count / max(1, *counts.values())
        if any(darkness in stock.gaps for stock in stocks):
            size = (axis.step - 3, 20)
            canvas.shape("box", (x, base - 10), size, style.ALARM, label="gap", bold=True)
            continue
        if count:
            canvas.box((x - axis.step / 2 + 4, base - height), (axis.step - 8, height), "#b4bcc8")
        canvas.text((x, base - height - 7), str(count), 9, style.MUTED, "centre")
    canvas.line([(axis.left, base), (axis.right, base)], style.RULE)


def _quests(
    canvas: Canvas,
    explorer: Explorer,
    dungeons: Sequence[Dungeon],
    quests: Sequence[Quest],
    axis: Axis,
    y: float,
) -> float:
    homes = homes_of(quests, dungeons, explorer)
    if not homes:
        return y
    shown, more = page.at_most(homes, _MOST_QUESTS, "quest", "--quest")
    y = page.heading(canvas, y, "Quests", f"Where each is drawn, and met.{more}", axis.right) + 4
    axis.ruler(canvas, y)
    y += 14
    for quest, where in shown:
        verdicts = Counter(explorer.quest(each.mission, quest).verdict for each in where)
        with canvas.about(quest):
            canvas.text((0, y + 8), short(quest.name), 11)
        doubts = [
            verdict + (f" in {verdicts[verdict]} of {len(where)}" if len(where) > 1 else "")
            for verdict in ("impossible", "unknown")
            if verdicts[verdict]
        ]
        canvas.text((0, y + 20), ", ".join(doubts), 9, style.ALARM, bold=True)
        axis.bands(
            canvas, mask_of(quest.darkness.numbers() if quest.darkness else ()), y, 6, style.DRAW
        )
        y += 8
        for stage, words in enumerate(wanted(quest), 1):
            mask = union(target_mask(each, quest.find[stage - 1]) for each in where)
            _target(canvas, axis, mask, words if len(quest.find) == 1 else f"{stage}. {words}", y)
            y += 16
        y += 6 if quest.find else 22
    return y + 8


def _target(canvas: Canvas, axis: Axis, mask: int, words: str, y: float) -> None:
    """The words go inside the bar where they fit, and otherwise on its roomier side."""
    axis.bands(canvas, mask, y, 14, style.TARGET)
    runs = list(axis.runs(mask))
    if not runs:
        canvas.text((axis.left, y + 7), f"no tile has: {words}", 9, style.ALARM)
        return
    left, right = axis.x(runs[0][0] - 0.5), axis.x(runs[-1][1] + 0.5)
    if len(wrapped(words, 9, axis.x(runs[0][1] + 0.5) - left - 10)) == 1:
        canvas.text((left + 6, y + 7), words, 9, style.PAPER)
    elif left - axis.left > axis.right - right:
        canvas.text((left - 4, y + 7), words, 9, style.TARGET, "right")
    else:
        canvas.text((right + 4, y + 7), words, 9, style.TARGET)
