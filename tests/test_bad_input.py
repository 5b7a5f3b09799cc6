"""Every public function of the two packages, with each argument in turn replaced by a bad one."""

import numpy as np
import pytest
from scipy import stats

from sparselimits import compressibility, denoising

PRIOR = compressibility.Laplace()
PHI, Y = np.array([[1.0, 0, 1], [0, 1, 1]]), np.array([1.0, 2])
SIZES = {"N": 6, "M": 9, "K": 1}

GOOD = {
    "GeneralizedGaussian": {"tau": 0.5},
    "PowerTail": {"tau": 1, "s": 4},
    "ScipyPrior": {"distribution": stats.uniform()},
    "Empirical": {"samples": [1, 2]},
    "tail_exponent_of": {"sample": compressibility.Empirical([1, 2])},
    "best_k_term_error": {"prior": PRIOR, "kappa": 0.5, "q": 1},
    "critical_undersampling": {"prior": PRIOR},
    "least_squares_ranges": {"prior": PRIOR},
    "oracle_error": {"prior": PRIOR, "delta": 0.5},
    "oracle_sparsity": {"prior": PRIOR, "delta": 0.5},
    "oracle_rate": {"prior": PRIOR, "error": 0.1},
    "l1_limit": {"prior": PRIOR, "delta": 0.5},
    "posterior_mean_limit": {"prior": PRIOR, "delta": 0.5},
    "expected_order_statistics": {"prior": PRIOR, "N": 5, "ranks": [1, 2]},
    "predicted_l1_error": {"x": [1, 2, 3], "rows": [2]},
    "finite_oracle_error": {"x": [1, 2, 3], "rows": [2]},
    "basis_pursuit": {"Phi": PHI, "y": Y},
    "basis_pursuit_denoise": {"Phi": PHI, "y": Y, "sigma": 0.5},
    "basis_pursuit_sweep": {"Phi": PHI, "y": Y, "rows": [1, 2]},
    "least_squares_decoder": {"Phi": PHI, "y": Y},
    "trivial_decoder": {"Phi": PHI, "y": Y},
    "oracle_decoder": {"Phi": PHI, "y": Y, "support": [0, 1]},
    "reweighted_l1_decoder": {"Phi": PHI, "y": Y, "scale": 1},
    "approximation_bound": {**SIZES, "zero_mean": True, "entropy": 1},
    "low_snr_bound": {**SIZES, "entropy": 1},
    "critical_snr": SIZES,
    "asymptotic_mse": {"gamma": 1, "gamma_crit": 2},
    "error_probability_bound": {**SIZES, "gamma": 1},
    "estimated_error_probability": {**SIZES, "gamma": 1},
    "estimated_mse": {**SIZES, "gamma": 1},
    "exact_error_probability": {"N": 6, "M": 9, "gamma": 1},
    "exact_mse": {"N": 6, "M": 9, "gamma": 1},
    "random_frame_error": {"N": 6, "M": 9},
    "random_frame": {"rng": np.random.default_rng(0), "N": 6, "M": 9},
    "line_packing": {"N": 2, "M": 3},
    "coherence": {"dictionary": PHI},
    "smallest_angle": {"dictionary": PHI},
    "sparse_approximation": {"dictionary": PHI, "signals": Y, "K": 1},
}
SINGLE_NUMBERS = {
    "N",
    "M",
    "K",
    "tau",
    "s",
    "q",
    "error",
    "scale",
    "sigma",
    "entropy",
    "gamma_crit",
}
# Types and results, which users give no arguments to.
NOT_CALLED = {"Prior", "Laplace", "BreakEven", "Regime", "TailExponent", "TailShape"}
NOT_CALLED |= {"InfeasibleError", "SparseApproximation"}
PUBLIC = {
    name: package
    for package in (compressibility, denoising)
    for name in package.__all__
    if name not in NOT_CALLED and callable(getattr(package, name))
}


def bad_values(argument, good):
    bad = {"text": "1", "ragged": [[1, 2], [1]], "dict": {"a": 1}, "function": len, "NaN": np.nan}
    if argument != "entropy":
        bad["None"] = None
    if argument != "distribution":
        bad["scipy's"] = stats.t(3)
    if np.asarray(good).dtype.kind in "if":
        bad |= {"all NaN": np.full(np.shape(good), np.nan), "complex": np.multiply(good, 1j)}
        bad |= {"masked": np.ma.array(good, mask=True), "texts": np.asarray(good).astype(str)}
    if argument in ("N", "M", "K"):
        bad |= {"zero": 0, "fraction": 2.5, "infinite": np.inf}
    if argument in SINGLE_NUMBERS:
        bad |= {"negative": -1, "two": np.array([good, good]), "none": []}
    if argument in ("samples", "Phi", "y", "x", "dictionary"):
        bad["empty"] = np.zeros((0,) * np.ndim(good))
    return bad


@pytest.mark.parametrize("name", PUBLIC)
def test_bad_input_raises_value_error(name):
    function, good = getattr(PUBLIC[name], name), GOOD[name]
    function(**good)
    missed = []
    for argument in good:
        for kind, value in bad_values(argument, good[argument]).items():
            try:
                outcome = function(**{**good, argument: value})
            except ValueError:
                continue
            except Exception as error:
                outcome = error
            missed.append(f"{argument} = {kind}: {outcome!r}")
    assert not missed
