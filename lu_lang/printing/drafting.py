"""Makes a run's files in a scratch folder, on several threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from lu_lang import progress
from lu_lang.printing.press import Flaw, Plate, Press

_MOST_THREADS = 3
_PIXELS_A_BATCH = 16_000_000


def make_drafts(
    press: Press,
    plates: Sequence[Plate],
    documents: Sequence[Callable[[], bytes]],
    drafts: Sequence[Path],
) -> list[Flaw]:
    """`drafts` gets each image and then each document, unless there are flaws."""
    flaws: list[Flaw] = []

    def make_images(batch: range) -> int:
        some = plates[batch.start : batch.stop]
        flaws.extend([flaw._replace(plate=batch.start + flaw.plate) for flaw in press.flaws(some)])
        for at, image in enumerate([] if flaws else press.images(some), batch.start):
            drafts[at].write_bytes(image)
        return len(batch)

    def make_document(at: int) -> int:
        # It reuses the sizes of text that the images found, and must come out the same each run.
        wait(images)
        if not flaws:
            drafts[len(plates) + at].write_bytes(documents[at]())
        return share

    share = len(plates) // 10
    # Typst frees the GIL.
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        images = [pool.submit(make_images, batch) for batch in _batches(plates)]
        jobs = images + [pool.submit(make_document, at) for at in range(len(documents))]
        with progress.task("Printing", len(plates) + share * len(documents)) as printing:
            for job in jobs:
                printing.advance(job.result())
    finally:
        pool.shutdown(cancel_futures=True)
    return sorted(flaws)


def _batches(plates: Sequence[Plate]) -> Iterator[range]:
    """They bound the memory, and let progress show."""
    start = pixels = 0
    for stop, plate in enumerate(plates, 1):
        pixels += plate.stock.image[0] * plate.stock.image[1]
        if pixels > _PIXELS_A_BATCH or stop == len(plates):
            yield range(start, stop)
            start, pixels = stop, 0
