"""Under other settings a claim follows the run, or says which settings it is about."""

import numpy as np
import pytest
from ledger import LEDGER, judged
from project import table_of

from sparselimits.project import load_settings

FEW = {"trials": 100}
# A figure, its changed settings, what the claims then say, and those claims that still apply.
CHANGES = [
    (
        "paper/fig1",
        {"N": 32, "cross_checks": 1, **FEW},
        "N = 256, and this run used 32.",
        {"oracle-beats-l1", "rate-10db", "rate-20db", "theorem4"},
    ),
    (
        "paper/fig5",
        {"kappa0": 0.3},
        "kappa0 = 0.18, and this run used 0.3.",
        {"weak-threshold", "laplace-g1"},
    ),
    (
        "thesis/fig1_2",
        {"N": 6, "M": [10, 80], **FEW},
        "N = 4, and this run used 6.",
        {"low-snr"},
    ),
    ("thesis/fig1_3", {"K": 1, "M": [10, 80], **FEW}, "K = 2, and this run used 1.", set()),
    (
        "thesis/fig4_1",
        {"snr_db": {"step": 15}, **FEW},
        "snr_db = (start = −10, stop = 35, step = 1), "
        "and this run used (start = −10, stop = 35, step = 15).",
        {"error-bound", "high-snr-random"},
    ),
]


def rows_under(figure, changes):
    """Compute a figure with these settings, and judge the claims about it."""
    group, name = figure.split("/")
    overrides = {group: {name: changes}}
    experiment = load_settings(overrides).figures(group)[figure]
    tables = {figure: table_of(experiment)}
    claims = LEDGER.index[LEDGER.figure == figure]
    return {claim.partition("-")[2]: judged(claim, tables, **overrides) for claim in claims}


@pytest.mark.parametrize(("figure", "changes", "reason", "general"), CHANGES)
def test_a_claim_names_its_setting_and_keeps_the_value(figure, changes, reason, general):
    for name, row in rows_under(figure, changes).items():
        assert np.isfinite(row["computed"]), name
        if name in general:
            assert "is about" not in row["reason"], name
        else:
            assert row["verdict"] == "inconclusive", name
            assert row["note"] == row["reason"] == f"This claim is about {reason}", name


def test_the_value_is_taken_at_the_setting_of_the_run():
    row = rows_under("paper/fig5", {"kappa0": 0.3})["no-guarantee"]
    assert row["computed"] == pytest.approx(1 - 0.3 * (1 + np.log(1 / 0.3)))


def test_other_sizes_of_figure_4_1_are_no_test_of_the_thesis():
    rows = rows_under("thesis/fig4_1", {"sizes": [{"N": 2, "M": 5}, {"N": 20, "M": 500}], **FEW})
    assert {row["verdict"] for row in rows.values()} == {"inconclusive"}
    assert all(row["reason"].startswith("This claim is about") for row in rows.values())
    assert rows["theorem3"]["computed"] > 0


def test_another_prior_is_no_test_of_the_paper():
    fig2 = {"berkeley": True, "pareto": {"s": 4}}
    assert judged("paper-student-fit", paper={"fig2": fig2})["verdict"] == "reproduced"
    assert judged("paper-pareto-fit", paper={"fig2": fig2})["reason"] == (
        "This claim is about pareto = (s = 2.69, scale = 8), and this run used (s = 4, scale = 8)."
    )
