"""Studies of denoising with a dictionary."""

import numpy as np
import pandas as pd
import pytest
import scipy

from sparselimits import study
from sparselimits.studies.answers.denoising_answer import denoising_answer

SIGMA = {"start": 0.01, "stop": 1, "per_decade": 2}


def nearest(dictionary, signals, K):
    products = signals @ dictionary
    best = np.abs(products).argmax(axis=1)
    estimates = products[np.arange(len(signals)), best][:, None] * dictionary.T[best]
    dictionary[:], signals[:] = 0, 0
    return estimates


def test_real_signals_keep_their_approximation_error():
    """One atom leaves out 9/25 of (4, 3, 0, …), once it is scaled to unit norm."""
    signals = 100 * np.array([[4.0, 3, 0, 0, 0, 0], [0] * 6, [0, 0, 0, 3, -4, 0]]).T
    denoisers = {"mine": nearest, "$none": lambda dictionary, signals, K: signals}
    result = study(
        dictionary=np.eye(6), signals=signals, denoisers=denoisers, sigma=SIGMA, trials=2000
    )
    found, expected = result.summary, (9 / 25 / 0.01**2 + 1) / 6
    assert (found["signals"], found["signals_zero"]) == (2, 1)
    assert found["mse_at_smallest_sigma"] == found["worst_mse"] == pytest.approx(expected, rel=1e-3)
    assert found["headline"].startswith("On your signals, denoising helps only at σ = 1,")
    assert "at σ = 0.01 the error is 600 times the noise" in found["headline"]
    assert found["denoisers"]["mine"]["best_mse"] == pytest.approx(found["best_mse"])
    assert found["denoisers"]["$none"]["worst_mse"] == pytest.approx(1, rel=0.05)
    assert set(result.table("denoising").denoiser) == {"optimal", *denoisers}


def test_the_measured_error_on_noise_lies_above_both_bounds():
    """One atom of an orthonormal basis keeps the largest of six squared standard normals."""
    found = study(dictionary=np.eye(6), sigma=SIGMA, trials=2000).summary
    largest = scipy.integrate.quad(lambda t: 1 - scipy.special.chdtr(1, t) ** 6, 0, np.inf)[0]
    assert found["noise_error"] == pytest.approx(1 - largest / 6, rel=0.03)
    assert 0.25 < found["theorem1_bound"] <= found["theorem2_bound"] < found["noise_error"]


def test_it_says_which_of_the_dictionary_and_a_random_one_does_better():
    narrow = 1 + 0.01 * np.random.default_rng(0).standard_normal((6, 40))
    signals, keys = (
        np.random.default_rng(1).standard_normal((6, 50)),
        {"sigma": SIGMA, "trials": 500},
    )
    headline = study(dictionary=narrow, signals=signals, **keys).headline
    assert "A random dictionary does better from σ = 0.01" in headline
    suited = study(dictionary=np.eye(6), signals=np.eye(6), **keys)
    assert "Your dictionary beats a random one from σ = 0.01" in suited.headline
    assert suited.summary["random_does_better"] == []


def test_a_tall_matrix_needs_atoms_and_signals_follow_them(tmp_path):
    rows, file = np.random.default_rng(0).standard_normal((9, 4)), tmp_path / "both.mat"
    scipy.io.savemat(file, {"D": rows, "X": rows[:5], "flipped": rows[:5].T})
    keys = {"dictionary": file, "variable": "D", "sigma": SIGMA, "trials": 100}
    with pytest.raises(ValueError, match="set `atoms`"):
        study(**keys)
    assert study(**keys, atoms="columns").summary["N"] == 9
    for layout in ({"atoms": "rows"}, {"transpose": True}):
        found = study(**keys, **layout, signals={"file": file, "variable": "X"}).summary
        assert (found["N"], found["signals"]) == (4, 5)
        assert found["mse_at_smallest_sigma"] == pytest.approx(1 / 4, rel=0.4)
    with pytest.raises(ValueError, match="may be transposed"):
        study(**keys, atoms="rows", signals={"file": file, "variable": "flipped"})


def test_a_search_past_the_limit_is_refused_before_any_job():
    with pytest.raises(ValueError, match=r"(?s)cannot be run.*41,417,124,750 subsets"):
        study(dictionary=np.ones((8, 1000)), sparsity=4)


def denoising_headline(ours, random=(9, 9, 9)):
    curves = [
        pd.DataFrame({"frame": frame, "sigma": [0.1, 1, 10], "mse": mse})
        for frame, mse in (("dictionary", ours), ("random", random))
    ]
    table = pd.concat(curves).assign(denoiser="optimal", K=1, stderr=0.1, trials=100)
    return denoising_answer(table, has_signals=True)["headline"]


@pytest.mark.parametrize(
    ("mse", "words"),
    [
        (
            (0.2, 0.79, 0.5),
            "helps at every noise level tried: at worst, at σ = 1 the error is 0.79",
        ),
        ((0.81, 0.79, 0.5), "helps from σ = 1 to 10; elsewhere these trials cannot tell"),
        ((0.5, 1.19, 0.5), "helps at σ = 0.1 and at σ = 10; elsewhere"),
        ((1.21, 0.9, 0.5), "helps only at σ = 10, and can do harm: at σ = 0.1 the error is 1.21"),
        ((3, 1, 0.9), "helps at no noise level tried, and can do harm"),
        ((1.1, 1, 0.9), "cannot be told from no gain"),
    ],
)
def test_help_and_harm_take_two_standard_errors(mse, words):
    assert denoising_headline(mse).startswith(f"On your signals, denoising {words}")


def test_either_dictionary_must_lead_by_three_standard_errors():
    """Those of the difference, which come to 0.424."""
    headline = denoising_headline((0.7, 0.7, 0.7), random=(0.28, 0.27, 0.7))
    assert headline.endswith("noise. A random dictionary does better at σ = 1.")
    headline = denoising_headline((0.28, 0.27, 0.7), random=(0.7, 0.7, 0.7))
    assert headline.endswith("noise. Your dictionary beats a random one at σ = 1.")
