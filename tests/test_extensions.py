"""The experiments that go beyond the documents."""

import numpy as np
import pytest
from project import experiment, table_of

from sparselimits.experiments.extensions import regimes
from sparselimits.plots.extensions import beyond_one_atom as beyond_plot
from sparselimits.plots.extensions import decoders as decoders_plot
from sparselimits.plots.extensions import regimes as regimes_plot


def test_decoders_extension():
    table = table_of(experiment("extensions/decoders", N=64, step=16, s=4, trials=60))
    half = table.query("delta == 0.5").set_index(["prior", "decoder"]).error
    assert half["Laplace", "l1"] == half["Laplace", "map"] == pytest.approx(0.582, abs=0.06)
    assert half["Pareto, s = 4", "map"] != half["Pareto, s = 4", "l1"]
    assert len(decoders_plot.plot(table).axes) == 2


def test_regimes_extension_quantiles_match_the_samples():
    simulation = experiment(
        "extensions/regimes", N=[32, 64], delta=0.25, priors="cauchy", trials=25
    )
    errors = np.random.default_rng(0).lognormal(-2, 1, 5000)
    shares = (errors[:, None] <= regimes._LEVELS).mean(axis=0)
    for probability in (0.1, 0.5, 0.9):
        found = regimes.quantile(shares, errors.size, probability)["error"]
        assert found == pytest.approx(np.quantile(errors, probability), rel=0.01)
    assert len(regimes_plot.plot(table_of(simulation)).axes) == 1


def test_for_one_atom_all_methods_are_the_optimal_search():
    table = table_of(
        experiment(
            "extensions/beyond_one_atom",
            N=10,
            M=100,
            K=1,
            snr_db={"start": 0, "stop": 5, "step": 5},
            trials=300,
        )
    )
    found = {source: rows.value.to_numpy() for source, rows in table.groupby("source")}
    assert found["omp"] == pytest.approx(found["optimal"])
    assert found["lasso"] == pytest.approx(found["optimal"])
    assert found["optimal"][:2] == pytest.approx([0.58, 0.09], abs=0.09)
    assert len(beyond_plot.plot(table).axes) == 2
