"""Each plot draws its table: every row, in the right panel, under the right label."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
import yaml
from drawn import assert_draws, colour_of, legend_of, title_of
from legibility import drawn_texts, faults

import sparselimits
from sparselimits.pipeline.plots import scales
from sparselimits.pipeline.storage.locations import PACKAGE
from sparselimits.readers import photographs
from sparselimits.replication.plots import formulas

DECODERS = {
    "least_squares": "least squares",
    "oracle": r"best oracle, $H(\delta)$",
    "l1": r"$\ell^1$, $N = 256$",
}

# One panel is enough for a test of the legend, and is quicker to draw.
ONE_PANEL = {
    "paper/fig2": "panel == 'a' and N == 64",
    "thesis/fig3_1": "panels == 'a'",
    "thesis/fig4_1": "quantity == 'mse'",
    "extensions/decoders": "prior == 'Laplace'",
    "extensions/regimes": "prior == 'Laplace'",
    "extensions/beyond_one_atom": "K == 2 and quantity == 'mse'",
}


@cache
def both(name):
    """A table and its figure, which the tests share and must not change."""
    return sparselimits.table(name), sparselimits.figure(name)


def notes(axes):
    return {text.get_text(): tuple(text.xy) for text in axes.texts}


def rings(figure):
    return [line.get_xydata()[0] for line in figure.axes[0].lines if len(line.get_xdata()) == 1]


def outlines(axes):
    """The corners of each patch, by its label."""
    return {patch.get_label(): {*map(tuple, patch.get_xy())} for patch in axes.patches}


def points(rows):
    return {*zip(rows.x, rows.y, strict=True)}


def test_paper_1_draws_each_decoder_and_marks_both_crossings():
    table, figure = both("paper/fig1")
    (axes,) = figure.axes
    for decoder, rows in table.groupby("decoder"):
        assert_draws(axes, rows, "delta", "error", DECODERS[decoder])
    assert axes.get_ylim()[1] > table.error.max()
    dashes = [legend_of(figure)[label].get_linestyle() for label in DECODERS.values()]
    assert dashes == ["-", "--", ":"]  # as the paper's caption has them
    oracle, l1 = rings(figure)
    assert oracle == pytest.approx([0.14871, 1 - 0.14871], abs=1e-4)  # δ₀ of the Laplace prior
    simulated = table[table.decoder == "l1"]
    assert np.interp(l1[0], simulated.delta, simulated.error) == pytest.approx(1 - l1[0])
    written = notes(axes)
    assert written[r"$\delta = 0.149$"][0] == oracle[0]
    assert written[rf"$\delta = {l1[0]:.3f}$"][0] == l1[0]
    levels = [written[f"SDR {decibels} dB"][1] for decibels in (3, 10, 20)]
    assert levels == pytest.approx([0.5, 0.1, 0.01], rel=0.003)


@pytest.mark.parametrize("name", ["map", "posterior_mean", "l1_limit"])
def test_paper_1_does_not_take_a_users_decoder_for_one_of_the_extensions(name):
    mine = pd.DataFrame({"decoder": name, "delta": [0.2, 0.8], "error": [0.9, 0.1], "N": 256})
    figure = sparselimits.figure("paper/fig1", pd.concat([sparselimits.table("paper/fig1"), mine]))
    assert_draws(figure.axes[0], mine, "delta", "error", name)


def test_rows_may_repeat_their_labels_as_they_do_after_concat():
    table, figure = both("extensions/beyond_one_atom")
    repeated = sparselimits.figure("extensions/beyond_one_atom", table.set_axis(table.index % 100))
    assert [axes.get_ylim() for axes in repeated.axes] == [axes.get_ylim() for axes in figure.axes]


@pytest.mark.parametrize("ratio", [0.5, 1 + 1e-12, 3], ids=["below", "tied", "above"])
def test_paper_1_marks_no_crossing_where_there_is_none(ratio):
    delta = np.linspace(0.1, 0.9, 9)
    errors = {"least_squares": 1 - delta, "oracle": (1 - delta) * np.where(delta < 0.5, ratio, 1)}
    errors["l1"] = ratio * (1 - delta)
    if ratio == 3:
        del errors["oracle"]
    table = pd.concat(
        pd.DataFrame({"decoder": name, "delta": delta, "error": error})
        for name, error in errors.items()
    )
    figure = sparselimits.figure("paper/fig1", table)
    assert rings(figure) == []
    assert figure.axes[0].get_ylim()[1] > table.error.max()
    assert faults(figure) == []


def test_paper_2_colours_each_model_like_its_own_data():
    table, figure = both("paper/fig2")
    models = {
        "a": r"Pareto $s = 2.69$, $\lambda = 8$",
        "b": r"Student $s = 2.64$, $\lambda = 4.5$",
        "c": r"Generalized Gaussian $\tau = 0.7$, $\lambda = 5$",
    }
    for axes, (panel, rows) in zip(figure.axes, table.groupby("panel"), strict=True):
        assert title_of(axes).startswith(f"({panel}) {rows.quantity.iloc[0]}")
        assert title_of(axes).endswith(models[panel])
        assert axes.get_xscale() == axes.get_yscale() == "log"
        for (N, curve), each in rows.groupby(["N", "curve"]):
            label = {"data": "data", "model": "the prior's expectation"}[curve]
            assert_draws(axes, each, "rank", "magnitude", label, f"{N**0.5:g} × {N**0.5:g}")
    colours = [colour_of(key) for label, key in legend_of(figure).items() if "×" in label]
    assert len(set(colours)) == table.N.nunique()


def test_paper_2_leaves_the_names_of_its_photographs_to_the_caption():
    _, figure = both("paper/fig2")
    drawn = " ".join(text.get_text() for text in drawn_texts(figure))
    captions = yaml.safe_load((PACKAGE / "replication/captions.yaml").read_bytes())
    for name in photographs.NAMES:
        assert name in captions["paper/fig2"]["choices"] and name not in drawn


def test_paper_3_draws_the_balls_beside_the_rays():
    table, figure = both("paper/fig3")
    shapes = {shape: points(rows) for shape, rows in table.groupby("shape")}
    balls, rays = figure.axes
    assert outlines(balls) == {
        r"weak $\ell^r$ ball": shapes["weak_ball"],
        r"$\ell^r$ ball": shapes["ball"],
    }
    assert list(outlines(rays).values()) == [shapes["rays"]]
    assert f"r = {table.r.max():g}$" in title_of(balls)
    assert f"epsilon = {table.epsilon.max():g}$" in title_of(rays)


def test_paper_4_draws_the_edges_of_each_ring():
    table, figure = both("paper/fig4")
    for shape, rows in table.groupby("shape"):
        edge = rows[["x", "y"]].to_numpy()
        (line,) = [each for each in figure.axes[0].lines if np.array_equal(each.get_xydata(), edge)]
        (key,) = [k for label, k in legend_of(figure).items() if f"ell^{shape[1]}$" in label]
        assert colour_of(line) == colour_of(key)


def test_paper_4_measures_each_radius_to_the_middle_of_its_ring():
    table, figure = both("paper/fig4")
    reach = table.groupby("shape").x.max()
    l1, l2 = (abs(text.xy[0] - text.xyann[0]) for text in figure.axes[0].texts if text.arrow_patch)
    assert l1 == pytest.approx((reach.l1_inner + reach.l1_outer) / 2)
    assert l2**2 == pytest.approx((reach.l2_inner**2 + reach.l2_outer**2) / 2)
    assert {"radius 1", r"radius $\sqrt{2/N} = 0.25$"} <= notes(figure.axes[0]).keys()


def test_paper_5_draws_the_curve_and_the_rectangle():
    table, figure = both("paper/fig5")
    labels = {"g1": r"$G_1(\kappa)$", "guarantee": r"upper bound on $1/C(\kappa/\delta, \delta)$"}
    for curve, rows in table.groupby("curve"):
        assert_draws(figure.axes[0], rows, "kappa", "value", labels[curve])
    assert notes(figure.axes[0]) == {r"$\kappa_0 = 0.18$": (0.18, 0)}


def test_paper_6_draws_one_curve_on_two_scales():
    table, figure = both("paper/fig6")
    assert [axes.get_yscale() for axes in figure.axes] == ["linear", "log"]
    for axes in figure.axes:
        assert_draws(axes, table, "tau", "delta0")
        assert_draws(axes, table[table.tau == 1], "tau", "delta0", r"Laplace, $\delta_0 = 0.149$")
        assert_draws(axes, table[table.tau == 2], "tau", "delta0", r"Gaussian, $\delta_0 = 0.571$")


@pytest.mark.parametrize("style", ["default", "column"])
def test_table_1_puts_each_example_and_its_outcome_under_its_regime(style):
    table = sparselimits.table("paper/table1")
    texts = sparselimits.figure("paper/table1", style=style).axes[0].texts
    cells = sorted(
        (text for text in texts if text.get_position()[0]), key=lambda t: t.get_position()
    )
    text = " ".join(cell.get_text() for cell in cells).replace(r", $\mathrm{E}X^4", "")
    regimes = text.split(r"$\mathrm{E}X^")[1:]
    assert [regime[:3] for regime in regimes] == ["2 =", "2 <", "4 <"]
    for row in table.itertuples():
        assert formulas.typeset(f"{row.example} {row.outcome}") in regimes[row.column - 1]


def test_thesis_1_1_draws_a_line_through_each_atom():
    table, figure = both("thesis/fig1_1")
    for axes, (M, atoms) in zip(figure.axes, table.groupby("M"), strict=True):
        assert title_of(axes).endswith(f"$M = {M}$")
        ends = {tuple(end) for end in axes.lines[-1].get_xydata() if np.isfinite(end).all()}
        assert ends == points(atoms) | points(-atoms[["x", "y"]])


@pytest.mark.parametrize("name, K", [("thesis/fig1_2", 1), ("thesis/fig1_3", 2)])
def test_thesis_1_2_and_1_3_draw_each_frame(name, K):
    table, figure = both(name)
    (axes,) = figure.axes
    for M, rows in table.groupby("M"):
        rows = rows[rows.sigma >= axes.get_xlim()[0]]
        assert_draws(axes, rows, "sigma", "mse", f"$M = {M}$")
    assert title_of(axes) == f"$N = 4$, $K = {K}$"
    assert notes(axes) == {"no gain": (1, 1), "$K/N$": (1, K / 4)}


def test_thesis_1_2_leaves_out_only_what_is_flat():
    table, figure = both("thesis/fig1_2")
    low, high = figure.axes[0].get_xlim()
    assert table.mse[table.sigma < 2 * low].to_numpy() == pytest.approx(1 / 4, rel=0.02)
    assert np.log(table.sigma[table.mse > 0.26].min() / low) < 0.25 * np.log(high / low)
    flat = table.query("M == 4 and sigma < 0.01")
    assert_draws(sparselimits.figure("thesis/fig1_2", flat).axes[0], flat, "sigma", "mse")


def test_thesis_3_1_has_a_look_for_each_family_and_the_printed_bound_in_one_panel():
    table, figure = both("thesis/fig3_1")
    labels = {
        "random": "random frames",
        "grassmannian": "Grassmannian frames",
        "bound": "bound (3.1)",
        "bound_zero_mean": "bound (3.2), corrected",
        "bound_as_printed": "bound (3.2), as printed",
    }
    titles = ["(a) $N = 4$", "(b) $N = 6$", "(c) $N = 10$", "(d) $K = 1$"]
    assert [title_of(axes) for axes in figure.axes] == titles
    for axes, panel in zip(figure.axes, "abcd", strict=True):
        shown = table[table.panels.str.contains(panel)]
        if panel != "d":
            shown = shown[shown.curve != "bound_as_printed"]
        curves = shown.groupby(["N", "K", "curve"])
        assert len(axes.lines) == len(curves)
        for (N, K, curve), rows in curves:
            family = f"$N = {N}$" if panel == "d" else f"$K = {K}$"
            line = assert_draws(axes, rows, "M", "error", labels[curve], family)
            marker = "" if "bound" in curve else legend_of(figure)[family].get_marker()
            assert line.get_marker() == marker
    keys = [key for label, key in legend_of(figure).items() if "=" in label]
    assert len({*map(colour_of, keys)}) == len({key.get_marker() for key in keys}) == 4


def test_thesis_3_1_shows_the_printed_bound_where_it_fails_most():
    table = sparselimits.table("thesis/fig3_1").query("N < 100")
    table = table.assign(panels=table.N.map({4: "a", 10: "b", 6: "c"}))
    panels = sparselimits.figure("thesis/fig3_1", table).axes
    dotted = [any(line.get_linestyle() == ":" for line in axes.lines) for axes in panels]
    assert dotted == [False, True, False]


def test_thesis_3_2_draws_each_vector_between_its_points():
    table, figure = both("thesis/fig3_2")
    point = {row.shape: (row.x, row.y) for row in table.itertuples()} | {"0": (0, 0)}
    axes, counterexample = figure.axes
    # Across the line at 50°, the error is sin 50° and the noise (−0.15, 0.66) has 0.539.
    assert re.findall(r"= ([\d.]+)", title_of(axes)) == ["0.766", "0.539"]
    assert re.findall(r"= ([\d.]+)", title_of(counterexample)) == ["0.766", "0"]
    for label, start, end in (
        ("$d$", "x", "counterexample_y"),
        (r"$\hat{d}_{T^\perp}$", "counterexample_y", "counterexample_estimate"),
    ):
        assert notes(counterexample)[label] == pytest.approx(np.add(point[start], point[end]) / 2)
    arrows = {(text.xyann, tuple(text.xy)) for text in axes.texts if text.arrow_patch}
    vectors = {
        "$x$": ("0", "x"),
        r"$\hat{x}_\mathrm{SA}$": ("0", "estimate"),
        "$d$": ("x", "y"),
        r"$\hat{d}$": ("x", "estimate"),
        r"$d - \hat{d}$": ("estimate", "y"),
    }
    for label, (start, end) in vectors.items():
        assert (point[start], point[end]) in arrows
        assert notes(axes)[label] == pytest.approx(np.add(point[start], point[end]) / 2)


def test_thesis_4_1_draws_each_quantity_in_its_own_panel():
    table, figure = both("thesis/fig4_1")
    p_err, mse = (table[table.quantity == quantity] for quantity in ("p_err", "mse"))
    labels = {"simulation": "simulation", "exact": "exact", "estimate": "Theorems 3 and 4"}
    panels = [
        (p_err, "(a) Probability", r"$p_\mathrm{err}$", "linear"),
        (p_err[p_err.value > 0], "(b) The same", r"$p_\mathrm{err}$", "log"),
        (mse, "(c) Normalized mean squared error", r"$E_\mathrm{MSE}$", "linear"),
    ]
    for axes, (shown, title, ylabel, scale) in zip(figure.axes, panels, strict=True):
        assert title_of(axes).startswith(title)
        assert (axes.get_ylabel(), axes.get_yscale()) == (ylabel, scale)
        for (N, M, source), rows in shown.groupby(["N", "M", "source"]):
            assert_draws(axes, rows, "snr_db", "value", labels[source], f"$N = {N}$, $M = {M}$")


def test_thesis_4_2_breaks_each_curve_at_its_jump():
    table, figure = both("thesis/fig4_2")
    for (critical, _), rows in table.groupby(["gamma_crit", table.gamma > table.gamma_crit]):
        label = rf"$\gamma_\mathrm{{crit}} = {critical:g}$"
        assert_draws(figure.axes[0], rows, "gamma", "mse", label)
    assert notes(figure.axes[0]) == {"no gain": (1, 1)}


@pytest.mark.parametrize(
    "name, column, x, y",
    [
        ("paper/fig1", "decoder", "delta", "error"),
        ("paper/fig2", "curve", "rank", "magnitude"),
        ("paper/fig3", "shape", "x", "y"),
        ("paper/fig4", "shape", "x", "y"),
        ("paper/fig5", "curve", "kappa", "value"),
        ("thesis/fig1_2", "frame", "sigma", "mse"),
        ("thesis/fig3_1", "curve", "M", "error"),
        ("thesis/fig3_2", "shape", "x", "y"),
        ("thesis/fig4_1", "source", "snr_db", "value"),
        ("extensions/decoders", "decoder", "delta", "error"),
        ("extensions/regimes", "statistic", "N", "error"),
        ("extensions/beyond_one_atom", "source", "snr_db", "value"),
    ],
)
def test_one_row_of_an_unknown_curve_is_drawn_under_its_own_name(name, column, x, y):
    table = sparselimits.table(name)
    table = table.query(ONE_PANEL[name]) if name in ONE_PANEL else table
    row = table.iloc[[1]].assign(**{column: r"_my $\x$ at 5%", y: 0.4321})
    figure = sparselimits.figure(name, pd.concat([table, row]), "column")
    key = legend_of(figure)[r"_my \$\x\$ at 5%"]  # matplotlib shows \$ as $
    lines = [line for axes in figure.axes for line in axes.lines]
    line = next(each for each in lines if np.array_equal(each.get_xydata(), row[[x, y]]))
    assert line.get_marker() == key.get_marker() != "None"
    assert line.get_markersize() > 0
    if name == "paper/fig1":  # All figures share the code of the legend, and drawing is slow.
        assert faults(figure) == []


def test_rows_may_come_in_any_order():
    table = sparselimits.table("paper/fig1").sample(frac=1, random_state=0)
    figure = sparselimits.figure("paper/fig1", table)
    for decoder, rows in table.groupby("decoder"):
        assert_draws(figure.axes[0], rows, "delta", "error", DECODERS[decoder])
    assert len(rings(figure)) == 2


def test_long_names_wrap_and_stay_text():
    table = sparselimits.table("paper/fig2")
    table = table[(table.panel == "a") & (table.N == 64)].assign(
        quantity="from $HOME/" + "photographs_" * 15 + "$_x", model="prices in $ and in $^ " * 4
    )
    figure = sparselimits.figure("paper/fig2", table, "column")
    assert faults(figure) == []
    shown = "".join(text.get_text() for text in drawn_texts(figure))
    assert r"from\$HOME/" + "photographs_" * 15 + r"\$_x" in "".join(shown.split())


@pytest.mark.parametrize(
    "name, column, y, factor",
    [
        ("paper/fig1", "decoder", "error", 4),
        ("paper/fig1", "decoder", "error", 1e40),
        ("thesis/fig1_2", "frame", "mse", 1e3),
    ],
)
def test_a_method_that_diverges_shows_without_flattening_the_rest(name, column, y, factor):
    table = sparselimits.table(name)
    last = table[table[column] == table[column].iloc[-1]]
    wild = last.assign(**{column: "mine", y: factor * last[y]})
    figure = sparselimits.figure(name, pd.concat([table, wild]), "column")
    assert faults(figure) == []
    (axes,) = figure.axes
    to_panel = axes.transData + axes.transAxes.inverted()
    zero, one, highest = to_panel.transform([(1, 0), (1, 1), (1, wild[y].max())])[:, 1]
    assert zero >= 0 and one - zero > 0.5 and highest < 1
    assert axes.get_ylabel().endswith("(logarithmic above 1)")
    scales.log_y(axes)
    assert "logarithmic" not in axes.get_ylabel()


def test_a_line_of_one_point_shows():
    table = sparselimits.table("thesis/fig3_1")
    figure = sparselimits.figure("thesis/fig3_1", table[(table.M == 10) & (table.N == 4)])
    assert all(line.get_marker() for line in figure.axes[0].lines)
