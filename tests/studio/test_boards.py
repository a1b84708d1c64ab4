from lu_lang.studio.boards import dungeon_board
from lu_lang.terminal.table_view import dungeon_map
from tests.doors.walking import Walk

EXITS = ", ".join(f'+1 to "Cell {at}"' for at in range(8))
HUB = f'entrance "Hub" {{ exits: {EXITS} }}\n' + "".join(
    f'room "Cell {at}" {{ exits: -1 to "Hub" }}\n' for at in range(8)
)
HUB += 'hero "Ann" { attack: 1 }\nmission "Go" { win: room is "Cell 7" }\n'


def test_exits_that_share_a_side_each_have_a_place():
    walk = Walk(HUB)
    shown = " ".join(line.plain for line in dungeon_map(walk.table))
    assert sorted(shown.split()) == [*"ABCDEFGH", "[1]"]
    board = dungeon_board(walk.table, walk.game.legal_actions())
    assert len({door.at for door in board.doors}) == 8
    assert [way.is_tunnel for way in board.ways] == [False] * 6 + [True] * 2
    stubs = dungeon_board(walk.to("Cell 2").table, []).stubs
    assert len({at for at, _ in stubs}) == 7
