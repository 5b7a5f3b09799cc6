"""A study's answer, from made-up curves whose crossings are known."""

import numpy as np
import pandas as pd
import pytest

from sparselimits.studies.answers.answer import Measures, answer
from sparselimits.studies.recovery.conditions import Conditions

M = np.arange(1, 1001)


def table_of(needs, overall, stderr, overall_stderr):
    """Each error falls with the slope −1/1,000, and passes 20 dB at its count in `needs`."""
    curves = [
        pd.DataFrame({"decoder": name, "m": M, "error": 0.01 + (count - M) / 1000}).assign(
            overall_error=0.01 + (overall.get(name, count) - M) / 1000,
            stderr=stderr * (name == "l1"),
            overall_stderr=overall_stderr * (name == "l1"),
        )
        for name, count in {"least_squares": 990, **needs}.items()
    ]
    return pd.concat(curves, ignore_index=True).assign(
        N=1000, trials=100, delta=lambda t: t.m / 1e3
    )


def answer_of(stderr=0.0, overall=None, overall_stderr=0.0, target_db=20, **needs):
    conditions = Conditions(shape=(1000,), encoder_name="signs", snr_db=None, target_db=target_db)
    table = table_of(needs, overall or {}, stderr, overall_stderr)
    return answer(table, conditions, Measures("in the mean window", "Over it all"))


@pytest.mark.parametrize(
    ("keys", "worth_it", "verdict"),
    [
        ({"l1": 370}, True, "Worth it"),
        ({"l1": 380}, True, "Worth it, but only just"),
        ({"l1": 470}, True, "Worth it, but only just"),
        ({"l1": 300, "overall": {"l1": 390}}, True, "Worth it, but only just"),
        ({"l1": 480}, False, "Not worth it"),
        ({"l1": 460, "stderr": 0.007}, True, "Worth it, but only just"),
        ({"l1": 460, "stderr": 0.008}, None, "Too close to call"),
        ({"l1": 460, "overall_stderr": 0.008}, None, "Too close to call"),
        ({"l1": 490, "stderr": 0.008}, False, "Not worth it"),
        ({"l1": 300, "trained": 310}, False, "Not worth it"),
        ({"l1": 300, "wiener": 310}, False, "Not worth it"),
        ({"l1": 300, "overall": {"low_pass": 100}}, None, "It depends"),
        ({"l1": 600, "overall": {"l1": 100}}, None, "It depends"),
        ({"l1": 600, "AMP": 200}, False, "Not worth it"),
        ({"l1": 600, "oracle": 100}, False, "Not worth it"),
    ],
)
def test_l1_must_clearly_beat_every_linear_method_by_both_measures(keys, worth_it, verdict):
    found = answer_of(low_pass=500, **keys)
    assert found["worth_it"]["20 dB"] is worth_it
    assert found["headline"].startswith(f"{verdict}. ")


def test_measures_that_disagree_are_both_stated_each_with_its_own_best_rival():
    found = answer_of(l1=300, low_pass=500, trained=600, overall={"l1": 200, "trained": 21})
    assert found["headline"] == (
        "It depends. For 20 dB in the mean window, compressed sensing with plain ℓ¹ needs 300 of "
        "1,000 measurements, and a low-pass filter 500. Over it all, ℓ¹ needs 200, and trained "
        "linear measurements 21."
    )
    assert (found["counts"]["20 dB"]["l1"], found["overall_counts"]["20 dB"]["l1"]) == (300, 200)


def test_only_a_decoder_that_beats_both_is_mentioned():
    headline = answer_of(l1=600, low_pass=500, slow=550, good=450, best=200)["headline"]
    assert headline.endswith("filter 500. Your decoder best does better than both, and needs 200.")
    assert "slow" not in answer_of(l1=600, low_pass=500, slow=550)["headline"]


def test_each_measure_has_its_own_standard_error():
    found = answer_of(l1=300, stderr=0.0151, overall_stderr=0.004)
    assert found["rates_stderr"]["20 dB"]["l1"] == pytest.approx(0.0151)
    assert found["overall_rates_stderr"]["20 dB"]["l1"] == pytest.approx(0.004)
    assert "ℓ¹ needs 300 ± 31 of 1,000 measurements" in found["headline"]
    assert "ℓ¹ needs 210 ± 31 of" in found["answer_for_10_db"]
    assert "needs 100 ± 9 of" in answer_of(l1=100, stderr=0.0041)["headline"]
    assert "needs 300 of" in answer_of(l1=300, stderr=0.0041)["headline"]


def test_the_headline_is_for_the_target_and_the_usual_two_stay():
    found = answer_of(l1=300, target_db=30)
    assert list(found["rates"]) == list(found["worth_it"]) == ["10 dB", "20 dB", "30 dB"]
    assert "For 30 dB, compressed sensing with plain ℓ¹ needs 309 of" in found["headline"]


def test_the_range_of_targets_ends_where_the_answer_changes():
    """ℓ¹ needs 100 + 5d measurements for d dB, and least squares 10d. So 23 dB is the first yes."""
    curves = [
        pd.DataFrame({"decoder": name, "m": M, "error": 10 ** (-decibels / 10)})
        for name, decibels in (("l1", (M - 100) / 5), ("least_squares", M / 10))
    ]
    table = pd.concat(curves).assign(N=1000, trials=100, stderr=0.0, delta=lambda t: t.m / 1e3)
    for target_db, holds in ((20, [1, 22]), (23.5, [23, 60])):
        keys = {"shape": (1000,), "encoder_name": "signs", "snr_db": None, "target_db": target_db}
        assert answer(table, Conditions(**keys))["holds_for_db"] == holds
