"""Each kernel beside release 0.1.0 and its peers, on fresh inputs, with the answers compared."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
import peers
from timing import duration, heading, ratio, row, timed

from sparselimits.compressibility import basis_pursuit, basis_pursuit_sweep
from sparselimits.compressibility.reference import reference_basis_pursuit
from sparselimits.denoising import random_frame, sparse_approximation
from sparselimits.denoising.isotropic import one_atom_trials
from sparselimits.kernels.normals import standard_normal

RNG = np.random.Generator(np.random.SFC64())
GAMMAS = 10 ** (np.arange(-10, 36) / 10)
SIZES = ((5, 1000), (10, 100), (10, 1000))
SOLVES = {  # m for each N
    64: (8, 32, 60),
    256: (4, 16, 32, 64, 128, 192, 252),
    1024: (128, 256, 512, 896),
    2048: (256, 512, 1024, 1792),
}


def problems(m: int, N: int, count: int) -> list[tuple[np.ndarray, np.ndarray]]:
    encoders = RNG.standard_normal((count, m, N))
    return [(Phi, Phi @ RNG.laplace(size=N)) for Phi in encoders]


def released(module: str, name: str) -> Callable[..., Any]:
    return getattr(import_module(f"released.{module}"), name)


def report(work: str, ours: float, release: float, peer: str, theirs: float) -> None:
    row(work, duration(ours), ratio(release, ours), peer, duration(theirs), ratio(theirs, ours))


def same_norms(ours: list[np.ndarray], theirs: list, tolerance: float = 1e-5) -> None:
    norms = [np.abs(answers).sum(axis=-1) for answers in (ours[: len(theirs)], theirs)]
    np.testing.assert_allclose(*norms, rtol=tolerance)


def single_solves() -> None:
    for N, m in ((N, m) for N, rows in SOLVES.items() for m in rows):
        inputs = problems(m, N, max(min(1_000_000 // (m * N), 100), 2))
        work, ours = f"`basis_pursuit`, N = {N:,}, m = {m:,}", timed(basis_pursuit, inputs)
        release = timed(released("compressibility.l1", "basis_pursuit"), inputs)
        same_norms(ours.answers, release.answers, 1e-9)
        theirs = timed(peers.spams_l1, [(np.asfortranarray(Phi), y) for Phi, y in inputs])
        same_norms(ours.answers, [x.toarray().ravel() for x in theirs.answers])
        report(work, ours.seconds, release.seconds, "SPAMS", theirs.seconds)
        others = {"LARS": peers.lars_l1, "HiGHS": peers.highs_l1, "cvxpy": reference_basis_pursuit}
        for name, solver in others.items() if (N, m) == (256, 128) else ():
            theirs = timed(solver, inputs[:5])
            same_norms(ours.answers, theirs.answers, 1e-4)
            report(work, ours.seconds, release.seconds, name, theirs.seconds)


def sweep() -> None:
    rows = np.arange(4, 256, 4)
    inputs = [(Phi, y, rows) for Phi, y in problems(252, 256, 20)]
    ours = timed(basis_pursuit_sweep, inputs)
    release = timed(released("compressibility.l1", "basis_pursuit_sweep"), inputs)
    same_norms(ours.answers, release.answers, 1e-9)
    theirs = timed(lambda Phi, y, rows: [peers.spams_l1(Phi[:m], y[:m]) for m in rows], inputs[:5])
    same_norms(ours.answers, [[x.toarray().ravel() for x in each] for each in theirs.answers])
    work = "`basis_pursuit_sweep`, N = 256, 63 rates"
    report(work, ours.seconds, release.seconds, "SPAMS", theirs.seconds)


def searches() -> None:
    """The peer is the fastest NumPy form, and the making of its tables is not timed."""
    small, large = [peers.projecting, peers.projector_table], [peers.projecting]
    for N, M, K, count, forms in (
        (4, 80, 1, 100_000, small),
        (4, 80, 2, 20_000, small),
        (4, 80, 3, 1000, small),
        (64, 256, 1, 20_000, large),
        (64, 256, 2, 1000, [*large, peers.gram_pairs]),
    ):
        frame, signals = random_frame(RNG, N, M), RNG.standard_normal((count, N))
        ours = timed(sparse_approximation, [(frame, signals, K)])
        release = timed(released("denoising.search", "sparse_approximation"), [(frame, signals, K)])
        results = [timed(form(frame, K), [(signals,)]) for form in forms]
        theirs = min(results, key=lambda result: result.seconds)
        lengths = np.linalg.norm(ours.answers[0].estimate, axis=1)
        for estimates in (release.answers[0].estimate, theirs.answers[0]):
            np.testing.assert_allclose(lengths, np.linalg.norm(estimates, axis=1))
        work = f"`sparse_approximation`, N = {N}, M = {M}, K = {K}"
        report(work, ours.seconds / count, release.seconds / count, "NumPy", theirs.seconds / count)


def normals() -> None:
    count = 100_000
    ours, release, theirs = (
        timed(draw, [(RNG, (count,))] * 50).seconds / count
        for draw in (
            standard_normal,
            released("normals", "standard_normal"),
            type(RNG).standard_normal,
        )
    )
    report("A normal", ours, release, "NumPy", theirs)


def plain_figure_4_1() -> tuple[float, list[np.ndarray]]:
    """Seconds for one trial of every size and SNR, and the errors at 0 dB."""
    found = timed(
        lambda N, M: np.hstack([peers.one_atom_errors(RNG, N, M, 1, 50) for _ in range(20)]), SIZES
    )
    return found.seconds * len(SIZES) * GAMMAS.size / 1000, found.answers


def figure_4_1() -> None:
    inputs = [(RNG, SIZES, GAMMAS, 1000)]
    ours = timed(one_atom_trials, inputs)
    release = timed(released("denoising.isotropic", "one_atom_trials"), inputs)
    seconds, errors = plain_figure_4_1()
    for at_0_db, theirs in zip(ours.answers[0][:, :, 1, 10].T, errors, strict=True):
        assert abs(at_0_db.mean() - theirs.mean()) < 5 * np.sqrt(2 * theirs.var() / theirs.size)
    work = "Figure 4.1, a trial of all sizes and SNRs"
    report(work, ours.seconds / 1000, release.seconds / 1000, "NumPy, scaled from one SNR", seconds)


def run() -> None:
    heading("Work", "Ours", "Against 0.1.0", "Peer", "Its time", "Against the peer")
    with peers.release_importable():
        single_solves()
        sweep()
        searches()
        normals()
        figure_4_1()
