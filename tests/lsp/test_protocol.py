import gc
from concurrent.futures import Future

from lsprotocol import types

from lu_lang.lsp.server import server


def test_a_notification_leaves_nothing_behind():
    def futures():
        gc.collect()
        return sum(type(each) is Future for each in gc.get_objects())

    before = futures()
    for _ in range(20):
        note = types.SetTraceNotification(types.SetTraceParams(types.TraceValue.Off))
        server.protocol.handle_message(note)
    assert futures() <= before
