"""The studies' plots draw their tables, in decibels."""

import numpy as np
import pandas as pd
from drawn import assert_draws, legend_of

from sparselimits.plots.render import draw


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
    figure = draw("studies.windows", table, None)
    for axes, rows in zip(figure.axes, (mean, overall), strict=True):
        assert_quality(axes, rows[:3], r"$\ell^1$")
        assert_quality(axes, rows[3:], "low-pass filter")
    assert_shaded(figure.axes[0], table.error_p10[:3], table.error_p90[:3])


def test_the_chosen_transform_is_the_one_marked():
    none = curve(0, 0, 10, transform="none", chosen=False)
    dct = curve(0, 10, 20, transform="dct", chosen=True)
    figure = draw("studies.transforms", pd.concat([none, dct]).assign(wavelet="haar"), None)
    assert len(legend_of(figure)) == 2
    assert_quality(figure.axes[0], none, "no transform")
    assert_quality(figure.axes[0], dct, "DCT (chosen)")
