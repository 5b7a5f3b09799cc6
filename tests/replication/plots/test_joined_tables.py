"""Tables of runs with different settings are drawn apart or refused, but never as one curve."""

import pandas as pd
import pytest
from drawn import assert_draws, colour_of, legend_of, title_of
from legibility import faults
from project import experiment, table_of

import sparselimits


def joined(name, other):
    return sparselimits.figure(name, pd.concat([sparselimits.table(name), other]))


def test_figure_1_has_a_curve_for_each_length():
    table = sparselimits.table("paper/fig1")
    l1 = table[table.decoder == "l1"]
    # These rates lie between the table's own, so only N tells the two runs apart.
    shorter = l1[::3].assign(N=100, delta=l1.delta + 0.001, error=1.1 * l1.error)
    figure = joined("paper/fig1", pd.concat([table[table.decoder != "l1"], shorter]))
    (axes,) = figure.axes
    first = assert_draws(axes, l1, "delta", "error", r"$\ell^1$, $N = 256$")
    second = assert_draws(axes, shorter, "delta", "error", r"$\ell^1$, $N = 100$")
    assert colour_of(first) != colour_of(second) and first.get_marker() != second.get_marker()
    assert_draws(axes, table[table.decoder == "least_squares"], "delta", "error", "least squares")
    assert faults(figure) == []


def test_a_users_decoder_is_split_too_even_where_its_length_is_missing():
    mine = pd.DataFrame({"decoder": "AMP", "delta": [0.2, 0.8], "error": [0.9, 0.1]})
    longer = mine.assign(N=512, error=[0.8, 0.05])
    (axes,) = joined("paper/fig1", pd.concat([mine, longer])).axes
    assert_draws(axes, mine, "delta", "error", "AMP")
    assert_draws(axes, longer, "delta", "error", "AMP, $N = 512$")


def test_the_decoders_have_a_curve_for_each_length():
    table = sparselimits.table("extensions/decoders").query("prior == 'Laplace'")
    l1 = table[table.decoder == "l1"]
    shorter = l1.assign(N=64, error=1.1 * l1.error)
    (axes,) = sparselimits.figure("extensions/decoders", pd.concat([table, shorter])).axes
    assert_draws(axes, l1, "delta", "error", r"$\ell^1$, $N = 256$")
    assert_draws(axes, shorter, "delta", "error", r"$\ell^1$, $N = 64$")


def test_denoising_has_a_panel_for_each_N_and_K():
    two_atoms = sparselimits.table("thesis/fig1_3")
    figure = joined("thesis/fig1_2", two_atoms)
    assert [title_of(axes) for axes in figure.axes] == [
        "(a) $N = 4$, $K = 1$",
        "(b) $N = 4$, $K = 2$",
    ]
    assert_draws(figure.axes[1], two_atoms[two_atoms.M == 7], "sigma", "mse", "$M = 7$")
    assert len(legend_of(figure)) == two_atoms.M.nunique()


def test_dictionaries_of_two_sizes_have_a_curve_each():
    table = sparselimits.table("thesis/fig1_2").query("M in (5, 7) and sigma > 0.1")
    table = table.assign(frame="dictionary")
    (axes,) = sparselimits.figure("thesis/fig1_2", table).axes
    for M, rows in table.groupby("M"):
        assert_draws(axes, rows, "sigma", "mse", f"your dictionary, $M = {M}$")


def test_beyond_one_atom_has_a_panel_for_each_size():
    table = sparselimits.table("extensions/beyond_one_atom").query("K == 2 and quantity == 'mse'")
    both = pd.concat([table, table.assign(M=99, value=2 * table.value)])
    figure = sparselimits.figure("extensions/beyond_one_atom", both)
    assert [title_of(axes).split(", ")[1] for axes in figure.axes] == ["$M = 48$", "$M = 99$"]


@pytest.mark.parametrize(
    "name, settings, message",
    [
        ("paper/fig3", {"r": 0.7}, "only one r "),
        ("paper/fig3", {"epsilon": 0.2}, "only one epsilon "),
        ("paper/fig4", {"N": 8}, "only one N "),
        ("paper/fig5", {"kappa0": 0.3}, "more than one κ₀"),
    ],
)
def test_two_illustrations_are_refused(name, settings, message):
    with pytest.raises(ValueError, match=message):
        joined(name, table_of(experiment(name, **settings)))


@pytest.mark.parametrize(
    "name, change, message",
    [
        ("paper/fig1", "error = 1.01 * error", "two values of error at delta = "),
        ("paper/fig2", "magnitude = 1.01 * magnitude", "two values of magnitude"),
        ("thesis/fig1_2", "mse = 1.01 * mse", "two values of mse"),
        ("thesis/fig3_1", "error = 1.01 * error", "two values of error"),
        ("thesis/fig3_2", "y = 1.01 * y", "only one y "),
        ("thesis/fig4_1", "value = 1.01 * value", "two values of value"),
        ("extensions/regimes", "N = 3 * N", "more than one rate"),
    ],
)
def test_runs_that_the_figure_cannot_tell_apart_are_refused(name, change, message):
    with pytest.raises(ValueError, match=message):
        joined(name, sparselimits.table(name).eval(change))


def test_rows_that_both_runs_computed_are_drawn_once():
    small, _ = joined("thesis/fig1_1", sparselimits.table("thesis/fig1_1")).axes
    assert sum("varphi" in text.get_text() for text in small.texts) == 3
