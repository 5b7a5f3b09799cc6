"""The lemmas of the thesis's chapter 6, on the angles between a vector and random atoms."""

import numpy as np
import scipy

from sparselimits.claims.measuring import Run, pooled
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Measured, near, stated
from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.exact import nearest_line_survival, random_frame_error
from sparselimits.experiments.checks import WRONG_ATOMS
from sparselimits.numerics.arrays import Floats

claims = Claims("thesis", __file__)

_N, _M, _EPSILON = 10, 100, 0.4
_R = (_N - 1) / 2


@claims.simulation(
    "Lemma 2",
    "The squared sines of the angles to random atoms are independent, with a beta distribution.",
    "The simulated error of random frames over the one that this implies, as a mean over the "
    "sizes in Figure 3.1 for K = 1",
    near(1, 0.005),
    "fig3_1",
)
def beta_angles(run: Run) -> Measured:
    rows = run.rows("fig3_1", curve="random", K=1)
    exact = rows.apply(lambda row: random_frame_error(row.N, row.M), axis=1)
    worst = ((rows.error - exact).abs() / rows.stderr).max()
    note = f"The worst of {len(rows)} points is {worst:.1f} standard errors off."
    return pooled(rows, "error", unit=exact)._replace(note=note)


def _log_bound(epsilon: Floats | float, power: float) -> Floats | float:
    """−(Cε)^r (1 − ε)^power, the logarithm of either bound in Lemma 3."""
    return -(((critical_snr(_N, _M, 1) + 1) * epsilon) ** _R) * (1 - epsilon) ** power


@claims.computation(
    "Lemma 3, (6.12)",
    "The probability that no wrong atom comes within a squared sine ε is below "
    "exp(−(Cε)^r (1 − ε)^(s−1)).",
    f"The true probability over this bound, at (N, M) = ({_N}, {_M}) and ε = {_EPSILON}",
    stated(high=1),
)
def lemma3_upper_bound(run: Run) -> Measured:
    truth, bound = nearest_line_survival(_N, _M - 1, _EPSILON), np.exp(_log_bound(_EPSILON, -0.5))
    note = (
        f"They are {truth:.4f} and {bound:.4f}. The proof needs s ≥ 1, and K = 1 gives s = ½. "
        "No theorem uses this bound."
    )
    return Measured(float(truth / bound), note=note)


@claims.computation(
    "Lemma 3, (6.14)",
    "The probability that one random atom comes within a squared sine ε is below ε^r/(r β(r, s)), "
    "and above (1 − ε)^(s−1) times that.",
    f"The true probability over the upper bound, at N = {_N} and ε = {_EPSILON}",
    stated(high=1),
)
def lemma3_angle_bounds(run: Run) -> Measured:
    truth = 1 - float(nearest_line_survival(_N, 1, _EPSILON))
    note = "The two bounds hold for s ≥ 1. At s = ½, which K = 1 gives, they change places."
    return Measured(truth * _R * scipy.special.beta(_R, 0.5) / _EPSILON**_R, note=note)


@claims.computation(
    "Lemma 3, (6.13)",
    "The probability that no wrong atom comes within a squared sine ε is above "
    "exp(−(Cε)^r/(1 − ε)). Theorem 3's bound rests on this.",
    f"The largest ratio of their logarithms, at (N, M) = ({_N}, {_M}) and ε from 0.05 to 0.9",
    stated(high=1),
)
def lemma3_lower_bound(run: Run) -> float:
    epsilon = np.linspace(0.05, 0.9, 18)
    truth = np.log(nearest_line_survival(_N, _M - 1, epsilon))
    return float((truth / _log_bound(epsilon, -1)).max())


@claims.simulation(
    "Lemma 4",
    "On average, the projection of y on a random atom at a squared sine ρ is (1 − ρ)y.",
    "The mean ratio of the two along a direction 45° from y, for the nearest of "
    f"{WRONG_ATOMS.M} atoms in {WRONG_ATOMS.N} dimensions",
    near(1, 0.03),
)
def lemma4(run: Run) -> Measured:
    return run.check("wrong atoms", "ratio")
