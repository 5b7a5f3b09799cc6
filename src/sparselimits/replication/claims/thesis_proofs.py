"""The lemmas of the thesis's chapter 6, on the angles between a vector and random atoms.

The thesis measures an angle by its squared sine. For K = 1 atom in N dimensions it writes
r = (N − 1)/2 and s = ½, and C is the constant of (4.7).
"""

import numpy as np
import scipy

from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.exact import nearest_line_survival, random_frame_error
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.ledger.measuring import Run, pooled
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import Measured, near, stated
from sparselimits.replication.claims.unplotted import simulated
from sparselimits.replication.experiments.checks import WRONG_ATOMS

claims = Claims("thesis", __file__)

_N, _M, _EPSILON = 10, 100, 0.4
_R = (_N - 1) / 2


@claims.simulation(
    "Lemma 2",
    "The squared sines of the angles to random atoms are independent, with a beta distribution.",
    "The simulated error of random frames divided by the error that this implies, as a mean over "
    "the sizes in Figure 3.1 for K = 1",
    near(1, 0.005),
    "thesis/fig3_1",
)
def beta_angles(run: Run) -> Measured:
    rows = run.rows("thesis/fig3_1", curve="random", K=1)
    exact = rows.apply(lambda row: random_frame_error(row.N, row.M), axis=1)
    worst = ((rows.error - exact).abs() / rows.stderr).max()
    note = f"The worst of {len(rows)} points is {worst:.1f} standard errors off."
    return pooled(rows, "error", unit=exact)._replace(note=note)


def _log_bound(N: int, epsilon: Floats | float, power: float) -> Floats | float:
    """Give −(Cε)^r (1 − ε)^power, which is the logarithm of either bound in Lemma 3."""
    C, r = critical_snr(N, _M, 1) + 1, (N - 1) / 2
    return -((C * epsilon) ** r) * (1 - epsilon) ** power


@claims.computation(
    "Lemma 3, (6.12)",
    "The probability that no wrong atom comes within a squared sine ε is below "
    "exp(−(Cε)^r (1 − ε)^(s−1)).",
    f"The true probability divided by this bound, at (N, M) = ({_N}, {_M}) and ε = {_EPSILON}",
    stated(high=1),
)
def lemma3_upper_bound(run: Run) -> Measured:
    truth = nearest_line_survival(_N, _M - 1, _EPSILON)
    bound = np.exp(_log_bound(_N, _EPSILON, -0.5))
    note = (
        f"The probability is {truth:.4f}, and the bound {bound:.4f}. The proof needs s ≥ 1, but "
        "K = 1 gives s = ½. No theorem uses this bound."
    )
    return Measured(float(truth / bound), note=note)


@claims.computation(
    "Lemma 3, (6.14)",
    "The probability that one random atom comes within a squared sine ε is below ε^r/(r β(r, s)), "
    "and above (1 − ε)^(s−1) times that.",
    f"The true probability divided by the upper bound, at N = {_N} and ε = {_EPSILON}",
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
    "The largest ratio of their logarithms, for every N from 4 to 200 and ε from 0.001 to 0.999",
    stated(high=1),
)
def lemma3_lower_bound(run: Run) -> Measured:
    """Check (6.13) on a grid. It also has a short proof that avoids (6.14).

    Let F be the distribution function Beta(r, ½) of one atom's squared sine. For r ≥ 1 it lies
    below that of Beta(1, ½), so 1 − F(t) ≥ √(1 − t). The derivative of −ln(1 − F) is therefore at
    most t^(r−1)/(β(r, ½)(1 − t)), whose integral up to ε is at most ε^r/(r β(r, ½)(1 − ε)).
    """
    # The bound becomes tight as ε → 0, so the grid is densest at its ends.
    epsilon, ratios = scipy.special.expit(np.linspace(-1, 1, 101) * np.log(999)), []
    for N in range(4, 201):
        # The logarithm is taken directly, because the probability itself can round to 1.
        log_truth = (_M - 1) * np.log1p(-scipy.special.betainc((N - 1) / 2, 0.5, epsilon))
        ratios.append((log_truth / _log_bound(N, epsilon, -1)).max())
    note = (
        "The thesis proves this from the upper bound of (6.14), which is false for K = 1. So it "
        "rests on our check, and not on that proof. The ratio is the same for every M."
    )
    return Measured(max(ratios), note=note)


@claims.simulation(
    "Lemma 4",
    "On average, the projection of y on a random atom at a squared sine ρ is (1 − ρ)y.",
    "The mean ratio of the projection to (1 − ρ)y, along a direction 45° from y, for the nearest "
    f"of {WRONG_ATOMS.M} atoms in {WRONG_ATOMS.N} dimensions",
    near(1, 0.03),
)
def lemma4(run: Run) -> Measured:
    return simulated(run, "wrong atoms", "ratio")
