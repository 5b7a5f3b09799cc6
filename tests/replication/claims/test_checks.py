"""The simulations that only the claims need."""

import numpy as np
import pandas as pd
import pytest
from ledger import COMMITTED
from project import table_of

from sparselimits.compressibility.curves import oracle_sparsity
from sparselimits.compressibility.priors.families import Laplace
from sparselimits.replication.experiments.checks import LONG_ORACLE, NO_SIGNAL, Experiment


def test_the_checks_are_the_committed_ones():
    checks = Experiment(trials=1000)
    found = table_of(checks)
    committed = COMMITTED["checks"]
    found = committed[["case", "outcome"]].merge(found, how="left")
    pd.testing.assert_frame_equal(found, committed, rtol=1e-9)


def test_the_long_oracle_is_told_the_best_k():
    N, m, k = LONG_ORACLE
    assert k == round(m * float(oracle_sparsity(Laplace(), m / N)))


def test_no_signal_gives_the_error_of_figure_1_2_in_loud_noise():
    checks = COMMITTED["checks"].set_index(["case", "outcome"])
    loud = COMMITTED["thesis/fig1_2"].query("sigma == 10").set_index("M")
    for case, size in NO_SIGNAL.items():
        error, denoised = checks.loc[case, "error"], loud.loc[size.M]
        noise = np.hypot(error.stderr, denoised.stderr)
        assert 1 - error.value == pytest.approx(denoised.mse, abs=4 * noise)
