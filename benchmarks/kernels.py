"""Each kernel beside its peers, on fresh random inputs, with the answers compared."""

import numpy as np
import peers
from timing import compared, heading, timed

from sparselimits.compressibility import basis_pursuit, basis_pursuit_sweep
from sparselimits.compressibility.decoders import reference_basis_pursuit
from sparselimits.denoising import random_frame, sparse_approximation
from sparselimits.denoising.isotropic import one_atom_trials, row_lengths
from sparselimits.numerics.normals import standard_normal

RNG = np.random.Generator(np.random.SFC64())
GAMMAS = 10 ** (np.arange(-10, 36) / 10)
SIZES = ((5, 1000), (10, 100), (10, 1000))


def problems(m: int, N: int, count: int) -> list[tuple[np.ndarray, np.ndarray]]:
    encoders = RNG.standard_normal((count, m, N))
    return [(Phi, Phi @ RNG.laplace(size=N)) for Phi in encoders]


def same_norms(ours: list[np.ndarray], theirs: list, tolerance: float = 1e-5) -> None:
    norms = [np.abs(answers).sum(axis=-1) for answers in (ours[: len(theirs)], theirs)]
    np.testing.assert_allclose(*norms, rtol=tolerance)


def single_solves() -> None:
    sizes = {256: (4, 16, 64, 128, 192, 252), 64: (8, 32, 60), 1024: (64, 512)}
    for N, m in ((N, m) for N, rows in sizes.items() for m in rows):
        inputs = problems(m, N, max(min(1_000_000 // (m * N), 100), 3))
        work, ours = f"`basis_pursuit`, N = {N}, m = {m}", timed(basis_pursuit, inputs)
        theirs = timed(peers.spams_l1, [(np.asfortranarray(Phi), y) for Phi, y in inputs])
        same_norms(ours.answers, [x.toarray().ravel() for x in theirs.answers])
        compared(work, ours.seconds, "SPAMS", theirs.seconds)
        others = {"LARS": peers.lars_l1, "HiGHS": peers.highs_l1, "cvxpy": reference_basis_pursuit}
        for name, solver in others.items() if (N, m) == (256, 128) else ():
            theirs = timed(solver, inputs[:5])
            same_norms(ours.answers, theirs.answers, 1e-4)
            compared(work, ours.seconds, name, theirs.seconds)


def sweep() -> None:
    rows, inputs = np.arange(4, 256, 4), problems(252, 256, 20)
    ours = timed(lambda Phi, y: basis_pursuit_sweep(Phi, y, rows), inputs)
    theirs = timed(lambda Phi, y: [peers.spams_l1(Phi[:m], y[:m]) for m in rows], inputs[:5])
    same_norms(ours.answers, [[x.toarray().ravel() for x in each] for each in theirs.answers])
    compared("`basis_pursuit_sweep`, N = 256, 63 rates", ours.seconds, "SPAMS", theirs.seconds)


def searches() -> None:
    """The peer is the fastest NumPy form, and the making of its tables is not timed."""
    small, large = [peers.projecting, peers.projector_table], [peers.projecting]
    for N, M, K, count, forms in (
        (4, 80, 2, 20_000, small),
        (4, 80, 1, 100_000, small),
        (4, 80, 3, 1000, small),
        (64, 256, 1, 20_000, large),
        (64, 256, 2, 1000, [*large, peers.gram_pairs]),
    ):
        frame, signals = random_frame(RNG, N, M), RNG.standard_normal((count, N))
        ours = timed(sparse_approximation, [(frame, signals, K)])
        results = [timed(form(frame, K), [(signals,)]) for form in forms]
        theirs = min(results, key=lambda result: result.seconds)
        estimates = (ours.answers[0].estimate, theirs.answers[0])
        np.testing.assert_allclose(*(np.linalg.norm(each, axis=1) for each in estimates))
        work = f"`sparse_approximation`, N = {N}, M = {M}, K = {K}"
        compared(work, ours.seconds / count, "NumPy", theirs.seconds / count)


def plain_figure_4_1() -> tuple[float, list[np.ndarray]]:
    """Seconds for one trial of every size and SNR, and the errors at 0 dB."""
    found = timed(
        lambda N, M: np.hstack([peers.one_atom_errors(RNG, N, M, 1, 50) for _ in range(20)]), SIZES
    )
    return found.seconds * len(SIZES) * GAMMAS.size / 1000, found.answers


def figure_4_1() -> None:
    ours = timed(one_atom_trials, [(RNG, SIZES, GAMMAS, 1000)])
    draws = row_lengths(np.array(SIZES)).sum()
    floor = timed(lambda: sum(standard_normal(RNG, (draws,)).size for _ in range(1000)), [()])
    seconds, errors = plain_figure_4_1()
    for at_0_db, theirs in zip(ours.answers[0][:, :, 1, 10].T, errors, strict=True):
        assert abs(at_0_db.mean() - theirs.mean()) < 5 * np.sqrt(2 * theirs.var() / theirs.size)
    work = "Figure 4.1, a trial of all sizes and SNRs"
    compared(work, ours.seconds / 1000, "NumPy, scaled from one SNR", seconds)
    compared(work, ours.seconds / 1000, "only drawing our normals", floor.seconds / 1000)


def run() -> None:
    heading("Work", "Ours", "Peer", "Its time", "Ratio")
    single_solves()
    sweep()
    searches()
    figure_4_1()
