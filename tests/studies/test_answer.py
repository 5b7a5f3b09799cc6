"""A study's answer, from made-up curves whose crossings are known."""

import numpy as np
import pandas as pd
import pytest

from sparselimits.studies.answers.answer import answer
from sparselimits.studies.answers.verdict import AboutWindows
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
    return answer_from(table_of(needs, overall or {}, stderr, overall_stderr), target_db=target_db)


def answer_from(table, encoder="gaussian", target_db=20, windows=100):
    conditions = Conditions(shape=(1000,), encoder_name=encoder, snr_db=None, target_db=target_db)
    own = [name for name in table.decoder.unique() if name.isupper()]
    about = AboutWindows("window", windows, (0.28, 1.4e-5), windows >= 4, None)
    return answer(table, conditions, own, windows=about)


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
        ({"l1": 600, "AMP": 200}, True, "Worth it"),
        ({"l1": 600, "tones": 400}, True, "Worth it, but only just"),
        ({"l1": 600, "oracle": 100}, False, "Not worth it"),
    ],
)
def test_the_sparse_side_must_clearly_beat_every_linear_method_by_both_measures(
    keys, worth_it, verdict
):
    found = answer_of(low_pass=500, **keys)
    assert found["worth_it"]["20 dB"] is worth_it
    assert found["headline"].startswith(f"{verdict}. ")


def test_measures_that_disagree_give_a_question_and_an_answer_for_each_side():
    needs = {"l1": 300, "tones": 350, "low_pass": 500, "trained": 600}
    found = answer_of(**needs, overall={"tones": 200, "trained": 21})
    assert found["headline"] == (
        "It depends. Do faint windows matter as much as strong ones? The faintest 28% hold 0.001% "
        "of the energy. If they matter, it is worth it: for 20 dB by the mean error, "
        "compressed sensing "
        "with plain ℓ¹ needs 300 of 1,000 measurements, and a low-pass filter 500. If not, it is "
        "not worth it: by the overall error, ℓ¹ over tones needs 200, and trained linear "
        "measurements 21."
    )
    assert (found["best_sparse"]["20 dB"], found["overall_best_sparse"]["20 dB"]) == ("l1", "tones")


def test_the_users_decoders_are_named_whether_they_win_or_lose():
    assert answer_of(l1=600, low_pass=500, SLOW=700, BEST=200)["headline"] == (
        "Worth it. For 20 dB, compressed sensing with your decoder BEST needs 200 of 1,000 "
        "measurements, and a low-pass filter 500. Your decoder SLOW needs 700."
    )


@pytest.mark.parametrize(
    ("l1", "verdict", "best", "words"),
    [
        (700, "not worth it", "wiener", "take 400 of 1,000 measurements, and decode them with a W"),
        (390, "not worth it", "l1", "plain ℓ¹ needs 390, and a low-pass filter 200 with another"),
        (300, "it depends", "l1", "changed? If not, it is worth it: plain ℓ¹ needs 300, and a Wi"),
        (100, "worth it", "l1", "take 100 of 1,000 measurements, and decode them with plain ℓ¹"),
    ],
)
def test_the_users_sensor_gets_its_best_decoder(l1, verdict, best, words):
    table = table_of({"l1": l1, "wiener": 400, "low_pass": 200, "oracle": 50}, {}, 0, 0)
    found, default = answer_from(table, "subsample"), answer_from(table)
    assert (found["verdict"]["20 dB"], found["best_decoder"]["20 dB"]) == (verdict, best)
    assert found["headline"].startswith("For 20 dB with your encoder, take ")
    assert words in found["headline"]
    assert default["worth_it"]["20 dB"] is (l1 < 200)


@pytest.mark.parametrize(
    ("l1", "overall", "encoder", "verdict"),
    [
        (100, 100, "gaussian", "too few windows"),
        (100, 700, "gaussian", "too few windows"),
        (700, 700, "subsample", "too few windows"),
        (700, 700, "gaussian", "not worth it"),
    ],
)
def test_only_a_no_stands_without_the_trained_rivals(l1, overall, encoder, verdict):
    table = table_of({"l1": l1, "low_pass": 500}, {"l1": overall}, 0, 0)
    found = answer_from(table, encoder, windows=3)
    assert found["verdict"]["20 dB"] == verdict
    assert found["worth_it"]["20 dB"] is (False if verdict == "not worth it" else None)
    assert "only 3 windows, and it takes 4" in found["headline"]


def test_counts_that_vary_together_can_be_told_apart():
    """The lead is 55, with a standard error of 55 if they are independent and of 12 if not."""
    table = table_of({"l1": 530, "low_pass": 500}, {}, 0, 0).assign(
        stderr=0.04, overall_stderr=0.04
    )
    for correlation, verdict in ((0, "too close to call"), (0.95, "not worth it")):
        table = table.assign(correlation=correlation, overall_correlation=correlation)
        assert answer_from(table)["verdict"]["20 dB"] == verdict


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
