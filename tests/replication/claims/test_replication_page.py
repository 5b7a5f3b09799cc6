"""The numbers that docs/replication.md quotes are those of the committed tables."""

import re

import numpy as np
import pytest
from ledger import COMMITTED, LEDGER, judged
from reference import ROOT

from sparselimits.compressibility.priors.families import Laplace
from sparselimits.compressibility.state_evolution import l1_limit
from sparselimits.numerics.crossings import last_fall
from sparselimits.pipeline.ledger.judging import judgement
from sparselimits.pipeline.ledger.rounding import number, with_error

TEXT = (ROOT / "docs/replication.md").read_text(encoding="utf-8")
PROSE = " ".join(TEXT.split())


def rows_of_tables():
    """Give each row of a Markdown table as a mapping from its headings to its cells."""
    for table in re.findall(r"(?:^\|.*\n)+", TEXT, re.MULTILINE):
        headings, _, *rows = (
            [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        yield from (dict(zip(headings, row, strict=True)) for row in rows)


def allowed(claim):
    low, high = number(claim.low), number(claim.high)
    return {"≤": f"≤ {high}", "≥": f"≥ {low}", "≈": f"{low} to {high}"}[claim.relation]


def test_the_tables_of_claims():
    rows = [row for row in rows_of_tables() if "Claim" in row]
    assert rows
    for row in rows:
        claim = LEDGER.loc[row["Claim"]]
        shown = row.get("Computed") or row["Result as read"]
        assert shown == with_error(claim.computed, np.nan_to_num(claim.stderr))
        if "Result corrected" in row:
            assert row["Result corrected"] == number(claim.corrected)
        if "We allow" in row:
            assert row["We allow"] == allowed(claim)
            assert all(each in claim.note for each in re.findall(r"\d+\.\d+", row["But"]))
    qualitative = LEDGER.query("judges != 'number' and verdict == 'reproduced'")
    assert {row["Claim"] for row in rows if "We allow" in row} == set(qualitative.index)


def test_the_table_of_photographs():
    shown = [row["scikit-image's photographs"] for row in rows_of_tables() if "Berkeley" in row]
    claims = LEDGER[LEDGER.figure == "paper/fig2"]
    assert shown == list(map(with_error, claims.computed, claims.stderr))


def test_the_counts():
    counts = LEDGER.verdict.value_counts()
    assert f"Of our {len(LEDGER)} checks, {counts.reproduced} are reproduced" in PROSE
    assert f"{counts.differs} differ, {counts.misprint} are misprints" in PROSE
    assert judgement(LEDGER.to_dict("records")) in PROSE


def test_the_numbers_in_the_prose():
    (apart,) = re.findall(
        r"δ = \S+ the curves are only \S+ apart", LEDGER.note["paper-l1-crossing"]
    )
    (rates,) = re.findall(r"\S+ < δ < \S+", " ".join(COMMITTED["paper/table1"].outcome))
    delta = np.linspace(0.7, 0.71, 3)
    crossing = last_fall(delta, l1_limit(Laplace(), delta) + delta - 1).position
    curves = COMMITTED["thesis/fig4_1"].pivot(
        index=["N", "M", "snr_db", "quantity"], columns="source", values="value"
    )
    within = np.ceil(1000 * (curves.simulation - curves.exact).abs().max()) / 1000
    assert apart in PROSE
    assert (
        re.findall(r"8,001.*? it is (\S+)", LEDGER.note["thesis-worst-amplification"])[0] in PROSE
    )
    assert rates in PROSE
    assert f"at {crossing:.3f} as N" in PROSE
    assert f"{within} of these formulas at all {len(curves)} points" in PROSE


@pytest.mark.parametrize("claim", ["thesis-theorem3-shift", "thesis-theorem4-shift"])
def test_the_exact_formulas_give_the_same_shift_as_the_simulation(claim):
    table = COMMITTED["thesis/fig4_1"].sort_values(["N", "M", "quantity", "snr_db"])
    table.loc[table.source == "simulation", "value"] = table[table.source == "exact"].value.array
    exact = judged(claim, {"thesis/fig4_1": table})["computed"]
    assert exact == pytest.approx(LEDGER.computed[claim], abs=4 * LEDGER.stderr[claim])
