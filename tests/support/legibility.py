"""Checks of a figure by bounding boxes, for the tests of any plot.

@pytest.mark.parametrize("style", STYLES)
def test_it_is_legible(style):
    assert faults(draw("sparselimits.studies.plots.bounds", table, style)) == []
"""

from itertools import combinations
from unittest.mock import patch

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text

STYLES = ["default", "column", "slides"]  # `dark` moves nothing
SMALLEST_TYPE = 6.5  # points
SMALLEST_PANEL = 5  # times the size of its labels
SLACK = 0.5  # points by which boxes may touch


def drawn_texts(figure):
    """Each text that really is drawn, with its box. Ticks out of view exist, but are not."""
    found = {}
    renderer = RendererAgg(*figure.bbox.size, figure.dpi)

    draw = Text.draw

    def draw_and_record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            found[text] = Text.get_window_extent(text, renderer)  # without an annotation's arrow

    renderer.draw_text = lambda *args, **options: None  # only the boxes matter
    with patch.object(Text, "draw", draw_and_record):
        figure.draw(renderer)
    return found


def faults(figure):
    """Text that is clipped, tiny or on other text, a legend on a panel, or a crushed panel."""
    boxes = drawn_texts(figure)
    slack = SLACK * figure.dpi / 72
    page = figure.bbox.padded(slack)
    found = []
    for text, box in boxes.items():
        if not (page.contains(*box.min) and page.contains(*box.max)):
            found.append(f"{text.get_text()!r} is clipped")
        if text.get_fontsize() < SMALLEST_TYPE:
            found.append(f"{text.get_text()!r} is tiny")
    for (one, box), (other, other_box) in combinations(boxes.items(), 2):
        if box.padded(-slack).overlaps(other_box):
            found.append(f"{one.get_text()!r} overlaps {other.get_text()!r}")
    for index, axes in enumerate(figure.axes):
        least = SMALLEST_PANEL * axes.xaxis.label.get_fontsize() * figure.dpi / 72
        if axes.axison and min(axes.bbox.size) < least:
            found.append(f"panel {index} is crushed")
        if any(legend.legendPatch.get_bbox().overlaps(axes.bbox) for legend in figure.legends):
            found.append(f"the legend covers panel {index}")
    return found
