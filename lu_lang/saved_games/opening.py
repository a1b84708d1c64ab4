"""Plays a log with the content that it was played with.

A log in format 1 doesn't carry that. The packs bundled with the only release that wrote such
logs are in `first_release/`, and must never change.
"""

from collections.abc import Iterator
from functools import cache
from math import inf
from pathlib import Path

from lu_lang.diagnostics import LuError, UsageError
from lu_lang.model.pack import Pack
from lu_lang.saved_games.content import Content, compiled, content_of, manifest_of
from lu_lang.saved_games.log import Log
from lu_lang.saved_games.replaying import Replay, replay
from lu_lang.workspace.finding import enclosing_pack, pack_root
from lu_lang.workspace.loading import PackLike, Workspace


def as_played(log: Log, pack: PackLike = None) -> Replay:
    """`pack` says where to look for the content of a log that has none."""
    if log.content:
        return replay(compiled(log.content), log)
    replays: list[Replay] = []
    hint = "Name its pack with --pack."
    refusal: LuError = UsageError("This log is too old to hold its own cards.", hint)
    for content in dict.fromkeys(_candidates(log, pack)):
        try:
            replays.append(replay(compiled(content), log))
        except LuError as error:
            refusal = error
    if not replays:
        raise refusal
    return max(replays, key=lambda each: each.divergence.position if each.divergence else inf)


def _candidates(log: Log, pack: PackLike) -> Iterator[Content]:
    """A bundled game as it was then, a designer's pack on top of that, and the pack as it is."""
    released = _first_release()
    if log.pack in released:
        yield released[log.pack]
    if pack is None and not enclosing_pack(Path.cwd()):
        return
    # It needn't compile today: a bundled base may have gained one of its names.
    found = pack if isinstance(pack, Pack) else Workspace().compile(pack_root(pack)).pack
    today = content_of(found.sources)
    yield tuple(released.get(manifest_of(text).name, [text])[-1] for text in today)
    yield today


@cache
def _first_release() -> dict[str, Content]:
    """By the pack's name."""
    files = Path(__file__).with_name("first_release").glob("*.txt")
    texts = {file.stem: file.read_text("utf-8") for file in files}
    manifests = ((manifest_of(text), text) for text in texts.values())
    return {it.name: (*(texts[base] for base in it.extends), text) for it, text in manifests}
