"""Runs the checks in a process of their own, so that a long analysis never delays a keystroke."""

import asyncio
import os
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from multiprocessing import active_children, get_context, parent_process
from pathlib import Path
from threading import Thread

from lu_lang.checks.check import Outside
from lu_lang.checks.registry import all_checks
from lu_lang.checks.running import run_checks
from lu_lang.diagnostics import Diagnostic
from lu_lang.workspace.art import picture_fault
from lu_lang.workspace.loading import Workspace


class Checker:
    _job: Future[list[Diagnostic]]

    def __init__(self) -> None:
        self._start()

    async def findings(self, root: Path, buffers: dict[Path, str]) -> list[Diagnostic]:
        """What the checks add to the compiler's diagnostics."""
        # Waiting here, and not in the pool's queue, lets a newer edit call this one off.
        await asyncio.gather(asyncio.shield(asyncio.wrap_future(self._job)), return_exceptions=True)
        try:
            self._job = self._pool.submit(_findings, root, dict(buffers))
        except BrokenProcessPool:
            self._start()
            self._job = self._pool.submit(_findings, root, dict(buffers))
        return await asyncio.shield(asyncio.wrap_future(self._job))

    def stop(self) -> None:
        for child in active_children():
            child.kill()
        self._pool.shutdown(cancel_futures=True)

    def _start(self) -> None:
        self._pool = ProcessPoolExecutor(1, get_context("spawn"))
        self._job = self._pool.submit(_prepare)


def _prepare() -> list[Diagnostic]:
    Thread(target=_end_with_server, daemon=True).start()
    all_checks()
    return []


def _end_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


@cache
def _workspace() -> Workspace:
    return Workspace()


def _findings(root: Path, buffers: dict[Path, str]) -> list[Diagnostic]:
    _workspace().buffers = buffers
    compilation = _workspace().compile(root)
    known = set(map(id, compilation.diagnostics))
    findings = run_checks(compilation, outside=Outside(partial(picture_fault, root)))
    return [finding for finding in findings if id(finding) not in known]
