"""Total variation and tones, and the pilot that decides whether they are run in full."""

import numpy as np
import pytest
import scipy
from study_runs import free_tones, smooth_noise, spikes, steps

from sparselimits import study
from sparselimits.compressibility import basis_pursuit
from sparselimits.compressibility.patches import Transform
from sparselimits.studies.recovery.contest import SPARSE_MODELS
from sparselimits.studies.recovery.encoders import Gaussian
from sparselimits.studies.recovery.signals import Signals


def counts(found):
    return found.summary["counts"]["20 dB"]


def test_total_variation_is_the_linear_program_in_the_jumps():
    N, m, rng = 24, 9, np.random.default_rng(0)
    haar = Transform("wavelet", (N,), "haar")
    encoder, signal = Gaussian(haar, 0), Signals.of_windows(smooth_noise(N)[None], haar).one(0, 0)
    seen = encoder.measure(signal, rng, m)
    # The unknowns are the values and a bound on each jump. The mean is known to be 0.
    jumps, bounds = np.diff(np.eye(N), axis=0), np.eye(N - 1)
    equations = np.vstack([haar.inverse(seen.Phi), np.ones(N)])
    best = scipy.optimize.linprog(
        np.append(np.zeros(N), np.ones(N - 1)),
        A_ub=np.block([[jumps, -bounds], [-jumps, -bounds]]),
        b_ub=np.zeros(2 * N - 2),
        A_eq=np.pad(equations, ((0, 0), (0, N - 1))),
        b_eq=np.append(seen.y(m), 0),
        bounds=(None, None),
    )
    (ours,) = SPARSE_MODELS["total_variation"](np.array([m]), encoder).estimates(seen)
    assert haar.inverse(ours) == pytest.approx(best.x[:N], abs=1e-7)


@pytest.mark.parametrize(
    ("values", "model", "words", "reference"),
    [
        (steps(25_600, 8 / 256), "total_variation", "total variation", 47),
        (free_tones(256, 100, 6), "tones", "ℓ¹ over tones", 75),
    ],
    ids=["steps", "tones"],
)
def test_the_counts_that_were_found_with_spams(values, model, words, reference):
    found = study(samples=values, trials=100)
    assert counts(found)[model] == pytest.approx(reference, rel=0.1)
    assert set(counts(found)) & set(SPARSE_MODELS) == {model}
    assert found.headline.startswith(f"Worth it. For 20 dB, compressed sensing with {words} needs")
    assert found.summary["best_decoder"]["20 dB"] == model
    assert model in set(found.table("example").curve)


@pytest.mark.parametrize(
    "keys", [{"snr_db": 30}, {"transform": "none"}, {"encoder": "signs"}, {"encoder": "file"}]
)
def test_steps_are_found_under_other_conditions(keys):
    if keys == {"encoder": "file"}:
        keys = {"encoder": np.random.default_rng(0).random((40, 64))}
    found = study(samples=2048 + steps(6400, 0.05), N=64, trials=60, **keys)
    assert counts(found)["total_variation"] < 26
    assert found.summary["worth_it"]["20 dB"] is True


@pytest.mark.parametrize("encoder", [np.ones((3, 16)), scipy.linalg.hadamard(16)])
def test_a_row_that_measures_only_the_known_mean_does_no_harm(encoder):
    found = study(samples=steps(320, 0.1), encoder=encoder, transform="dct")
    assert (counts(found)["l1"] is None) == (len(encoder) == 3)


@pytest.mark.parametrize("values", [spikes(6400, 0.05), spikes(6400, 1)], ids=["spikes", "noise"])
def test_models_that_cannot_matter_are_not_run_in_full(values):
    found = study(samples=values, N=64, trials=20)
    assert found.summary["models_tried"] == list(SPARSE_MODELS)
    assert not set(counts(found)) & set(SPARSE_MODELS)


def test_long_windows_say_that_the_models_were_not_tried():
    found = study(samples=steps(4800, 0.01), N=600, trials=20)
    assert found.summary["models_tried"] == []
    assert "Total variation and tones were not tried" in found.headline


def test_a_users_decoder_takes_the_place_of_our_model_of_its_name():
    own = {"total_variation": basis_pursuit}
    found = study(samples=steps(3200, 0.05), N=32, trials=30, decoders=own)
    assert counts(found)["total_variation"] == counts(found)["l1"]
    assert found.summary["models_tried"] == ["tones"]
    assert "Your decoder total_variation needs" in found.headline


def test_a_users_decoder_can_win_the_verdict_and_is_then_in_the_example():
    def non_negative(Phi, y):
        return scipy.optimize.nnls(Phi, y, maxiter=1000)[0]

    keys = {"N": 32, "trials": 60, "transform": "none", "decoders": {"NNLS": non_negative}}
    found = study(samples=np.abs(spikes(3200, 0.25)), **keys)
    assert found.summary["best_sparse"]["20 dB"] == "NNLS"
    assert "with your decoder NNLS needs" in found.headline
    assert "NNLS" in set(found.table("example").curve)
