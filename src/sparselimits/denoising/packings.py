"""Grassmannian packings: M lines in R^N whose smallest angle is as large as we can make it."""

from functools import cache
from pathlib import Path

import numpy as np

from sparselimits.denoising.frames import unit_atoms
from sparselimits.numerics.arrays import Floats, whole_number
from sparselimits.numerics.limits import MAX_PACKING_DIMENSION, MAX_PACKING_LINES

CATALOGUE = Path(__file__).parent / "catalogue"
# A size that the catalogue lacks gets a search of about this many seconds' work.
_ON_DEMAND_BUDGET = 5.0


def line_packing(N: int, M: int) -> Floats:
    """Return M lines in R^N whose smallest angle is as large as we can make it.

    The answer is optimal for M ≤ N and for N ≤ 2. Any other size comes from the catalogue, or else
    from a search that takes seconds to a minute or so and is the same each time on one machine.
    docs/packings.md says how close these come to the records.

    Parameters
    ----------
    N : int
        The dimension, from 1 to 200.
    M : int
        The number of lines, from 1 to 1,000.

    Returns
    -------
    ndarray, shape (N, M)
        A unit vector along each line, as columns.

    Raises
    ------
    ValueError
        If a size is out of range.

    Examples
    --------
    >>> from sparselimits.denoising import smallest_angle
    >>> round(smallest_angle(line_packing(4, 10)), 4)
    64.2619
    """
    N = whole_number("N", N, 1, MAX_PACKING_DIMENSION)
    M = whole_number("M", M, 1, MAX_PACKING_LINES)
    if M <= N:
        return np.eye(N, M)
    if N <= 2:
        angles = np.pi * np.arange(M) / M
        return np.array([np.cos(angles), np.sin(angles)]) if N == 2 else np.ones((1, M))
    stored = stored_packing(CATALOGUE, N, M)
    return _on_demand(N, M).copy() if stored is None else stored


def packing_path(folder: Path, N: int, M: int) -> Path:
    return folder / f"{N}x{M}.txt"


def stored_sizes(folder: Path) -> list[tuple[int, int]]:
    """Return the (N, M) of every packing in a folder."""
    names = (path.stem.partition("x") for path in folder.glob("*x*.txt"))
    return sorted((int(N), int(M)) for N, _, M in names if N.isdecimal() and M.isdecimal())


def stored_packing(folder: Path, N: int, M: int) -> Floats | None:
    """Read a packing from `folder` as an N × M matrix, or return None if it has none of that size.

    The file has one line of N coordinates for each of the M vectors.
    """
    path = packing_path(folder, N, M)
    if not path.exists():
        return None
    try:
        frame = unit_atoms(np.loadtxt(path, ndmin=2, encoding="utf-8-sig").T)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    if frame.shape != (N, M) or not frame.any(axis=0).all():
        raise ValueError(f"{path} must hold {M} non-zero rows of {N} numbers")
    return frame


def write_packing(path: Path, frame: Floats) -> None:
    np.savetxt(path, frame.T, fmt="%.15f")


def packing_files(sizes: list[tuple[int, int]], folders: list[Path]) -> list[Path]:
    """List the files on which packings of these sizes depend, in the catalogue and in `folders`."""
    catalogued = stored_sizes(CATALOGUE)
    # A size that the catalogue lacks is searched for, starting from others in that dimension.
    searched = {N for N, M in sizes if M > N and (N, M) not in catalogued}
    used = [(N, M) for N, M in catalogued if (N, M) in sizes or N in searched]
    own = (packing_path(folder, N, M) for folder in folders for N, M in sizes)
    return [*(packing_path(CATALOGUE, N, M) for N, M in used), *filter(Path.exists, own)]


def search_near_catalogue(rng: np.random.Generator, N: int, M: int, budget: float) -> Floats:
    """Search for a packing, starting also from the catalogue's packings of nearby sizes."""
    from sparselimits.denoising.packing_search import search_packing  # only a search needs numba

    sizes = [lines for dimension, lines in stored_sizes(CATALOGUE) if dimension == N]
    nearby = [size for size in sizes if size >= M][:3]
    nearby += [size for size in sizes if M - 10 <= size < M][-1:]
    starts = [stored_packing(CATALOGUE, N, size) for size in nearby]
    return search_packing(rng, N, M, budget, [start for start in starts if start is not None])


@cache
def _on_demand(N: int, M: int) -> Floats:
    return search_near_catalogue(np.random.default_rng([N, M]), N, M, _ON_DEMAND_BUDGET)
