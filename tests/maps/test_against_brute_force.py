import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lu_lang import limits
from lu_lang.analysis.exploration.dungeon import Dungeon
from lu_lang.analysis.exploration.explorer import Explorer
from lu_lang.analysis.exploration.stepping.forks import Effort
from lu_lang.analysis.maps import proving, verdicts
from lu_lang.analysis.maps.dead_ends import DeadEnds
from lu_lang.analysis.maps.regions import regions_of
from lu_lang.analysis.maps.verdicts import MapVerdicts
from lu_lang.analysis.maps.walks import Walks
from lu_lang.questions.routes import condition_of
from tests.helpers import pack_of
from tests.maps.made_maps import KEY, SHAPES, Door, Place, Plan, dungeon, solved, text_of

ITEMS = st.sampled_from([KEY, KEY, "Lamp", "Rope"])


@st.composite
def plans(draw, most_rooms):
    size = draw(st.integers(3, most_rooms))
    rooms, doors = st.integers(0, size - 1), [[] for _ in range(size)]
    kinds = st.sampled_from(
        [
            {},
            {},
            {},
            {"spends": KEY},
            {"spends": KEY},
            {"needs": "Lamp"},
            {"needs": KEY},
            {"spends": "Rope"},
            {"closed": True},
        ]
    )
    pairs = [(draw(st.integers(0, room - 1)), room) for room in range(1, size)]
    for here, there in pairs + draw(st.lists(st.tuples(rooms, rooms), max_size=3)):
        kind = draw(kinds)
        doors[here].append(Door(there, **kind))
        if back := draw(st.sampled_from([[kind], [kind], [kind], [{}], []])):
            doors[there].append(Door(here, **back[0]))
    closed = [(at, door.to) for at, own in enumerate(doors) for door in own[:6] if door.closed]
    places = [
        Place(
            tuple(own[:6]),
            tuple(draw(st.lists(ITEMS, max_size=2))),
            draw(st.sampled_from([False, False, False, True])),
            draw(st.sampled_from([None, *closed])) if at else None,
        )
        for at, own in enumerate(doors)
    ]
    return Plan(tuple(places), draw(st.booleans()), draw(st.sampled_from([None, None, "Lamp"])))


def assert_agrees(plan, last_turn=200):
    pack, truth = pack_of(text_of(plan, last_turn)), solved(plan)
    explorer, mission = Explorer(pack), pack.missions[0]
    found = MapVerdicts(explorer, explorer.games(mission))

    def in_time(turn):
        return ("possible", turn) if turn and turn <= last_turn else ("impossible", None)

    assert (found.win.verdict, found.win.earliest_turn) == in_time(truth.win_turn)
    assert found.win.reason
    trap, doubt = found.trap
    assert (trap and len(trap.rooms), doubt) == (truth.trap_turn, "") or truth.win_turn > last_turn
    rooms = range(1, len(plan.places))
    if last_turn == 200:
        assert set(found.out_of_reach.rooms) <= {
            f"R{it}" for it in rooms if it not in truth.first_turns
        }
        entered = {it.name for it in found.dungeon.every_room} - set(found.out_of_reach.rooms)
        assert entered == {f"R{it}" for it in truth.first_turns}
    for room in rooms[-3:]:
        answer = explorer.reach(mission, condition_of(pack, f'room is "R{room}"'))
        assert (answer.verdict, answer.earliest_turn) == in_time(truth.first_turns.get(room))
        assert answer.reason


def assert_dead_ends_agree(plan):
    """On its own, as a few careless games find most traps before it is asked."""
    pack = pack_of(text_of(plan))
    chart = proving.chart_of(Dungeon.of(pack, pack.missions[0]), None)
    regions, truth = regions_of(chart, Effort(limits.MAP_STEPS)), solved(plan)
    assert regions.can_meet(chart.start) == bool(truth.win_turn), plan
    if not truth.win_turn or not chart.more_is_better:
        return "not asked"
    trap = DeadEnds(regions).trap()
    assert bool(trap) == bool(truth.trap_turn), plan
    if trap:
        walks = Walks(chart, regions.effort)
        assert walks.along(trap, lambda end: not regions.can_meet(regions.own(end))), plan
    return "trap" if trap else "fair"


def test_dead_ends_agree():
    answers = {assert_dead_ends_agree(shape(seed, 8)) for shape in SHAPES for seed in range(4)}
    assert answers >= {"trap", "fair"}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(plans(7), st.sampled_from([200, 200, 4]))
def test_a_chart_agrees(plan, last_turn):
    assert_agrees(plan, last_turn)


@settings(max_examples=6, derandomize=True, deadline=None)
@given(plans(4))
def test_the_engine_alone_agrees(plan):
    with pytest.MonkeyPatch.context() as patch:
        for module in (proving, verdicts):
            patch.setattr(module, "chart_of", lambda dungeon, wanted: None)
        assert_agrees(plan, last_turn=8)


@pytest.mark.parametrize("seed", range(4))
def test_small_dungeons_agree(seed):
    assert_agrees(dungeon(seed, 11))


def test_a_key_that_can_be_had_for_free_is_not_worth_a_lock():
    def lock(to):
        return Door(to, spends=KEY)

    places = [
        Place((lock(1), Door(1, needs="Lamp"), Door(3), lock(4))),
        Place((lock(0), Door(0, needs="Lamp"), lock(2)), (KEY, "Lamp")),
        Place((lock(1), lock(5)), (KEY,)),
        Place((Door(2), lock(4)), (KEY,), opens=(0, 4)),
        Place((lock(3), lock(0), Door(6, needs="Lamp")), ("Lamp",)),
        Place((lock(2), lock(7))),
        Place((Door(4, needs="Lamp"),), (KEY,)),
        Place((lock(5),)),
    ]
    places[0] = Place((*places[0].doors, Door(4, closed=True)))
    assert_agrees(Plan(tuple(places)))
