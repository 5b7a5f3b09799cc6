"""Clocks, and tables of their readings."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "8"]
ROUNDS = 3  # A short run's time moves by a tenth, so it is repeated.


class Timed(NamedTuple):
    seconds: float  # of CPU, for one input
    answers: list[Any]


def timed(function: Callable[..., Any], inputs: Sequence[tuple[Any, ...]]) -> Timed:
    """The best of up to five passes over the inputs, after a first call that is not timed."""
    function(*inputs[0])
    passes: list[float] = []
    while len(passes) < 5 and sum(passes) < 1:
        start = time.process_time()
        answers = [function(*arguments) for arguments in inputs]
        passes.append(time.process_time() - start)
    return Timed(min(passes) / len(inputs), answers)


class Waited(NamedTuple):
    seconds: float  # on the clock
    cpu_seconds: float
    megabytes: float  # of the largest process


# A process starts with its parent's peak memory, so a small go-between does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def waited(command: Sequence[Any], folder: Path) -> Waited:
    start = time.perf_counter()
    measure = [sys.executable, "-S", "-c", _MEASURE, *command]
    done = subprocess.run(measure, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return Waited(time.perf_counter() - start, *map(float, done.stdout.split()))


def in_turns(works: Sequence[Callable[[], float]]) -> list[list[float]]:
    """The seconds that each piece of work took in each of ROUNDS rounds.

    They take turns, so that a change in the machine's speed falls on them all.
    """
    rounds = [[work() for work in works] for _ in range(ROUNDS)]
    return [list(seconds) for seconds in zip(*rounds, strict=True)]


def times_as_long(ours: Sequence[float], theirs: Sequence[float]) -> str:
    """Our median time, with the median and the range of its ratio to theirs in the same round."""
    ratios = sorted(mine / other for mine, other in zip(ours, theirs, strict=True))
    return f"{duration(median(ours))}, {median(ratios):.2f}× ({ratios[0]:.2f} to {ratios[-1]:.2f})"


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.{2 if theirs < 10 * ours else 0}f}×"


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compared(work: str, ours: float, peer: str, theirs: float) -> None:
    row(work, duration(ours), peer, duration(theirs), ratio(theirs, ours))
