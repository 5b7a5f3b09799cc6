"""The rule that judges a measurement."""

import numpy as np
import pytest

from sparselimits.pipeline.ledger.judging import judgement
from sparselimits.pipeline.ledger.verdicts import Measured, near, rounded, stated, verdict


@pytest.mark.parametrize(
    ("expect", "found", "expected"),
    [
        (rounded(1, 0.1), Measured(1.09), "reproduced"),
        (rounded(1, 0.1), Measured(1.11), "differs"),
        (rounded(1, 0.1), Measured(0.89), "differs"),
        (near(1, 0.1), Measured(1.11, 0.01, 100), "inconclusive"),
        (near(1, 0.1), Measured(1.09, 0.01, 100), "inconclusive"),
        (stated(low=1), Measured(1.81, 0.2, 100), "reproduced"),
        (stated(low=1), Measured(1.79, 0.2, 100), "inconclusive"),
        (stated(high=1), Measured(1.81, 0.2, 100), "differs"),
        (stated(high=1), Measured(1.81, 0.2, 99), "inconclusive"),
        (stated(high=1), Measured(2, corrected=0.5), "misprint"),
        (stated(high=1), Measured(2, corrected=1.5), "differs"),
        (stated(high=1), Measured(0.5, corrected=0.5), "reproduced"),
        (stated(high=1), Measured(np.nan), "inconclusive"),
    ],
)
def test_the_rule(expect, found, expected):
    assert verdict(expect, found) == expected


def test_only_reproduced_checks_count_toward_our_judgement():
    rows = [
        {"verdict": "reproduced", "limit": "document", "judges": "number"},
        {"verdict": "reproduced", "limit": "ours", "judges": "word"},
        {"verdict": "reproduced", "limit": "ours", "judges": "trend"},
        {"verdict": "reproduced", "limit": "ours"},  # Earlier ledgers lack the column.
        {"verdict": "differs", "limit": "ours", "judges": "word"},
    ]
    assert "3 of the 4 reproduced checks, and in 2 of those" in judgement(rows)
