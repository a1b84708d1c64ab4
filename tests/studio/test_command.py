import socket

from tests.helpers import lu


def test_a_port_that_is_taken_is_refused(here):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = lu("studio", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert result.exit_code == 2 and "can't be used" in result.stderr


def test_a_pack_that_isnt_there_is_refused_before_anything_starts(here):
    result = lu("studio", "london-undergrund", "--no-browser")
    assert result.exit_code == 2 and "london-underground" in result.stderr
