"""Claims as a user adds them."""

import subprocess
import sys
import textwrap

import pytest
from ledger import COMMITTED, settings_with

from sparselimits.pipeline.ledger.judging import figures_in_claims, ledger
from sparselimits.pipeline.ledger.measuring import point
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import rounded, stated
from sparselimits.project import load_settings
from sparselimits.replication.claims import ours

FIGURES = list(load_settings({}).figures("paper", "thesis", "extensions"))


def one_claim(measure, document="ours", expect=None, **keywords):
    claims = Claims(document, "mine.py")
    keywords = {"id": "mine", **keywords}
    claims.computation("Here", "It holds.", "It", expect or stated(low=0), **keywords)(measure)
    return claims.all


def row_of(claims, tables=COMMITTED):
    (row,) = ledger(tables, settings_with(), claims=claims)
    return row


def test_the_example_in_the_docstring_is_judged():
    claims = Claims("ours", ours.__file__)
    example = "\n".join(line for line in ours.__doc__.splitlines() if line.startswith("    "))
    exec(textwrap.dedent(example), {"claims": claims})
    assert figures_in_claims(FIGURES, claims.all) == ["extensions/regimes"]
    row = row_of(claims.all)
    assert f" {row['id']} " in ours.__doc__
    assert (row["document"], row["verdict"]) == ("ours", "reproduced")
    assert row["computed"] == pytest.approx(1.1525, abs=4 * row["stderr"])  # The limit as N → ∞.


def test_a_document_may_have_any_name():
    def rate(run):
        return run.rows("paper/fig6", tau=1).delta0.iloc[0] ** 0.5

    row = row_of(one_claim(rate, "lee", rounded(0.385, 0.001), figure="paper/fig6"))
    assert (row["id"], row["figure"], row["verdict"]) == ("lee-mine", "paper/fig6", "reproduced")


def test_the_workflow_learns_of_every_table_that_a_claim_names():
    claims = one_claim(None, "paper", figure="paper/fig7", reads="extensions/decoders")
    found = figures_in_claims([*FIGURES, "paper/fig7"], claims)
    assert found == ["extensions/decoders", "paper/fig7"]


def test_learning_that_imports_neither_pandas_nor_numba():
    code = "import sys, sparselimits.replication.claims\n"
    code += "print({'pandas', 'numba'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_claim_about_a_study_waits_for_a_run_that_has_it():
    name = "studies/ecg/decoders"
    claims = one_claim(lambda run: len(run.rows(name)), figure=name)
    assert figures_in_claims(FIGURES, claims) == []
    assert row_of(claims)["reason"] == f"This run has no table {name}."
    assert figures_in_claims([*FIGURES, name], claims) == [name]
    assert row_of(claims, {name: COMMITTED["extensions/decoders"]})["verdict"] == "reproduced"


def test_a_table_that_was_not_built_leaves_a_claim_inconclusive():
    row = row_of(one_claim(lambda run: run.rows("extensions/regimes")), {})
    assert (row["verdict"], row["computed"]) == ("inconclusive", None)
    assert "`reads`" in row["note"]


def test_a_claim_about_other_settings_says_so_and_keeps_its_value():
    same, other = (
        row_of(one_claim(lambda run: 3, figure="paper/fig1", about={"N": N, "step": 4}))
        for N in (256, 128)
    )
    assert (same["verdict"], same["reason"]) == ("reproduced", "")
    assert (other["verdict"], other["computed"]) == ("inconclusive", 3)
    assert other["reason"] == "This claim is about N = 128, and this run used 256."


def test_a_missing_point_is_told_in_the_same_words():
    row = row_of(one_claim(lambda run: run.rows("thesis/fig4_1", N=10, M=50)))
    assert row["reason"] == "This claim is about M = 50, and this run used 100 and 1,000."
    row = row_of(one_claim(lambda run: run.rows("paper/fig6", tau=3)))
    assert row["reason"] == "This claim is about tau = 3, and this run used others from 0.1 to 2."


def test_a_computed_row_of_a_simulated_table_needs_no_trials():
    def oracle(run):
        return point(run.rows("paper/fig1", decoder="oracle").iloc[0], "error")

    row = row_of(one_claim(oracle))
    assert (row["verdict"], row["stderr"], row["trials"]) == ("reproduced", None, None)


def test_mistakes_name_the_claim_and_the_cause():
    with pytest.raises(ValueError, match=r"ours-mine .* 'regimes', .* extensions/regimes"):
        figures_in_claims(FIGURES, one_claim(None, figure="regimes"))
    with pytest.raises(ValueError, match=r"ours-mine .* 'extension/regimes', "):
        figures_in_claims(FIGURES, one_claim(None, reads="extension/regimes"))
    with pytest.raises(ValueError, match=r"ours-mine .* about n, but .* paper/fig1 are N, "):
        row_of(one_claim(lambda run: 1, figure="paper/fig1", about={"n": 256}))
    with pytest.raises(ValueError, match="ours-mine is about settings, so it needs a `figure`"):
        one_claim(None, about={"N": 256})
    with pytest.raises(ValueError, match=r"ours-mine .* no column 'shape', only tau, delta0"):
        row_of(one_claim(lambda run: run.rows("paper/fig6", shape=1)))
    with pytest.raises(ValueError, match="more than one claim has the id ours-mine"):
        ledger(COMMITTED, settings_with(), claims=one_claim(None) * 2)
    with pytest.raises(ValueError, match="'ours-50%' may have only letters"):
        one_claim(None, id="50%")
