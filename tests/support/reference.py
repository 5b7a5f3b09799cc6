"""Numbers computed apart from the package; see data/README.md."""

import csv
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import linprog

from sparselimits.compressibility import BreakEven, GeneralizedGaussian, Laplace, PowerTail

DATA = Path(__file__).parents[1] / "data"
ROOT = Path(__file__).parents[2]


def rows(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


RECORDS = {
    (int(row["N"]), int(row["M"])): float(row["min_angle_deg"])
    for row in rows("packing_records.csv")
}


def values(name):
    found = []
    for row in rows("reference_values.csv"):
        if row["name"] == name:
            pairs = (pair.split("=") for pair in row["parameters"].split())
            given = {
                key: text if text[0].isalpha() else int(text) if text.isdigit() else float(text)
                for key, text in pairs
            }
            stderr = float(row["stderr"] or 0)
            found.append(SimpleNamespace(**given, value=float(row["value"]), stderr=stderr))
    assert found, name
    return found


def prior_of(case):
    match case.prior:
        case "laplace":
            return Laplace()
        case "p_0":
            return BreakEven()
        case "generalized_gaussian":
            return GeneralizedGaussian(case.tau)
    return PowerTail(case.tau, case.s)


def assert_matches(name, compute):
    for case in values(name):
        assert compute(case) == pytest.approx(case.value, rel=1e-6, abs=0), case


def highs_norm(Phi, y):
    found = linprog(np.ones(2 * Phi.shape[1]), A_eq=np.hstack([Phi, -Phi]), b_eq=y)
    assert found.success
    return found.fun
