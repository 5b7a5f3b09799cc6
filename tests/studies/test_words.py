"""A study's answer, from made-up curves whose crossings are known."""

import numpy as np
import pandas as pd
import pytest

from sparselimits.studies.answer import answer
from sparselimits.studies.denoising_answer import denoising_answer


def answer_of(stderr=0.0, **needs):
    """Each error falls with slope −1, and passes 20 dB at the count in `needs`, of 1,000."""
    m = np.arange(1, 1001)
    curves = [
        pd.DataFrame({"decoder": name, "m": m, "error": 0.01 + (count - m) / 1000})
        for name, count in {"least_squares": 990, **needs}.items()
    ]
    table = pd.concat(curves, ignore_index=True).assign(N=1000, trials=100)
    return answer(table.assign(delta=table.m / 1000, stderr=stderr * (table.decoder == "l1")))


@pytest.mark.parametrize(
    ("keys", "worth_it", "verdict"),
    [
        ({"l1": 370}, True, "Worth it"),
        ({"l1": 380}, True, "Worth it, but only just"),
        ({"l1": 470}, True, "Worth it, but only just"),
        ({"l1": 480}, False, "Not worth it"),
        ({"l1": 460, "stderr": 0.007}, True, "Worth it, but only just"),
        ({"l1": 460, "stderr": 0.008}, None, "Too close to call"),
        ({"l1": 490, "stderr": 0.008}, None, "Too close to call"),
        ({"l1": 600, "slow": 450, "AMP": 200}, True, "Worth it with AMP"),
        ({"l1": 300, "AMP": 200}, True, "Worth it"),
        ({"l1": 600, "oracle": 100}, False, "Not worth it"),
    ],
)
def test_a_decoder_must_clearly_save_a_twentieth(keys, worth_it, verdict):
    found = answer_of(low_pass=500, **keys)
    assert found["worth_it"]["20 dB"] is worth_it
    assert found["headline"].startswith(f"{verdict}. ")


def test_a_count_carries_two_standard_errors():
    found = answer_of(l1=300, stderr=0.0151)
    assert found["rates_stderr"]["20 dB"]["l1"] == pytest.approx(0.0151)
    assert "For 20 dB, ℓ¹ needs 300 ± 31 of 1,000 measurements" in found["headline"]
    assert found["answer_for_10_db"].startswith("For 10 dB, ℓ¹ needs 210 ± 31 of")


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


def test_a_random_dictionary_must_lead_by_three_standard_errors():
    """Those of the difference, which come to 0.424."""
    headline = denoising_headline((0.7, 0.7, 0.7), random=(0.28, 0.27, 0.7))
    assert headline.endswith("A random dictionary does better at σ = 1.")
