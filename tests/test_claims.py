import numpy as np
import pandas as pd
import pytest
from project import experiment, table_of

from sparselimits.claims.ledger import CLAIMS
from sparselimits.claims.verdicts import Claim, Measured, Run, about, at_least, at_most


def verdict(name, **tables):
    (claim,) = (claim for claim in CLAIMS if claim.id == name)
    return claim.judge(Run({key: pd.DataFrame(rows) for key, rows in tables.items()}))["verdict"]


def test_there_are_enough_and_each_has_its_own_id():
    assert len({claim.id for claim in CLAIMS}) == len(CLAIMS) >= 30


def test_a_wrong_table_flips_a_computed_claim():
    assert (
        verdict(
            "paper-delta0-laplace",
            fig6=table_of(experiment("paper/fig6", tau={"start": 1, "stop": 1})),
        )
        == "reproduced"
    )
    assert verdict("paper-delta0-laplace", fig6=[{"tau": 1, "delta0": 0.166}]) == "differs"
    assert (
        verdict(
            "paper-delta0-laplace",
            fig6=table_of(experiment("paper/fig6", tau={"start": 2, "stop": 2})),
        )
        == "inconclusive"
    )


@pytest.mark.parametrize(
    ("crossing", "stderr", "trials", "N", "expected"),
    [
        (0.72, 0.0005, 5000, 256, "differs"),
        (0.65, 0.0005, 5000, 256, "reproduced"),
        (0.72, 0.02, 5000, 256, "inconclusive"),
        (0.72, 0.0005, 50, 256, "inconclusive"),
        (0.72, 0.0005, 5000, 64, "inconclusive"),
    ],
)
def test_the_crossing_follows_the_table(crossing, stderr, trials, N, expected):
    delta = np.arange(1, 64) / 64
    error = 1 - delta + 0.3 * (crossing - delta)
    table = {
        "decoder": "l1",
        "delta": delta,
        "error": error,
        "stderr": stderr,
        "trials": trials,
        "N": N,
    }
    assert verdict("paper-l1-crossing", fig1=table) == expected


def test_a_misprint_needs_both_its_failure_and_its_correction():
    table = table_of(experiment("thesis/fig4_2", gamma_crit=2))
    found = [
        verdict("thesis-amplification-range", fig4_2=table.assign(mse=factor * table.mse))
        for factor in (1, 2, 0.5)
    ]
    assert found == ["misprint", "reproduced", "differs"]


@pytest.mark.parametrize(
    ("expect", "found", "expected"),
    [
        (about(1, 0.1), Measured(1.09), "reproduced"),
        (about(1, 0.1), Measured(1.11), "differs"),
        (about(1, 0.1), Measured(1.11, 0.01), "reproduced"),
        (at_least(1), Measured(2, 0.2), "reproduced"),
        (at_least(1), Measured(1.1, 0.2), "inconclusive"),
        (at_most(1), Measured(2, 0.2), "differs"),
        (at_most(1), Measured(0, caveat="other images"), "inconclusive"),
    ],
)
def test_tolerance_and_noise(expect, found, expected):
    assert Claim("", "", "", "", expect, lambda run: found).judge(Run({}))["verdict"] == expected
