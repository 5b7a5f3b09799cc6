"""Reading a table back from a figure, as a reader would: by its legend."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D


def legend_of(figure):
    """Each label of the legend, unwrapped, with its key."""
    (legend,) = figure.legends
    labels = [text.get_text().replace("\n", " ") for text in legend.get_texts()]
    assert len(set(labels)) == len(labels)
    return dict(zip(labels, legend.legend_handles, strict=True))


def title_of(axes):
    return "".join(axes.get_title(side) for side in ("left", "center", "right")).replace("\n", " ")


def colour_of(key):
    return to_hex(key.get_color() if isinstance(key, Line2D) else key.get_facecolor())


def stroke_of(line):
    return line.get_linestyle(), line.get_linewidth(), line.get_markerfacecolor() == "none"


def assert_draws(axes, rows, x, y, label=None, colour_label=None):
    """The rows are one line of this panel, within its x limits, with two standard errors about it.

    It looks like the legend's entry `label`, except that it has the colour of `colour_label`.
    The line is returned.
    """
    points = rows.sort_values(x, kind="stable")[[x, y]].to_numpy(float)
    assert len(points)
    lines = [line for line in axes.lines if np.array_equal(line.get_xydata(), points)]
    assert lines, f"no line has the rows of {label}"
    low, high = axes.get_xlim()
    assert low <= points[0, 0] and points[-1, 0] <= high
    if label:
        keys = legend_of(axes.figure)
        key, colour = keys[label], colour_of(keys[colour_label or label])
        lines = [line for line in lines if stroke_of(line) == stroke_of(key)]
        if not colour_label:
            lines = [line for line in lines if line.get_marker() == key.get_marker()]
        lines = [line for line in lines if colour_of(line) == colour]
        assert lines, f"the line of {label} is unlike its key"
    if "stderr" in rows and rows.stderr.notna().any():
        _assert_two_standard_errors(axes, rows.dropna(subset="stderr"), x, y)
    return lines[0]


def _assert_two_standard_errors(axes, rows, x, y):
    ends = {
        (float(across), float(value + sign * 2 * stderr))
        for across, value, stderr in zip(rows[x], rows[y], rows.stderr, strict=True)
        for sign in (-1, 1)
    }
    shapes = [{tuple(point) for point in _vertices(each)} for each in axes.collections]
    assert ends in shapes, "no band or bars span two standard errors on either side"


def _vertices(collection):
    if isinstance(collection, LineCollection):
        return [point for segment in collection.get_segments() for point in segment]
    return [point for path in collection.get_paths() for point in path.vertices]
