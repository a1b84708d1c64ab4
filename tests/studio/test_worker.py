import asyncio
import os
from functools import partial

import pytest

from lu_lang import progress
from lu_lang.diagnostics import LuError
from lu_lang.editing.worker import Worker


def endless():
    yield os.getpid()
    with progress.task("Counting") as counting:
        while True:
            counting.advance()


async def test_a_job_is_called_off_and_a_lost_process_replaced():
    worker, heard = Worker(), asyncio.Event()
    pids = []

    async def listen():
        with worker.started(endless, lambda _: heard.set()) as results:
            async for pid in results:
                pids.append(pid)

    try:
        task = asyncio.create_task(listen())
        await heard.wait()
        task.cancel()
        assert [await worker.result(os.getpid)] == pids
        with pytest.raises(LuError, match="ended unexpectedly"):
            await worker.result(partial(os._exit, 1))
        assert await worker.result(os.getpid) not in pids
    finally:
        worker.stop()
