"""The ledger, judged on the committed tables, and what docs/replication.md says of it."""

import itertools
import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from project import experiment, table_of
from reference import ROOT

from sparselimits.claims.ledger import CLAIMS, ledger
from sparselimits.claims.measuring import Run
from sparselimits.claims.thesis_random_frames import mismatch
from sparselimits.claims.verdicts import Measured, near, rounded, stated, verdict
from sparselimits.compressibility.curves import oracle_sparsity
from sparselimits.compressibility.priors.families import Laplace
from sparselimits.compressibility.state_evolution import l1_limit
from sparselimits.denoising.packings import line_packing
from sparselimits.experiments.checks import LONG_ORACLE
from sparselimits.experiments.checks import Experiment as Checks
from sparselimits.numerics.crossings import last_fall
from sparselimits.report.captions import caption
from sparselimits.report.notation import number, with_error
from sparselimits.storage.locations import TABLES
from sparselimits.storage.tables import read_table

COMMITTED = {str(path.relative_to(TABLES))[:-4]: read_table(path) for path in TABLES.rglob("*.csv")}
LEDGER = COMMITTED["claims"].set_index("id")
BY_ID = {claim.id: claim for claim in CLAIMS}
DOCS = (ROOT / "docs/replication.md").read_text(encoding="utf-8")


def judged(claim, berkeley=False, **tables):
    return BY_ID[claim].judge(
        Run(
            COMMITTED
            | {
                k if k in COMMITTED else f"{BY_ID[claim].document}/{k}": v
                for k, v in tables.items()
            },
            berkeley,
        )
    )


def changed(table, where, column, change):
    rows = COMMITTED[table].copy()
    chosen = rows.eval(where)
    assert chosen.any()
    rows.loc[chosen, column] = change(rows.loc[chosen, column])
    return {table: rows}


def times(factor):
    return partial(np.multiply, factor)


def test_the_committed_tables_give_the_committed_ledger():
    assert len(BY_ID) == len(CLAIMS)
    found = pd.DataFrame(ledger(COMMITTED)).replace("", np.nan).set_index("id")
    pd.testing.assert_frame_equal(found, LEDGER, check_dtype=False, rtol=1e-8, atol=1e-9)


def test_each_verdict_follows_from_its_own_row():
    margin = 4 * LEDGER.stderr.fillna(0)
    least, most = LEDGER.computed - margin, LEDGER.computed + margin
    outside = (most < LEDGER.low) | (least > LEDGER.high)
    rule = {
        "inconclusive": LEDGER.trials < 100,
        "reproduced": (LEDGER.low <= least) & (most <= LEDGER.high),
        "misprint": outside & LEDGER.corrected.between(LEDGER.low, LEDGER.high),
        "differs": outside,
    }
    assert list(np.select(list(rule.values()), list(rule), "inconclusive")) == list(LEDGER.verdict)


def test_no_verdict_is_near_turning_with_the_seed():
    """Four standard errors for the rule, and more than three for the next seed's luck."""
    noisy = LEDGER[LEDGER.stderr > 0]
    room = np.minimum((noisy.computed - noisy.low).abs(), (noisy.computed - noisy.high).abs())
    assert list(noisy.index[room < 7.5 * noisy.stderr]) == []


def test_each_row_says_what_it_rests_on():
    measured = LEDGER[LEDGER.computed.notna()]
    assert list(measured.stderr.notna()) == list(measured.basis == "simulation")
    assert list(LEDGER.correction.notna()) == list(LEDGER.basis == "reading")
    assert all((ROOT / source).is_file() for source in LEDGER.source)
    printed = LEDGER.published.dropna()
    assert printed.between(LEDGER.low[printed.index], LEDGER.high[printed.index]).all()
    assert printed.equals(printed.round(2))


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
    ("paper-lemma1", "paper/fig6", "tau == 1", "delta0", 1.15),
    ("paper-lemma1", "paper/fig6", "tau == 2", "delta0", 0.1),
    ("paper-samples-meet-g1", "checks", "outcome == 'g1'", "value", 1.01),
    ("paper-samples-meet-g2", "checks", "outcome == 'g2'", "value", 1.02),
    ("paper-samples-of-infinite-variance", "checks", "outcome == 'g2_heavy'", "value", 10),
    ("paper-least-squares-mean", "checks", "outcome == 'least_squares'", "value", 1.04),
    ("paper-oracle-mean", "checks", "outcome == 'oracle'", "value", 0.96),
    ("paper-theorem4", "checks", "case == 'long oracle'", "value", 1.09),
    ("thesis-theorem2", "checks", "case == 'basis with a mean'", "value", 0.6),
    ("thesis-lemma4", "checks", "case == 'wrong atoms'", "value", 0.95),
    ("thesis-high-snr", "thesis/fig1_2", "sigma == 0.001", "mse", 1.03),
    ("thesis-high-snr-two-atoms", "thesis/fig1_3", "sigma == 0.0001", "mse", 1.03),
    ("thesis-earlier-transition", "thesis/fig1_2", "M == 20", "sigma", 2),
    ("thesis-earlier-transition-two-atoms", "thesis/fig1_3", "M == 20", "sigma", 4),
    ("thesis-noise-amplification", "thesis/fig1_2", "M == 80", "mse", 0.8),
    ("thesis-noise-amplification-two-atoms", "thesis/fig1_3", "M == 80", "mse", 0.9),
    ("thesis-low-snr-grows-with-m", "thesis/fig1_2", "M == 20", "mse", 0.85),
    ("thesis-low-snr", "thesis/fig1_2", "M == 40", "mse", 1.1),
    ("thesis-theorem1", "thesis/fig3_1", "N == 6 and M == 8 and curve == 'random'", "error", 0.4),
    ("thesis-grassmannian-k1", "thesis/fig3_1", "K == 1 and curve == 'grassmannian'", "error", 2),
    ("thesis-grassmannian-k2", "thesis/fig3_1", "K == 2 and curve == 'grassmannian'", "error", 0.7),
    ("thesis-slopes-match", "thesis/fig3_1", "M == 100 and curve == 'random'", "error", 1.1),
    ("thesis-beta-angles", "thesis/fig3_1", "curve == 'random'", "error", 1.01),
    ("thesis-theorem3", "thesis/fig4_1", "N == 5 and source == 'estimate'", "value", 0.85),
    ("thesis-theorem4", "thesis/fig4_1", "N == 5 and source == 'estimate'", "value", 0.85),
    ("thesis-error-bound", "thesis/fig4_1", "N == 5 and snr_db == 15", "value", 2),
    ("thesis-high-snr-random", "thesis/fig4_1", "snr_db == 35", "value", 1.05),
]


@pytest.mark.parametrize(("claim", "table", "where", "column", "factor"), FAULTS)
def test_a_wrong_table_makes_a_claim_differ(claim, table, where, column, factor):
    assert LEDGER.verdict[claim] == "reproduced"
    assert judged(claim, **changed(table, where, column, times(factor)))["verdict"] == "differs"


def test_a_finite_variance_fails_the_claim_about_infinite_ones():
    swap = {"heavy tail": "light tail", "light tail": "heavy tail"}
    swapped = COMMITTED["checks"].replace(swap)
    assert judged("paper-compressible-case", checks=swapped)["verdict"] == "differs"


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
    table = pd.DataFrame({"decoder": "l1", "delta": delta, "error": error, "stderr": stderr})
    assert judged("paper-l1-crossing", fig1=table.assign(trials=trials, N=N))["verdict"] == expected


def test_the_student_shape_and_scale_are_judged_apart():
    def both(factor):
        tables = changed("paper/fig2", "curve == 'data'", ["magnitude", "stderr"], times(factor))
        return [judged(f"paper-student-{part}", True, **tables) for part in ("fit", "scale")]

    (shape, scale), (halved_shape, halved_scale) = both(1), both(0.5)
    assert [row["verdict"] for row in (shape, scale)] == ["reproduced", "differs"]
    assert halved_scale["verdict"] == "reproduced"
    assert halved_shape["computed"] == pytest.approx(shape["computed"])
    assert halved_scale["computed"] == pytest.approx(scale["computed"] / 2)


def test_other_settings_leave_claims_inconclusive_and_say_why():
    other_prior = COMMITTED["paper/fig2"].replace("Pareto, s = 2.69, λ = 8", "Pareto, s = 4, λ = 8")
    assert judged("paper-pareto-fit", True)["verdict"] == "reproduced"
    assert judged("paper-pareto-fit", True, fig2=other_prior)["verdict"] == "inconclusive"
    worst_size = COMMITTED["thesis/fig3_1"].query("N == 4 and M == 5")
    assert judged("thesis-grassmannian-k2", fig3_1=worst_size)["verdict"] == "inconclusive"
    for keep in (pd.DataFrame.head, pd.DataFrame.tail):
        scraps = {name: keep(table, 1) for name, table in COMMITTED.items()}
        for row in ledger(scraps, berkeley=True):
            assert row["verdict"] == LEDGER.verdict[row["id"]] or (
                row["verdict"] == "inconclusive" and row["note"]
            ), row["id"]


def test_the_counterexamples_against_values_found_another_way():
    largest = (np.random.default_rng(0).standard_normal((200_000, 10)) ** 2).max(axis=1)
    c = 10 ** (-2 / 9) * 0.1 ** (1 / 9)
    expected = {
        "thesis-theorem1-as-printed": (1 - largest.mean() / 10) / (0.9 * c / (1 - c)),
        "thesis-error-across-subspace": np.sin(np.radians(50)) / 2**0.5 / np.sin(np.radians(5)),
        "thesis-chi-squared-density": (105 / 16) ** 2 * np.pi,  # Γ(4.5)²
        "thesis-lemma3-upper-bound": 0.6015 / 0.5855,
    }
    assert dict(LEDGER.computed[list(expected)]) == pytest.approx(expected, rel=0.002)


def test_the_checks_are_the_committed_ones_and_use_the_best_k():
    found = table_of(Checks(trials=1000))
    pd.testing.assert_frame_equal(found, COMMITTED["checks"], rtol=1e-9)
    N, m, k = LONG_ORACLE
    assert k == round(m * float(oracle_sparsity(Laplace(), m / N)))


def test_table1_tells_a_tie_from_a_win():
    examples = [{"name": "break_even"}, {"name": "power_tail", "tau": 1, "s": 4}, "laplace"]
    assert list(table_of(experiment("paper/table1", examples=examples)).outcome) == [
        "the oracle only ties, at every δ",
        "the oracle wins at every δ",
        "least squares wins for δ < 0.149",
    ]


def test_the_grids_reach_faint_noise_and_catch_the_peak():
    for name, K in (("thesis/fig1_2", 1), ("thesis/fig1_3", 2)):
        curve = COMMITTED[name].query("M == 80")
        assert np.isclose(np.logspace(-3, 1, 33)[:, None], curve.sigma).any(axis=1).all()
        assert curve.mse.iloc[0] == pytest.approx(K / 4, abs=0.006)
        assert curve.mse.nlargest(2).std() < 0.01


@pytest.mark.parametrize("M", [40, 60])
def test_the_caption_counts_the_planes_behind_the_bump(M):
    pairs = line_packing(4, M).T[list(itertools.combinations(range(M), 2))]
    bases = np.linalg.qr(pairs.mT).Q
    projections = (bases @ bases.mT).reshape(len(pairs), -1)
    planes = round((1 / (projections @ projections.T > 2 - 1e-8).sum(axis=1)).sum())
    words = caption("thesis/fig3_1")["caption"].split()
    assert {f"{len(pairs):,}", f"{planes:,}"} <= set(words)


def test_the_docs_tables_of_claims_are_the_ledgers():
    rows = re.findall(r"^\| `((?:paper|thesis)-[\w-]+)` \|.*?([^|]+) \| ([^|]+) \|$", DOCS, re.M)
    assert {claim for claim, *_ in rows} > set(
        LEDGER.query("verdict in ('differs', 'misprint')").index
    )
    for claim, before, last in rows:
        row = LEDGER.loc[claim]
        assert last == with_error(row.computed, np.nan_to_num(row.stderr))
        if row.verdict == "misprint":
            assert before.strip() == number(row.corrected)
        if "grassmannian" in claim:
            assert before.strip() == row.note


def test_the_docs_other_numbers_are_the_tables():
    counts = pd.concat([LEDGER.verdict.value_counts(), LEDGER.basis.value_counts()])
    expected = [f"each of {len(LEDGER)} statements"]
    expected += [f"| `{name}` | {count} |" for name, count in counts.items()]
    expected += [
        f"| Theorem {theorem} | {size} | {mean:.3f} | {worst:.3f} | {shift:.1f} dB |"
        for theorem, quantity in ((3, "p_err"), (4, "mse"))
        for size, mean, worst, shift, *_ in mismatch(
            Run(COMMITTED, document="thesis"), quantity
        ).to_numpy()
    ]
    notes = " ".join(LEDGER.note.dropna())
    expected += [f"| {value} |" for value in re.findall(r"here give (\S+ ± [\d.]+\d)", notes)]
    expected += re.findall(r"δ = \S+ the curves are only \S+ apart", notes)
    expected += re.findall(r"\S+ < δ < \S+", " ".join(COMMITTED["paper/table1"].outcome))
    delta = np.linspace(0.7, 0.71, 3)
    expected += [f"at {last_fall(delta, l1_limit(Laplace(), delta) + delta - 1).position:.3f} as N"]
    curves = COMMITTED["thesis/fig4_1"].pivot(
        index=["N", "M", "snr_db", "quantity"], columns="source", values="value"
    )
    within = np.ceil(1000 * (curves.simulation - curves.exact).abs().max()) / 1000
    expected += [f"{within} of these formulas at all {len(curves)} points"]
    assert len(expected) == 23
    assert [text for text in expected if text not in DOCS] == []
