"""When a boss comes, and how strong it is by then."""

from lu_lang.analysis.bosses import summary as bosses
from lu_lang.analysis.bosses.comings import bosses_in, comings_in
from lu_lang.analysis.bosses.summary import BossOdds
from lu_lang.compile.questions import compile_question
from lu_lang.diagnostics import ContentError, UsageError
from lu_lang.english import listed, quoted
from lu_lang.model.figures import Boss
from lu_lang.model.missions import Mission
from lu_lang.model.pack import Pack
from lu_lang.model.plans import Plan, PlanText
from lu_lang.questions import situations
from lu_lang.workspace.loading import PackLike, loaded


def boss_odds(
    pack: PackLike,
    boss: str | None = None,
    mission: str | None = None,
    plan: str = "dive",
    room: str | None = None,
    heroes: int = 1,
) -> BossOdds:
    """Name the boss, the mission or both. Without `room`, rooms come from the shuffled deck."""
    pack = loaded(pack)
    card, as_written = _boss_and_mission(pack, boss, mission)
    comings = tuple(comings_in(pack, as_written))
    game = as_written.model_copy(update={"boss": card.name})
    if card.appears is None and all(it.boss != card.name for it in comings):
        hint = "Add a line such as `appears: d6 + darkness > 16`."
        raise ContentError(f"The boss {quoted(card.name)} has no `appears` yet.", hint)
    way: Plan = compile_question(pack, plan, PlanText, "plan")
    ends = [leg.turn for leg in way.legs if leg.turn]
    if ends != sorted(set(ends)):
        raise UsageError("The plan's turns are out of order.", "Each `until turn` must be later.")
    for leg in way.legs:
        if leg.darkness is not None:
            situations.on_scale(leg.darkness, game)
    traits = None if room is None else situations.room_of(pack, game, room)[1]
    with situations.refusing_too_many_outcomes():
        odds = bosses.boss_odds(pack, card, game, way, traits, situations.party_size(heroes, game))
    return odds._replace(comings=comings)


def _boss_and_mission(pack: Pack, boss: str | None, mission: str | None) -> tuple[Boss, Mission]:
    if boss is None and mission is None and len(pack.bosses) != 1:
        if not pack.bosses:
            raise UsageError("This pack has no boss.", 'Add one: `boss "Name" { ... }`.')
        if len(pack.missions) != 1:
            names = listed((quoted(card.name) for card in pack.bosses), "or")
            raise UsageError("This pack has several bosses.", f"Name one: {names}.")
        mission = pack.missions[0].name
    if mission is None:
        card = pack.bosses[0] if boss is None else pack.find(Boss, boss)
        own = bosses.missions_of(pack, card)[0]
        others = (it for it in pack.missions if card in bosses_in(pack, it))
        return card, own if own.name else next(others, own)
    game = pack.mission(mission)
    name = next((it.name for it in bosses_in(pack, game)), None) if boss is None else boss
    if name is None:
        raise UsageError(f"{quoted(game.name)} has no boss.", "Name one to try in it.")
    return pack.find(Boss, name), game
