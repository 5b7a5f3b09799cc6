"""A power tail's thresholds stay right far out in the tail, where SciPy's inverse does not."""

import numpy as np
import pytest
import scipy

from sparselimits.compressibility import PowerTail, expected_order_statistics

KAPPA = np.append(10.0 ** -np.arange(0.5, 200, 0.5), 1 - 10.0 ** -np.arange(1, 16))


@pytest.mark.parametrize("s", [2.02, 2.69, 7, 100, 5000])
def test_the_generalized_pareto_distribution_has_a_closed_form(s):
    expected = np.expm1(-np.log(KAPPA) / (s - 1))
    assert PowerTail(1, s).threshold(KAPPA) == pytest.approx(expected, rel=1e-11, abs=0)


def test_the_share_above_a_threshold_is_the_one_asked_for():
    rng, kappa = np.random.default_rng(0), KAPPA[KAPPA < 0.5]
    # The fault is worst where (s − 1)/τ is just above 1, as in the first two.
    shapes = [
        (4.6, 5.7),
        (3.0, 4.22),
        *zip(rng.uniform(1, 10, 60), rng.uniform(2, 20, 60), strict=True),
    ]
    for tau, s in shapes:
        t = PowerTail(tau, s).threshold(kappa)
        usable = tau * np.log(t) < 700  # Beyond this, t^τ overflows in the line below.
        above = scipy.special.betainc((s - 1) / tau, 1 / tau, 1 / (1 + t[usable] ** tau))
        assert np.isfinite(t).all()
        assert above == pytest.approx(kappa[usable], rel=1e-9, abs=0)


def test_the_expected_order_statistics_add_up_to_the_mean():
    tau, s, N, beta = 4.6, 5.7, 20, scipy.special.beta
    mean = beta(2 / tau, (s - 2) / tau) / beta(1 / tau, (s - 1) / tau)
    ranked = expected_order_statistics(PowerTail(tau, s), N, np.arange(1, N + 1))
    assert ranked.mean() == pytest.approx(mean, rel=1e-6)
