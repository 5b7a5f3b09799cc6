"""The work of the rules `read`, `simulate` and `aggregate`, in this process and without files."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, RLock, Thread
from typing import TYPE_CHECKING

import scipy.linalg  # noqa: F401  (only the BLAS libraries that are loaded can be limited)
from threadpoolctl import ThreadpoolController

from sparselimits.pipeline.experiment import Data, Figure, Simulation, Source, rows_of
from sparselimits.pipeline.montecarlo import Block, Floats, Moments, blocks_of, combine, run_block
from sparselimits.pipeline.storage.tables import as_table

if TYPE_CHECKING:
    import pandas as pd

_MOST_THREADS = 8
_QUIET_SECONDS = 1  # Quicker work shows no progress.
_ONE_AT_A_TIME = RLock()
# The libraries are found only once, as the search can deadlock with an import in another thread.
_BLAS = ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS as Snakemake does for a job, since more threads would change the last digits.

    The limit is the whole process's, as is what a user's own code may change. So callers in
    several threads take turns.
    """
    with _ONE_AT_A_TIME, _BLAS.limit(limits=1, user_api="blas"):
        yield


def data_of(source: Source | None, seed: int, effort: float) -> Data:
    with one_blas_thread(), _progress("Reading"):
        return {} if source is None else source.read(seed, effort)


def moments_of(figure: Figure, data: Data, seed: int, threaded: bool = True) -> dict[str, Moments]:
    """The moments of a figure's cases, which do not depend on how their trials are shared out."""
    if not isinstance(figure, Simulation):
        return {}
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        blocks = blocks_of(figure.cases(data, seed))
        with _progress("Simulating", len(blocks)) as advance:

            def run(block: Block) -> Mapping[str, Floats]:
                record = run_block(block, seed)
                advance()
                return {block.case.name: record[None]}

            # The first block loads any compiled code, before several threads ask for it at once.
            first = list(map(run, blocks[:1]))
            return combine([*first, *(pool.map if threaded else map)(run, blocks[1:])])


def table_of(figure: Figure, source: Source | None, seed: int, effort: float) -> "pd.DataFrame":
    data = data_of(source, seed, effort)
    moments = moments_of(figure, data, seed)
    with one_blas_thread(), _progress("Making the table"):
        return as_table(rows_of(figure, data, moments, effort))


@contextmanager
def _progress(label: str, total: int | None = None) -> Iterator[Callable[[], object]]:
    """Show a bar that the given function advances, or without a `total` the time that has passed.

    It is shown on a terminal and in a notebook, and never in a log.
    """
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
    look = "{l_bar}{bar}| {elapsed}<{remaining}" if total else "{desc}: {elapsed}"
    options = {"delay": _QUIET_SECONDS, "miniters": 0, "leave": False, "disable": not is_watched}
    with tqdm(desc=label, total=total, bar_format=look, **options) as bar:
        done = Event()

        def keep_time() -> None:
            while not done.wait(0.5):
                bar.update(0)

        (clock := Thread(target=keep_time, daemon=True)).start()
        try:
            yield bar.update
        finally:
            done.set()
            clock.join()
