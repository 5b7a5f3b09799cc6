"""The same work, done by other libraries, in plain NumPy, or by release 0.3.0."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import spams
from scipy.optimize import linprog
from sklearn.linear_model import lars_path
from timing import ROOT

from sparselimits.numerics.arrays import Floats

Search = Callable[[Floats], Floats]

RELEASE_COMMIT = "61594d3"  # 0.3.0


def unpack_release(folder: Path, part: str = "") -> Path:
    """Take the release, or one of its folders, from git."""
    archive = folder.with_suffix(".tar")
    subprocess.run(
        ["git", "archive", "-o", archive, f"{RELEASE_COMMIT}:{part}"], cwd=ROOT, check=True
    )
    shutil.unpack_archive(archive, folder)
    return folder


@contextmanager
def release_importable() -> Iterator[None]:
    """The release's package under the name `released`, so that one process can hold both."""
    with tempfile.TemporaryDirectory() as folder:
        package = unpack_release(Path(folder, "released"), "src/sparselimits")
        for source in package.rglob("*.py"):
            source.write_bytes(source.read_bytes().replace(b"from sparselimits", b"from released"))
        sys.path.append(folder)
        try:
            yield
        finally:
            sys.path.remove(folder)


def spams_l1(Phi: Floats, y: Floats) -> Any:
    """Basis pursuit, as a LASSO with almost no penalty.

    The answer stays in the sparse matrix that SPAMS returns, so that no conversion is timed.
    """
    return spams.lasso(y[:, None], D=np.asfortranarray(Phi), lambda1=1e-10, mode=2, numThreads=1)


def spams_denoise(Phi: Floats, y: Floats, sigma: float) -> Any:
    """Basis pursuit denoising, again as a sparse matrix."""
    return spams.lasso(y[:, None], D=np.asfortranarray(Phi), lambda1=sigma**2, mode=1, numThreads=1)


def lars_l1(Phi: Floats, y: Floats) -> Floats:
    return lars_path(Phi, y, method="lasso", max_iter=10**5, return_path=False)[2]


def highs_l1(Phi: Floats, y: Floats) -> Floats:
    parts = linprog(np.ones(2 * Phi.shape[1]), A_eq=np.hstack([Phi, -Phi]), b_eq=y).x
    return np.subtract(*np.split(parts, 2))


def _bases(frame: Floats, K: int) -> Floats:
    """An orthonormal basis of the span of each subset of K atoms, as subsets × N × K."""
    subsets = list(combinations(range(frame.shape[1]), K))
    return np.linalg.qr(frame[:, subsets].transpose(1, 0, 2))[0]


def _in_chunks(choose: Search, bases: Floats) -> Search:
    """A search that lets `choose` pick each signal's subspace, and then projects on it.

    `choose` is given only as many signals at a time as keep its arrays in the cache.
    """
    size = max(100_000 // len(bases), 16)

    def search(signals: Floats) -> Floats:
        chunks = [choose(signals[start : start + size]) for start in range(0, len(signals), size)]
        chosen = bases[np.concatenate(chunks)]
        return np.einsum("tnk,tk->tn", chosen, np.einsum("tnk,tn->tk", chosen, signals))

    return search


def projecting(frame: Floats, K: int) -> Search:
    """The plain search, which projects each signal on every subspace."""
    bases = _bases(frame, K)
    stacked = bases.transpose(1, 2, 0).reshape(len(frame), -1)

    def choose(signals: Floats) -> Floats:
        squares = np.square(signals @ stacked).reshape(len(signals), K, -1)
        return (squares[:, 0] if K == 1 else squares.sum(axis=1)).argmax(axis=1)

    return _in_chunks(choose, bases)


def projector_table(frame: Floats, K: int) -> Search:
    """The fastest NumPy search for small N.

    The energy in a subspace with projector P is Σ P_ab y_a y_b, so one matrix product of the
    y_a y_b with a table of all the projectors gives every energy.
    """
    bases, (a, b) = _bases(frame, K), np.triu_indices(len(frame))
    table = np.ascontiguousarray(((bases @ bases.transpose(0, 2, 1))[:, a, b] * (1 + (a != b))).T)
    return _in_chunks(lambda y: ((y[:, a] * y[:, b]) @ table).argmax(axis=1), bases)


def gram_pairs(frame: Floats, K: int) -> Search:
    """The fastest NumPy search for K = 2 and large N.

    Atoms i and j, whose inner product is g and whose correlations with the signal are c_i and c_j,
    capture the energy c_i² + (c_j − g c_i)² / (1 − g²).
    """
    i, j = np.triu_indices(frame.shape[1], 1)
    g = (frame.T @ frame)[i, j]
    inverse = 1 / (1 - g * g)

    def choose(signals: Floats) -> Floats:
        energies = (c[i] ** 2 + (c[j] - g * c[i]) ** 2 * inverse for c in signals @ frame)
        return np.array([energy.argmax() for energy in energies])

    return _in_chunks(choose, _bases(frame, K))


def one_atom_errors(rng: np.random.Generator, N: int, M: int, gamma: float, count: int) -> Floats:
    """Figure 4.1's squared errors at one SNR."""
    atoms = rng.standard_normal((count, M, N))
    atoms /= np.linalg.norm(atoms, axis=2, keepdims=True)
    x = np.sqrt(N) * atoms[:, 0]
    y = x + rng.standard_normal((count, N)) / np.sqrt(gamma)
    correlations = np.einsum("tmn,tn->tm", atoms, y)
    trials, chosen = np.arange(count), np.abs(correlations).argmax(axis=1)
    estimates = atoms[trials, chosen] * correlations[trials, chosen, None]
    return ((estimates - x) ** 2).mean(axis=1) * gamma
