"""The extensions' plots, and a dictionary's bounds, draw their tables."""

import pandas as pd
import pytest
from drawn import assert_draws, colour_of, legend_of, title_of
from legibility import STYLES, faults
from matplotlib.container import BarContainer

import sparselimits


def test_decoders_has_a_panel_for_each_prior():
    table = sparselimits.table("extensions/decoders")
    figure = sparselimits.figure("extensions/decoders")
    labels = {
        "least_squares": "least squares",
        "oracle": r"best oracle, $H(\delta)$",
        "l1": r"$\ell^1$, $N = 256$",
        "l1_limit": r"$\ell^1$, $N \to \infty$",
        "map": "MAP (a local optimum), $N = 256$",
        "posterior_mean": r"posterior mean, $N \to \infty$",
    }
    for axes, (prior, rows) in zip(figure.axes, table.groupby("prior", sort=False), strict=True):
        assert title_of(axes).replace("$", "").endswith(f") {prior}")
        assert axes.get_ylim()[1] > rows.error.max()
        for decoder, each in rows.groupby("decoder"):
            assert_draws(axes, each, "delta", "error", labels[decoder])


def test_regimes_has_a_panel_for_each_prior_with_its_deciles_shaded():
    table = sparselimits.table("extensions/regimes")
    figure = sparselimits.figure("extensions/regimes")
    labels = {
        "mean": "mean",
        "median": "median",
        "predicted_mean": "mean, predicted",
        "predicted_median": "median, predicted",
        "limit": r"$N \to \infty$",
    }
    for axes, (prior, rows) in zip(figure.axes, table.groupby("prior", sort=False), strict=True):
        assert title_of(axes).replace("$", "").endswith(f") {prior} {rows.regime.iloc[0]}")
        paths = [path for each in axes.collections for path in each.get_paths()]
        corners = {tuple(corner) for path in paths for corner in path.vertices}
        for statistic, each in rows.groupby("statistic"):
            if statistic.endswith(("q10", "q90")):
                assert {*zip(each.N, each.error, strict=True)} <= corners
            else:
                assert_draws(axes, each, "N", "error", labels[statistic])


def test_beyond_one_atom_has_a_panel_for_each_quantity_and_K():
    table = sparselimits.table("extensions/beyond_one_atom")
    figure = sparselimits.figure("extensions/beyond_one_atom")
    labels = {
        "optimal": "optimal search",
        "omp": "orthogonal matching pursuit",
        "lasso": "LASSO, $K$ largest refitted",
        "lasso_plain": "LASSO, as it is",
        "optimal_equal": "optimal search, equal coefficients",
        "estimate": "Theorems 3 and 4",
        "zero": "guessing zero",
    }
    ylabels = {"p_err": r"$p_\mathrm{err}$", "mse": r"$E_\mathrm{MSE}$"}
    panels = {(axes.get_ylabel(), title_of(axes).rpartition(", ")[2]): axes for axes in figure.axes}
    for (quantity, K, source), rows in table.groupby(["quantity", "K", "source"]):
        axes = panels[ylabels[quantity], f"$K = {K}$"]
        assert_draws(axes, rows, "snr_db", "value", labels[source])


@pytest.mark.parametrize("style", STYLES)
def test_bounds_has_a_bar_for_each_row(style):
    table = pd.DataFrame(
        {
            "frame": ["dictionary"] * 3 + ["random"] * 3,
            "curve": ["measured", "theorem2", "theorem1"] * 2,
            "error": [0.3, 0.15, 0.12, 0.33, 0.14, 0.12],
            "stderr": [0.004, 0.002, None, 0.005, 0.001, None],
        }
    ).assign(N=8, M=30, K=2)
    figure = sparselimits.figure("studies/bounds", table, style)
    assert faults(figure) == []
    (axes,) = figure.axes
    names = [label.get_text()[:9] for label in axes.get_yticklabels()]
    families = [each for each in axes.containers if isinstance(each, BarContainer)]
    labels = ["your dictionary", "random frame"]
    for bars, label, (_, rows) in zip(families, labels, table.groupby("frame"), strict=True):
        assert colour_of(bars[0]) == colour_of(legend_of(figure)[label])
        assert [bar.get_width() for bar in bars] == list(rows.error)
        places = [names[round(bar.get_center()[1])] for bar in bars]
        assert places == ["measured", "Theorem 2", "Theorem 1"]
        lengths = [end[0] - start[0] for start, end in bars.errorbar[2][0].get_segments()]
        assert lengths == pytest.approx(list(4 * rows.stderr.fillna(0)))
