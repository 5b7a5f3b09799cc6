"""Each kernel beside release 0.3.0 and its peers, on fresh inputs, with the answers compared.

The work is timed once for each width of vector instructions that this processor has. numba, BLAS
and NumPy choose their instructions as they load, so each width gets a process of its own, which
runs this file as a script.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import peers
from timing import Timed, duration, heading, ratio, row, timed

from sparselimits.compressibility import basis_pursuit, basis_pursuit_denoise, basis_pursuit_sweep
from sparselimits.compressibility.reference import reference_basis_pursuit
from sparselimits.denoising import random_frame, sparse_approximation
from sparselimits.denoising.isotropic import one_atom_trials
from sparselimits.kernels.normals import standard_normal

RNG = np.random.Generator(np.random.SFC64())
GAMMAS = 10 ** (np.arange(-10, 36) / 10)
SIZES = ((5, 1000), (10, 100), (10, 1000))
# These give the numbers of measurements m for each length N.
SOLVES = {
    64: (8, 32, 60),
    256: (4, 16, 64, 128, 252),
    1024: (16, 128, 256, 512, 896),
    2048: (256, 512),
}
NOISY_SOLVES = {256: (32, 128, 192), 1024: (128, 512)}


class Result(NamedTuple):
    """Seconds of CPU for one piece of work."""

    work: str
    ours: float
    release: float
    peer: str
    theirs: float


def problems(
    m: int, N: int, count: int | None = None, nonzeros: int | None = None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Gaussian encoders Φ, each with the measurements y of a Laplacian signal.

    By default the signal is dense, and there are as many problems as make a million entries.
    """
    encoders = RNG.standard_normal((count or max(min(1_000_000 // (m * N), 100), 3), m, N))
    return [(Phi, Phi[:, :nonzeros] @ RNG.laplace(size=nonzeros or N)) for Phi in encoders]


def beside_release(
    ours: Callable[..., Any], module: str, inputs: Sequence[tuple[Any, ...]]
) -> tuple[Timed, Timed]:
    """Time our function, and the one of the same name in this module of the release.

    The two take turns, so that a change in the machine's speed falls on both.
    """
    release = getattr(import_module(f"released.{module}"), ours.__name__)
    rounds = [(timed(ours, inputs), timed(release, inputs)) for _ in range(2)]
    best_of_ours, best_of_release = (
        min(each, key=lambda found: found.seconds) for each in zip(*rounds, strict=True)
    )
    return best_of_ours, best_of_release


def by_columns(inputs: Sequence[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """SPAMS takes Φ in Fortran's order, and is not charged for the conversion."""
    return [(np.asfortranarray(Phi), *rest) for Phi, *rest in inputs]


def same_norms(ours: list[np.ndarray], theirs: list, tolerance: float = 1e-5) -> None:
    norms = [np.abs(answers).sum(axis=-1) for answers in (ours[: len(theirs)], theirs)]
    np.testing.assert_allclose(*norms, rtol=tolerance)


def single_solves() -> Iterator[Result]:
    dense = [(N, m, None) for N, rows in SOLVES.items() for m in rows]
    for N, m, nonzeros in [*dense, (1024, 128, 10)]:
        inputs = problems(m, N, nonzeros=nonzeros)
        work = f"`basis_pursuit`, N = {N:,}, m = {m:,}" + f", {nonzeros} non-zeros" * bool(nonzeros)
        ours, release = beside_release(basis_pursuit, "compressibility.l1", inputs)
        same_norms(ours.answers, release.answers, 1e-9)
        theirs = timed(peers.spams_l1, by_columns(inputs))
        same_norms(ours.answers, [x.toarray().ravel() for x in theirs.answers])
        yield Result(work, ours.seconds, release.seconds, "SPAMS", theirs.seconds)
        others = {"LARS": peers.lars_l1, "HiGHS": peers.highs_l1, "cvxpy": reference_basis_pursuit}
        for name, solver in others.items() if (N, m) == (256, 128) else ():
            theirs = timed(solver, inputs[:5])
            same_norms(ours.answers, theirs.answers, 1e-4)
            yield Result(work, ours.seconds, release.seconds, name, theirs.seconds)


def sweep() -> Iterator[Result]:
    rows = np.arange(4, 256, 4)
    inputs = [(Phi, y, rows) for Phi, y in problems(252, 256, 20)]
    ours, release = beside_release(basis_pursuit_sweep, "compressibility.l1", inputs)
    same_norms(ours.answers, release.answers, 1e-9)
    theirs = timed(lambda Phi, y, rows: [peers.spams_l1(Phi[:m], y[:m]) for m in rows], inputs[:5])
    same_norms(ours.answers, [[x.toarray().ravel() for x in each] for each in theirs.answers])
    work = "`basis_pursuit_sweep`, N = 256, 63 rates"
    yield Result(work, ours.seconds, release.seconds, "SPAMS", theirs.seconds)


def noisy_solves() -> Iterator[Result]:
    """The noise is 30 dB below the measurements, and the bound is half of its expected length."""
    for N, m in ((N, m) for N, rows in NOISY_SOLVES.items() for m in rows):
        inputs = []
        for Phi, y in problems(m, N):
            noise = 10 ** (-30 / 20) * np.linalg.norm(y) / np.sqrt(m)
            inputs.append((Phi, RNG.normal(y, noise), 0.5 * noise * np.sqrt(m)))
        ours, release = beside_release(basis_pursuit_denoise, "compressibility.l1_denoise", inputs)
        theirs = timed(peers.spams_denoise, by_columns(inputs))
        same_norms(ours.answers, [x.toarray().ravel() for x in theirs.answers])
        work = f"`basis_pursuit_denoise`, N = {N:,}, m = {m:,}"
        yield Result(work, ours.seconds, release.seconds, "SPAMS", theirs.seconds)


def searches() -> Iterator[Result]:
    """The times are for one signal. The peer is the fastest NumPy form, with its tables ready."""
    small, large = [peers.projecting, peers.projector_table], [peers.projecting]
    for N, M, K, count, forms in (
        (4, 80, 1, 100_000, small),
        (4, 80, 2, 20_000, small),
        (4, 80, 3, 1000, small),
        (64, 256, 1, 20_000, large),
        (64, 256, 2, 1000, [*large, peers.gram_pairs]),
    ):
        frame, signals = random_frame(RNG, N, M), RNG.standard_normal((count, N))
        inputs = [(frame, signals, K)]
        ours, release = beside_release(sparse_approximation, "denoising.search", inputs)
        results = [timed(form(frame, K), [(signals,)]) for form in forms]
        theirs = min(results, key=lambda result: result.seconds)
        lengths = np.linalg.norm(ours.answers[0].estimate, axis=1)
        for estimates in (release.answers[0].estimate, theirs.answers[0]):
            np.testing.assert_allclose(lengths, np.linalg.norm(estimates, axis=1))
        work = f"`sparse_approximation`, N = {N}, M = {M}, K = {K}"
        yield Result(
            work, ours.seconds / count, release.seconds / count, "NumPy", theirs.seconds / count
        )


def normals() -> Iterator[Result]:
    count = 100_000
    inputs = [(RNG, (count,))] * 50
    ours, release = beside_release(standard_normal, "kernels.normals", inputs)
    theirs = timed(np.random.Generator.standard_normal, inputs)
    yield Result(
        "A normal", ours.seconds / count, release.seconds / count, "NumPy", theirs.seconds / count
    )


def plain_figure_4_1() -> tuple[float, list[np.ndarray]]:
    """Seconds for one trial of every size and SNR, and the errors at 0 dB."""
    found = timed(
        lambda N, M: np.hstack([peers.one_atom_errors(RNG, N, M, 1, 50) for _ in range(20)]), SIZES
    )
    return found.seconds * len(SIZES) * GAMMAS.size / 1000, found.answers


def figure_4_1() -> Iterator[Result]:
    inputs = [(RNG, SIZES, GAMMAS, 1000)]
    ours, release = beside_release(one_atom_trials, "denoising.isotropic", inputs)
    seconds, errors = plain_figure_4_1()
    for at_0_db, theirs in zip(ours.answers[0][:, :, 1, 10].T, errors, strict=True):
        assert abs(at_0_db.mean() - theirs.mean()) < 5 * np.sqrt(2 * theirs.var() / theirs.size)
    work, peer = "Figure 4.1, a trial of all sizes and SNRs", "NumPy, scaled from one SNR"
    yield Result(work, ours.seconds / 1000, release.seconds / 1000, peer, seconds)


def widths() -> dict[str, dict[str, str]]:
    """The name of each width that this processor can run, with the variables that select it."""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    avx512 = [name for name in extensions if name.startswith("AVX512") or name == "X86_V4"]
    if not avx512:
        return {"This processor": {}}
    only_avx2 = {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+bmi,+bmi2",
        "OPENBLAS_CORETYPE": "Haswell",
        "NPY_DISABLE_CPU_FEATURES": " ".join(avx512),
    }
    return {"AVX-512": {}, "AVX2": only_avx2}


def measured(variables: dict[str, str]) -> list[Result]:
    output = subprocess.check_output([sys.executable, __file__], env=os.environ | variables)
    return [Result(*fields) for fields in json.loads(output)]


def run() -> None:
    results = {width: measured(variables) for width, variables in widths().items()}
    columns = ([f"Ours, {width}", "Against 0.3.0", "Against the peer"] for width in results)
    heading("Work", "Peer", *chain(*columns))
    for at_each_width in zip(*results.values(), strict=True):
        cells = [at_each_width[0].work, at_each_width[0].peer]
        for _, ours, release, _, theirs in at_each_width:
            cells += [duration(ours), ratio(release, ours), ratio(theirs, ours)]
        row(*cells)


if __name__ == "__main__":
    with peers.release_importable():
        suites = single_solves(), sweep(), noisy_solves(), searches(), normals(), figure_4_1()
        json.dump(list(chain(*suites)), sys.stdout)
