"""The documents' claims: each follows its table, and its number agrees with a second method."""

import numpy as np
import pandas as pd
import pytest
import scipy
from ledger import BY_ID, COMMITTED, LEDGER, judged, settings_with

from sparselimits.compressibility.curves import oracle_error
from sparselimits.compressibility.priors.families import PowerTail
from sparselimits.pipeline.ledger.judging import ledger
from sparselimits.replication.claims import paper_regimes
from sparselimits.replication.claims.paper_theory import least_squares_strays
from sparselimits.replication.experiments.checks import growing_length

DOCUMENTS_CLAIMS = [BY_ID[name] for name in LEDGER.index]
BERKELEY = {"paper": {"fig2": {"berkeley": True}}}


def scaled(table, where, column, factor):
    rows = COMMITTED[table].copy()
    chosen = rows.eval(where)
    assert chosen.any()
    rows.loc[chosen, column] *= factor
    return {table: rows}


def test_the_committed_tables_give_the_committed_ledger():
    found = pd.DataFrame(ledger(COMMITTED, settings_with(), claims=DOCUMENTS_CLAIMS))
    found = found.replace("", np.nan).set_index("id")
    pd.testing.assert_frame_equal(found, LEDGER, check_dtype=False, rtol=1e-8, atol=1e-9)


def test_each_verdict_follows_from_its_own_row():
    margin = 4 * LEDGER.stderr.fillna(0)
    least, most = LEDGER.computed - margin, LEDGER.computed + margin
    outside = (most < LEDGER.low) | (least > LEDGER.high)
    rule = {
        "inconclusive": (LEDGER.trials < 100) | LEDGER.reason.str.contains("is about", na=False),
        "reproduced": (LEDGER.low <= least) & (most <= LEDGER.high),
        "misprint": outside & LEDGER.corrected.between(LEDGER.low, LEDGER.high),
        "differs": outside,
    }
    assert list(np.select(list(rule.values()), list(rule), "inconclusive")) == list(LEDGER.verdict)


# Each line names a claim, and a factor by which part of its table could be wrong.
FAULTS = [
    ("paper-oracle-beats-l1", "paper/fig1", "decoder == 'l1' and delta == 0.5", "error", 0.4),
    ("paper-rate-10db", "paper/fig1", "decoder == 'oracle'", "error", 1.6),
    ("paper-rate-20db", "paper/fig1", "decoder == 'oracle'", "error", 8),
    ("paper-no-guarantee", "paper/fig5", "curve == 'g1'", "value", 0.97),
    ("paper-weak-threshold", "paper/fig5", "curve == 'g1'", "value", 1.03),
    ("paper-laplace-g1", "paper/fig5", "kappa == 0.5", "value", 1.000001),
    ("paper-delta0-laplace", "paper/fig6", "tau == 1", "delta0", 0.166 / 0.1487),
    ("paper-delta0-image-fit", "paper/fig6", "tau == 0.7", "delta0", 0.8),
    ("paper-delta0-positive", "paper/fig6", "tau == 0.1", "delta0", 0),
    ("paper-delta0-monotone", "paper/fig6", "tau == 1.5", "delta0", 0.9),
    ("paper-samples-meet-g1", "checks", "outcome == 'g1'", "value", 1.01),
    ("paper-samples-meet-g2", "checks", "outcome == 'g2'", "value", 1.02),
    ("paper-samples-of-infinite-variance", "checks", "outcome == 'g2_heavy'", "value", 10),
    ("paper-least-squares-mean", "checks", "outcome == 'least_squares'", "value", 1.04),
    ("paper-oracle-mean", "checks", "outcome == 'oracle'", "value", 0.96),
    ("paper-theorem4", "checks", "case == 'long oracle'", "value", 1.09),
    ("thesis-theorem2", "checks", "case == 'basis with a mean'", "value", 0.6),
    ("thesis-lemma4", "checks", "case == 'wrong atoms'", "value", 0.95),
    ("thesis-high-snr", "thesis/fig1_2", "sigma == 0.001", "mse", 1.07),
    ("thesis-high-snr-two-atoms", "thesis/fig1_3", "sigma == 0.0001", "mse", 1.07),
    ("thesis-earlier-transition", "thesis/fig1_2", "M == 20", "sigma", 2),
    ("thesis-earlier-transition-two-atoms", "thesis/fig1_3", "M == 20", "sigma", 4),
    ("thesis-noise-amplification", "thesis/fig1_2", "M == 80", "mse", 0.8),
    ("thesis-noise-amplification-two-atoms", "thesis/fig1_3", "M == 80", "mse", 0.9),
    ("thesis-low-snr-grows-with-m", "thesis/fig1_2", "M == 20", "mse", 0.85),
    ("thesis-theorem1", "thesis/fig3_1", "N == 6 and M == 8 and curve == 'random'", "error", 0.4),
    ("thesis-grassmannian-k1", "thesis/fig3_1", "K == 1 and curve == 'grassmannian'", "error", 2),
    ("thesis-grassmannian-k2", "thesis/fig3_1", "K == 2 and curve == 'grassmannian'", "error", 0.7),
    ("thesis-slopes-match", "thesis/fig3_1", "M == 100 and curve == 'random'", "error", 1.1),
    ("thesis-beta-angles", "thesis/fig3_1", "curve == 'random'", "error", 1.01),
    ("thesis-theorem3", "thesis/fig4_1", "N == 5 and source == 'estimate'", "value", 0.85),
    ("thesis-theorem4", "thesis/fig4_1", "N == 5 and source == 'estimate'", "value", 0.85),
    ("thesis-error-bound", "thesis/fig4_1", "N == 5 and snr_db == 15", "value", 2),
    ("thesis-high-snr-random", "thesis/fig4_1", "snr_db == 35", "value", 1.05),
    ("thesis-low-snr", "checks", "case == 'no signal 4x40' and outcome == 'error'", "value", 0.3),
    ("thesis-low-snr", "checks", "case == 'no signal 4x40' and outcome == 'entropy'", "value", 0.6),
    ("thesis-useful-approximation", "thesis/fig3_1", "curve == 'bound' and K == 2", "error", 4),
    ("thesis-theorem3-shift", "thesis/fig4_1", "M == 100 and source == 'estimate'", "value", 0.7),
    ("thesis-theorem4-shift", "thesis/fig4_1", "M == 100 and source == 'estimate'", "value", 0.85),
    ("paper-compressible-case", "checks", "case == 'heavy tail' and outcome == 'long'", "value", 3),
    ("paper-compressible-new-range", "checks", "case == 'image tail' and value < 0.7", "value", 2),
]


@pytest.mark.parametrize(("claim", "table", "where", "column", "factor"), FAULTS)
def test_a_wrong_table_makes_a_claim_differ(claim, table, where, column, factor):
    assert LEDGER.verdict[claim] == "reproduced"
    assert judged(claim, scaled(table, where, column, factor))["verdict"] == "differs"


def test_none_of_those_verdicts_is_near_turning_with_the_seed():
    """The rule takes four standard errors, which leaves over three for another seed's luck."""
    noisy = LEDGER.loc[[claim for claim, *_ in FAULTS] + ["paper-l1-crossing"]].query("stderr > 0")
    room = np.minimum((noisy.computed - noisy.low).abs(), (noisy.computed - noisy.high).abs())
    assert list(noisy.index[room < 7.5 * noisy.stderr]) == []


@pytest.mark.parametrize("claim", ["thesis-theorem3-shift", "thesis-theorem4-shift"])
@pytest.mark.parametrize("decibels", [-2, 2])
def test_an_estimate_that_is_shifted_by_two_decibels_differs(claim, decibels):
    table = COMMITTED["thesis/fig4_1"].copy()
    for _, curve in table.query("source == 'estimate'").groupby(["N", "M", "quantity"]):
        table.loc[curve.index, "value"] = np.interp(
            curve.snr_db + decibels, curve.snr_db, curve.value
        )
    assert judged(claim, {"thesis/fig4_1": table})["verdict"] == "differs"


def test_the_shift_of_a_copy_of_the_estimate_is_how_far_it_was_moved():
    table = COMMITTED["thesis/fig4_1"].copy()
    for _, curves in table.groupby(["N", "M", "quantity"]):
        estimate, simulated = (curves[curves.source == s] for s in ("estimate", "simulation"))
        table.loc[simulated.index, "value"] = estimate.value.shift().bfill().to_numpy()
    assert judged("thesis-theorem4-shift", {"thesis/fig4_1": table})["computed"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("claim", "case"),
    [("paper-compressible-case", "heavy tail"), ("paper-compressible-new-range", "image tail")],
)
def test_a_finite_variance_does_not_pass_for_an_infinite_one(claim, case):
    swapped = COMMITTED["checks"].replace({case: "light tail", "light tail": case})
    assert judged(claim, {"checks": swapped})["verdict"] == "differs"


def test_a_barely_finite_variance_passes_as_the_note_admits():
    rng = np.random.default_rng(0)
    short, long = np.mean([growing_length(PowerTail(1, 3.05), rng) for _ in range(400)], axis=0)
    assert LEDGER.high["paper-compressible-case"] < long / short
    assert long / short < LEDGER.high["paper-compressible-new-range"]
    assert "s = 3.05 passes too" in LEDGER.note["paper-compressible-new-range"]


@pytest.mark.parametrize("guess", ["1 - K / N", "1 / M"])
def test_a_guess_that_ignores_m_or_k_is_no_useful_approximation(guess):
    table = COMMITTED["thesis/fig3_1"].copy()
    table.loc[table.curve == "bound", "error"] = table.eval(guess)
    assert judged("thesis-useful-approximation", {"thesis/fig3_1": table})["verdict"] == "differs"


def test_the_correlation_and_its_error_against_numpy():
    rows = COMMITTED["thesis/fig3_1"].query("N == 10")
    rows = rows.query("curve == 'random'").merge(rows.query("curve == 'bound'"), on=["M", "K"])

    def correlation(errors):
        return np.corrcoef(np.log(errors), np.log(rows.error_y))[0, 1]

    nudged = [correlation(rows.error_x + nudge) for nudge in np.diag(rows.stderr_x)]
    claim = LEDGER.loc["thesis-useful-approximation"]
    assert claim.computed == pytest.approx(correlation(rows.error_x))
    assert claim.stderr == pytest.approx(np.abs(nudged - claim.computed).sum(), rel=0.02)


def test_the_error_across_the_subspace_follows_the_angle_and_has_no_bound():
    row = judged("thesis-error-across-subspace", thesis={"fig3_2": {"angle": 30}})
    assert (row["computed"], row["verdict"]) == (np.inf, "differs")
    assert "the error is 0.500 and the noise 0." in row["note"]


@pytest.mark.parametrize("power", [0.7, 1.1])
def test_lemma_1_fails_with_a_wrong_oracle(power, monkeypatch):
    monkeypatch.setattr(paper_regimes, "oracle_error", lambda p, d: oracle_error(p, d**power))
    assert judged("paper-lemma1")["verdict"] == "differs"


@pytest.mark.parametrize(
    ("crossing", "stderr", "trials", "expected"),
    [
        (0.72, 0.0005, 5000, "differs"),
        (0.65, 0.0005, 5000, "reproduced"),
        (0.72, 0.02, 5000, "inconclusive"),
        (0.72, 0.0005, 50, "inconclusive"),
    ],
)
def test_the_crossing_follows_the_table(crossing, stderr, trials, expected):
    delta = np.arange(1, 64) / 64
    error = 1 - delta + 0.3 * (crossing - delta)
    table = pd.DataFrame({"decoder": "l1", "delta": delta, "error": error, "stderr": stderr})
    assert (
        judged("paper-l1-crossing", {"paper/fig1": table.assign(trials=trials)})["verdict"]
        == expected
    )


def test_the_student_shape_and_scale_are_judged_apart():
    def both(factor):
        tables = scaled("paper/fig2", "curve == 'data'", ["magnitude", "stderr"], factor)
        return [judged(f"paper-student-{part}", tables, **BERKELEY) for part in ("fit", "scale")]

    (shape, scale), (halved_shape, halved_scale) = both(1), both(0.5)
    assert [row["verdict"] for row in (shape, scale)] == ["reproduced", "differs"]
    assert halved_scale["verdict"] == "reproduced"
    assert halved_shape["computed"] == pytest.approx(shape["computed"])
    assert halved_scale["computed"] == pytest.approx(scale["computed"] / 2)


def test_one_badly_fitted_size_fails_only_the_claim_about_every_size():
    tables = scaled("paper/fig2", "curve == 'data' and N == 1024", ["magnitude", "stderr"], 4)
    one, every = (
        judged(f"paper-pareto-fit{end}", tables, **BERKELEY) for end in ("", "-every-size")
    )
    assert (one["verdict"], every["verdict"]) == ("reproduced", "differs")
    assert "32 × 32" in every["note"]


def test_scraps_of_tables_leave_claims_inconclusive_and_say_why():
    worst_size = {"thesis/fig3_1": COMMITTED["thesis/fig3_1"].query("N == 4 and M == 5")}
    for claim in ("thesis-grassmannian-k2", "thesis-useful-approximation"):
        assert judged(claim, worst_size)["verdict"] == "inconclusive"
    reading_a_figure = {claim for claim, table, *_ in FAULTS if table != "checks"}
    for keep in (pd.DataFrame.head, pd.DataFrame.tail):
        scraps = {name: keep(table, 1) for name, table in COMMITTED.items()}
        for claim in reading_a_figure:
            row = judged(claim, scraps)
            assert row["verdict"] == "reproduced" or row["reason"], claim


@pytest.mark.parametrize(
    "claim",
    [
        "paper-g1-for-g2",
        "paper-table1-heading",
        "thesis-theorem1-as-printed",
        "thesis-chi-squared-density",
        "thesis-angle-density",
        "thesis-theorem5-in-words",
    ],
)
def test_a_misprint_carries_both_formulas(claim):
    row = LEDGER.loc[claim]
    assert row.verdict == "misprint"
    assert row.printed_formula.strip() != row.corrected_formula.strip()


def test_values_against_those_found_another_way():
    largest = (np.random.default_rng(0).standard_normal((200_000, 10)) ** 2).max(axis=1)
    c = 10 ** (-2 / 9) * 0.1 ** (1 / 9)
    expected = {
        "thesis-theorem1-as-printed": (1 - largest.mean() / 10) / (0.9 * c / (1 - c)),
        "thesis-chi-squared-density": (105 / 16) ** 2 * np.pi,  # Γ(4.5)².
        "thesis-lemma3-upper-bound": 0.6015 / 0.5855,
        # The density 2/(π(1 + x²)²) has 1 − H(δ) ≈ 8√δ/(3π) at small δ.
        "paper-table1-heading": 8000 / (3 * np.pi),
    }
    assert dict(LEDGER.computed[list(expected)]) == pytest.approx(expected, rel=0.002)


def test_the_slack_of_bound_6_13_against_its_series():
    """At small ε the ratio is 1 − ε(1 − r/(2r + 2)), which is largest for the largest N."""
    r = 199 / 2
    slack = 1 - LEDGER.computed["thesis-lemma3-lower-bound"]
    assert slack == pytest.approx(0.001 * (1 - r / (2 * r + 2)), rel=0.002)


def test_the_beta_tail_of_25_against_real_least_squares():
    N, m, epsilon, trials = 16, 10, 0.4, 10_000
    rng = np.random.default_rng(0)
    Phi, x = rng.standard_normal((trials, m, N)), rng.laplace(size=N)
    estimates = np.linalg.pinv(Phi) @ Phi @ x
    ratios = ((estimates - x) ** 2).sum(axis=1) / (x @ x) / (1 - m / N)
    strayed = np.mean((ratios < 1 - epsilon) | (ratios > 1 / (1 - epsilon)))
    assert least_squares_strays(N, m, epsilon) == pytest.approx(strayed, abs=0.015)


def test_the_predicted_error_at_s_3_against_linear_programs():
    N, m, rng = 256, 32, np.random.default_rng(0)
    x = scipy.stats.lomax(2).ppf((np.arange(N) + 0.5) / N)
    errors = []
    for Phi in rng.standard_normal((30, m, N)):
        parts = scipy.optimize.linprog(np.ones(2 * N), A_eq=np.hstack([Phi, -Phi]), b_eq=Phi @ x).x
        errors.append(((parts[:N] - parts[N:] - x) ** 2).sum() / (x @ x))
    assert paper_regimes.typical_l1_error(3, N) == pytest.approx(np.mean(errors), rel=0.12)


def test_the_grids_reach_faint_noise_and_catch_the_peak():
    for name, K in (("thesis/fig1_2", 1), ("thesis/fig1_3", 2)):
        curve = COMMITTED[name].query("M == 80")
        assert np.isclose(np.logspace(-3, 1, 33)[:, None], curve.sigma).any(axis=1).all()
        assert curve.mse.iloc[0] == pytest.approx(K / 4, abs=0.006)
        top = curve.mse.argmax()
        parabola = np.polyfit([-1, 0, 1], curve.mse.iloc[top - 1 : top + 2], 2)
        assert np.polyval(parabola, np.linspace(-1, 1)).max() - curve.mse.max() < 0.005
