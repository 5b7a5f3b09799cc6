"""The studies' plots draw their tables, and say what the tables' conditions were."""

import numpy as np
import pandas as pd
import pytest
from drawn import assert_draws, legend_of, title_of
from legibility import STYLES, faults

from sparselimits.pipeline.plots.render import draw
from sparselimits.studies.plots.methods import METHODS


def curve(*dB, **labels):
    rows = pd.DataFrame({"delta": [0.25, 0.5, 0.75], "dB": dB, **labels})
    return rows.assign(error=10 ** (-rows.dB / 10), stderr=10 ** (-rows.dB / 10) / 4)


def assert_shaded(axes, *errors):
    edges = np.unique(-10 * np.log10(errors))
    bands = [np.unique(each.get_paths()[0].vertices[:, 1]) for each in axes.collections]
    assert any(band.shape == edges.shape and np.allclose(band, edges) for band in bands)


def assert_quality(axes, rows, label):
    assert_draws(axes, rows[["delta", "dB"]], "delta", "dB", label)
    assert_shaded(axes, rows.error / 2, 1.5 * rows.error)


def test_the_mean_window_and_all_together_have_a_panel_each():
    mean = pd.concat([curve(0, 10, 20, decoder="l1"), curve(0, 0, 10, decoder="low_pass")])
    overall = pd.concat([curve(10, 20, 30, decoder="l1"), curve(0, 10, 10, decoder="low_pass")])
    table = mean.assign(N=4, overall_error=overall.error, overall_stderr=overall.stderr)
    table = table.assign(error_p10=mean.error / 7, error_p90=mean.error * 3)
    figure = draw("sparselimits.studies.plots.windows", table, None)
    for axes, rows in zip(figure.axes, (mean, overall), strict=True):
        assert_quality(axes, rows[:3], r"$\ell^1$")
        assert_quality(axes, rows[3:], "low-pass filter")
    assert_shaded(figure.axes[0], table.error_p10[:3], table.error_p90[:3])


def test_the_chosen_transform_is_the_one_marked():
    none = curve(0, 0, 10, transform="none", chosen=False)
    dct = curve(0, 10, 20, transform="dct", chosen=True)
    figure = draw(
        "sparselimits.studies.plots.transforms", pd.concat([none, dct]).assign(wavelet="haar"), None
    )
    assert list(legend_of(figure)) == ["no transform", "DCT (chosen)", "target, 20 dB"]
    assert_quality(figure.axes[0], none, "no transform")
    assert_quality(figure.axes[0], dct, "DCT (chosen)")


def windows_table(**columns):
    names = [*METHODS, "mine $_$"]
    rows = pd.concat([curve(index, 10, 20, decoder=name) for index, name in enumerate(names)])
    rows = rows.assign(N=1024, overall_error=rows.error, overall_stderr=rows.stderr)
    return rows.assign(error_p10=rows.error / 7, error_p90=rows.error * 3, **columns)


def example_table(shape, N, rival="least_squares"):
    values = np.random.default_rng(0).standard_normal((3, np.prod(shape))) * [[1], [3], [0.1]]
    axes = ["position"] if len(shape) == 1 else ["row", "column"]
    places = dict(zip(axes, np.indices(shape).reshape(len(shape), -1) + 1000, strict=True))
    labels = [
        {"curve": "original"},
        {"curve": "l1", "m": 123_456, "db": -0.96, "predicted": 1},
        {"curve": rival, "m": 123_456, "db": 200, "predicted": 0},
    ]
    parts = zip(labels, values, strict=True)
    return pd.concat([pd.DataFrame({**it, **places, "N": N, "value": v}) for it, v in parts])


@pytest.mark.parametrize("target", [3, 20, 80])
def test_the_target_is_drawn_and_in_view(target):
    figure = draw("sparselimits.studies.plots.windows", windows_table(target_db=target), None)
    assert f"target, {target} dB" in legend_of(figure)
    for axes in figure.axes:
        assert [target, target] in [list(line.get_ydata()) for line in axes.lines]
        assert axes.get_ylim()[1] > target


def test_a_priors_target_is_drawn_as_an_error():
    (axes,) = draw(
        "sparselimits.studies.plots.prior", curve(0, 5, 10, decoder="l1", target_db=30), None
    ).axes
    assert [pytest.approx(0.001)] * 2 in [list(line.get_ydata()) for line in axes.lines]


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        ({"trials": 9, "snr_db": np.nan}, "no noise"),
        ({"trials": 9, "snr_db": -2.5}, "SNR of the measurements −2.5 dB"),
        ({"trials": 9, "snr_db": 0}, "SNR of the measurements 0 dB"),
        ({"trials": 0}, r"no noise; $\ell^1$ is predicted"),
        ({"trials": [9, 9, 0] * 9}, r"no noise; $\ell^1$ is predicted beyond $\delta$ = 0.5"),
    ],
)
def test_a_figure_states_its_noise_and_what_was_predicted(columns, note):
    (legend,) = draw("sparselimits.studies.plots.windows", windows_table(**columns), None).legends
    assert legend.get_title().get_text() == f"$N$ = 1,024, {note}"


def test_our_methods_can_be_told_apart_without_colour():
    assert len({look.line for look in METHODS.values()}) == len(METHODS)


def test_each_recovery_of_a_window_lies_over_the_original_on_one_scale():
    table = example_table((50,), N=4096)
    figure = draw("sparselimits.studies.plots.example", table, None)
    original, l1, rival = table.value.to_numpy().reshape(3, -1).tolist()
    drawn = [[line.get_ydata().tolist() for line in axes.lines] for axes in figure.axes]
    assert drawn == [[original], [original, l1], [original, rival]]
    ((low, high),) = {axes.get_ylim() for axes in figure.axes}
    assert low < min(l1) and max(l1) < high
    assert list(map(title_of, figure.axes)) == [
        "(a) A typical window of 4,096 values, of which 50 are shown",
        r"(b) $\ell^1$, predicted: −1.0 dB from 123,456 measurements",
        "(c) Least squares: exact from 123,456 measurements",
    ]


def test_a_crop_is_labelled_with_its_own_quality():
    table = example_table((4, 4), N=64).assign(db=20.1, shown_db=17.5)
    title = title_of(draw("sparselimits.studies.plots.example", table, None).axes[2])
    assert "17.5 dB in this part, 20.1 dB on the whole tile" in " ".join(title.split())


def test_tiles_are_upright_and_have_the_originals_greys():
    table = example_table((4, 4), N=16)
    figure = draw("sparselimits.studies.plots.example", table, None)
    tiles = table.value.to_numpy().reshape(3, 4, 4)
    for axes, tile in zip(figure.axes, tiles, strict=True):
        (image,) = axes.images
        assert np.array_equal(image.get_array(), tile) and axes.yaxis_inverted()
        assert image.get_clim() == (tiles[0].min(), tiles[0].max())


def test_an_example_without_its_original_is_refused():
    with pytest.raises(ValueError, match="needs the curve `original`"):
        draw(
            "sparselimits.studies.plots.example",
            example_table((5,), N=5).query("curve != 'original'"),
            None,
        )


@pytest.mark.filterwarnings("error:.*(glyph|layout)")
@pytest.mark.parametrize("style", STYLES)
def test_every_plot_is_legible(style):
    conditions = {"target_db": 34.5, "snr_db": 40, "trials": [9, 9, 0] * 9, "effort": 0.5}
    windows = windows_table(**conditions)
    transforms = pd.concat([curve(0, 5, 9, transform=name) for name in ("none", "dct", "wavelet")])
    for plot, table in [
        ("windows", windows),
        ("prior", windows[windows.decoder.isin(["l1", "oracle", "least_squares"])]),
        ("transforms", transforms.assign(chosen=True, wavelet="coif17")),
        ("example", example_table((2048,), N=2**20).assign(effort=0.5, shown_db=-0.5)),
        ("example", example_table((128, 128), N=2**20).assign(predicted=1, db=12.3, shown_db=9.9)),
    ]:
        assert faults(draw(f"sparselimits.studies.plots.{plot}", table, [style, "dark"])) == [], (
            plot
        )
