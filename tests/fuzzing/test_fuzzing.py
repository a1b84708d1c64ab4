import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzzing.targets import TARGETS

PIECES = [b"", b"\n", b'"', b",", b"{", b"}", b"[", b"]", b"-1", b"null", b"9" * 30, b"\xff", b"\0"]
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.sampled_from(PIECES)), max_size=4)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=40)
@given(st.integers(0, 99), edits)
def test_damaged_input_is_read_or_refused(name, which, changes):
    target, samples = TARGETS[name]
    data = samples()[which % len(samples())]
    for where, length, piece in changes:
        at = int(where * len(data))
        data = data[:at] + piece + data[at + length :]
    target(data)  # It asserts what it can, and raises anything that is no refusal.
