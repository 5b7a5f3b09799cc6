"""Styles, formats, and figures from Python."""

import doctest
import re
import shutil
import subprocess
import sys
from io import BytesIO

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from legibility import STYLES, drawn_texts, faults
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager
from PIL import Image

import sparselimits
from sparselimits import by_name as gallery
from sparselimits.pipeline.plots.render import save
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.replication.plots import formulas

FIGURES = [
    *sorted(f"{path.parent.name}/{path.stem}" for path in TABLES.glob("*/*.csv")),
    "thesis/fig6_1",
]
FORMATS = ("png", "pdf", "svg", "eps")


def python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)


def png(figure):
    file = BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()


def contrast(one, other):
    """The ratio of luminances, as the Web Content Accessibility Guidelines define it."""
    linear = ((np.array([to_rgb(one), to_rgb(other)]) + 0.055) / 1.055) ** 2.4
    darker, lighter = sorted(linear @ [0.2126, 0.7152, 0.0722] + 0.05)
    return lighter / darker


def assert_is_in_the_house_style(figure):
    """Panels are lettered, parameters are in italics, and log axes are labelled in one way."""
    titles = [axes.get_title("left") for axes in figure.axes]
    if len(titles) > 1:
        assert [title[:4] for title in titles] == [f"({each}) " for each in "abcd"[: len(titles)]]
    for title in titles:
        assert "=" not in re.sub(r"\$.*?\$", "", title)
    every_axis = [axis for axes in figure.axes if axes.axison for axis in (axes.xaxis, axes.yaxis)]
    labels = {"log": [], "linear": []}
    for axis in every_axis:
        labels[axis.get_scale()] += axis.get_major_formatter().format_ticks(axis.get_ticklocs())
    assert len({"10^" in label for label in labels["log"]}) <= 1
    assert not any(re.search(r"\.\d\d", label) for label in labels["linear"])


@pytest.mark.filterwarnings("error:.*(glyph|layout)")
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_is_legible_in_every_style(name, style):
    # Each is drawn as a draft, because the banner takes room that a full run does not need.
    table = None if name == "thesis/fig6_1" else sparselimits.table(name).assign(effort=0.005)
    figure = sparselimits.figure(name, table, [style, "dark"])
    assert faults(figure) == []
    width, height = figure.get_size_inches()
    if style == "column":
        assert width == 3.5 and height <= 8
        assert all(axes.get_subplotspec().get_gridspec().ncols == 1 for axes in figure.axes)
    if style == "slides":
        assert width / height == pytest.approx(16 / 9)
    assert_is_in_the_house_style(figure)
    paper = figure.get_facecolor()
    assert contrast(paper, "white") > 10
    for axes in figure.axes:
        assert all(contrast(text.get_color(), paper) > 4.5 for text in axes.texts)
        assert all(contrast(line.get_color(), paper) > 1.5 for line in axes.lines)


def test_a_drafts_table_keeps_its_banner(tmp_path):
    full = sparselimits.table("paper/fig1")
    draft = full[full.decoder == "l1"].assign(N=64, effort=0.005)
    draft.to_csv(tmp_path / "draft.csv", index=False)
    for table in (tmp_path / "draft.csv", pd.concat([full, draft])):
        banner = sparselimits.figure("paper/fig1", table).get_suptitle()
        assert banner == "Draft: effort = 0.005 of the full number of trials"
    for table in (full, full.assign(effort=1)):
        assert sparselimits.figure("paper/fig1", table).get_suptitle() == ""


def test_the_check_of_legibility_sees_each_fault():
    figure = sparselimits.figure("paper/fig5")
    figure.text(0.99, 0.5, "off the page")
    figure.text(0.5, 0.5, "one")
    figure.text(0.51, 0.51, "other")
    figure.text(0.7, 0.7, "small", size=4)
    figure.legend(loc="center right")
    found = faults(figure)
    for fault in ("'off the page' is clipped", "'one' overlaps 'other'", "'small' is tiny"):
        assert fault in found
    assert "the legend covers panel 0" in found


@pytest.mark.parametrize(
    "name, style",
    [
        ("paper/fig1", "fivethirtyeight"),
        ("paper/fig1", "seaborn-v0_8-poster"),
        ("paper/fig3", "Solarize_Light2"),
        ("paper/fig6", "classic"),
        ("paper/fig6", ["column", "ggplot"]),
    ],
)
def test_matplotlibs_own_styles_serve(name, style):
    assert faults(sparselimits.figure(name, style=style)) == []


def test_a_users_sheet_sets_the_size_type_and_colours(tmp_path):
    sheet = tmp_path / "my journal.mplstyle"
    sheet.write_text(
        "figure.figsize: 5, 4\nfont.size: 9\nlines.linewidth: 2\ntext.color: navy\n"
        "axes.prop_cycle: cycler(color=['white', 'red', 'green']) * cycler(marker=['o'])\n"
        "text.usetex: True\n"
    )
    figure = sparselimits.figure("paper/fig1", style=["column", sheet])
    assert tuple(figure.get_size_inches()) == (5, 4)
    assert {text.get_fontsize() for text in drawn_texts(figure)} == {9}
    curves = figure.axes[0].lines[:3]
    assert [to_rgb(line.get_color()) for line in curves] == [*map(to_rgb, ["navy", "red", "green"])]
    assert {(line.get_linewidth(), line.get_marker()) for line in curves} == {(2, "")}


@pytest.mark.parametrize("name", ["paper/fig2", "thesis/fig3_1", "thesis/fig4_1"])
def test_a_wide_figure_has_one_row_of_panels(name):
    figure = sparselimits.figure(name, style="wide")
    assert faults(figure) == []
    assert {axes.get_subplotspec().get_gridspec().nrows for axes in figure.axes} == {1}


def test_wide_differs_from_column_only_in_size():
    _, *sheets = style_sheets(["column", "wide"])
    column, wide = (mpl.rc_params_from_file(each, use_default_template=False) for each in sheets)
    assert {**column, "figure.figsize": None} == {**wide, "figure.figsize": None}


@pytest.fixture
def in_sheet(tmp_path):
    def drawn(text):
        (tmp_path / "mine.mplstyle").write_text(text)
        return sparselimits.figure("paper/fig5", style=tmp_path / "mine.mplstyle")

    return drawn


@pytest.mark.parametrize(
    "sheet",
    [
        "font.family: Nonesuch",
        "font.family: serif\nfont.serif: Nonesuch",
        "mathtext.fontset: custom\nmathtext.it: Nonesuch:italic",
    ],
)
def test_a_missing_font_is_named(in_sheet, sheet):
    with pytest.raises(ValueError, match="asks for Nonesuch, but no such font is installed"):
        in_sheet(sheet)


def test_one_font_of_a_list_is_enough(in_sheet, caplog):
    expected = png(in_sheet("font.family: DejaVu Serif"))
    assert png(in_sheet("font.family: Nonesuch, DejaVu Serif")) == expected
    assert "findfont" not in caplog.text


@pytest.fixture
def opentype_font(tmp_path, monkeypatch):
    """Install "Wedge", a font with PostScript outlines whose one letter is a triangle."""
    pen = T2CharStringPen(500, None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 0))
    pen.lineTo((0, 400))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "e"], pen.getCharString())
    font = FontBuilder(1000, isTTF=False)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("e"): "e"})
    font.setupCFF("Wedge", {"FullName": "Wedge"}, glyphs, {})
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedge", "styleName": "Regular", "psName": "Wedge"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    font.save(tmp_path / "wedge.otf")
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    fontManager.addfont(tmp_path / "wedge.otf")


@pytest.mark.skipif(not shutil.which("gs"), reason="Ghostscript is not installed")
def test_an_opentype_font_gives_files_that_open(in_sheet, opentype_font, tmp_path):
    eps, pdf = tmp_path / "figure.eps", tmp_path / "figure.pdf"
    save(in_sheet("font.family: Wedge"), [eps, pdf])
    for path in (eps, pdf):
        assert b"Wedge" in path.read_bytes()
        subprocess.run(["gs", "-q", "-dBATCH", "-dNOPAUSE", "-sDEVICE=nullpage", path], check=True)
    assert b"/FontFile2" not in pdf.read_bytes()  # which would declare it to be TrueType


def test_sheets_are_found_in_order_and_an_unknown_one_is_named(tmp_path):
    assert [path.stem for path in style_sheets(None)] == ["default"]
    found = style_sheets(["dark", "default", "ggplot", "column"])
    assert [path.stem for path in found] == ["default", "dark", "ggplot", "column"]
    for unknown in ("colum", str(tmp_path), ""):
        with pytest.raises(ValueError, match=r"no style .* column, dark"):
            style_sheets(unknown)


def test_a_figure_neither_changes_nor_heeds_the_users_settings():
    expected = png(sparselimits.figure("paper/fig6", style="column"))
    theirs = {
        "font.size": 30,
        "font.family": "monospace",
        "mathtext.fontset": "cm",
        "mathtext.default": "bf",
        "xtick.color": "red",
        "xtick.labelsize": 25,
        "ytick.minor.visible": True,
        "axes.grid": True,
        "axes.formatter.limits": (0, 0),
        "savefig.dpi": 30,
        "savefig.bbox": "tight",
        "savefig.facecolor": "yellow",
    }
    with mpl.rc_context(theirs):
        before = mpl.rcParams.copy()
        figure = sparselimits.figure("paper/fig6", style="column")
        figure.axes[0].get_xticklabels()  # makes the ticks, outside the style
        assert png(figure) == expected
        assert dict.__eq__(mpl.rcParams, before)


def test_jupyter_is_given_a_picture():
    data, shown = sparselimits.figure("paper/fig5", style="column")._repr_png_()
    assert (Image.open(BytesIO(data)).width, shown) == (700, {"width": 350})


def test_every_format_has_the_same_bytes_in_another_process(tmp_path):
    here = [tmp_path / f"here.{kind}" for kind in FORMATS]
    for path in here:  # each alone, as the workflow makes SVG and EPS
        save(sparselimits.figure("paper/fig1"), [path])
    there = python(
        "import sparselimits, pathlib, sys\n"
        "from sparselimits.pipeline.plots.render import save\n"
        f"paths = [pathlib.Path({str(tmp_path)!r}, 'there.' + kind) for kind in {FORMATS}]\n"
        "save(sparselimits.figure('paper/fig1'), paths)\n"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert there.stderr == ""  # such as a warning that EPS has no transparency
    for path, start in zip(
        here, (b"\x89PNG", b"%PDF", b"<?xml", b"%!PS-Adobe-3.0 EPSF"), strict=True
    ):
        content = path.read_bytes()
        assert content.startswith(start)
        assert content == path.with_stem("there").read_bytes()
        assert b"Date" not in content and b"dc:date" not in content and b"/Type3" not in content


def test_the_light_modules_import_nothing_slow():
    python(
        "import sys, sparselimits, sparselimits.replication.plots.table1_text\n"
        "from sparselimits.pipeline.plots.sheets import style_sheets\n"
        "style_sheets(['column', 'ggplot'])\n"
        "assert not {'matplotlib', 'numpy', 'pandas'} & set(sys.modules)"
    )


def test_a_table_may_be_a_file_and_is_not_changed():
    table = sparselimits.table("paper/fig5")
    from_file = sparselimits.figure("paper/fig5", TABLES / "paper/fig5.csv", "column")
    assert png(sparselimits.figure("paper/fig5", table, "column")) == png(from_file)
    assert table.equals(sparselimits.table("paper/fig5"))


@pytest.mark.parametrize(
    "name, table, message",
    [
        ("fig1", None, "no figure 'fig1'.* paper/fig1, "),
        ("studies/quality", None, "no figure 'studies/quality'"),
        ("thesis/fig6_1", pd.DataFrame(), "takes no table"),
        ("paper/fig1", [1], "must be a DataFrame"),
        ("paper/fig1", pd.DataFrame({"delta": [1]}), "lacks decoder, error"),
        ("paper/fig6", pd.DataFrame(columns=["tau", "delta0"]), "no rows"),
        ("paper/fig1", pd.DataFrame({"decoder": [None], "delta": 1, "error": 1}), "column decoder"),
        (
            "paper/fig1",
            pd.DataFrame({"decoder": ["a"], "delta": 1, "error": "1,5"}),
            "column error",
        ),
    ],
)
def test_a_bad_request_is_explained(name, table, message):
    with pytest.raises(ValueError, match=message):
        sparselimits.figure(name, table)


@pytest.mark.parametrize(
    "file, content",
    [("absent.csv", None), ("", None), ("empty.csv", b""), ("picture.png", b"\x89PNG\r\n\x1a\xff")],
    ids=["absent", "folder", "empty", "binary"],
)
def test_a_bad_path_is_explained(tmp_path, file, content):
    if content is not None:
        (tmp_path / file).write_bytes(content)
    with pytest.raises(ValueError, match=f"Cannot read .*{re.escape(str(tmp_path / file))}"):
        sparselimits.figure("paper/fig1", str(tmp_path / file))


@pytest.mark.parametrize("module", [gallery, formulas])
def test_the_examples_in_the_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_an_unknown_table_is_explained():
    with pytest.raises(ValueError, match=r"no table 'thesis/fig6_1'.* claims, "):
        sparselimits.table("thesis/fig6_1")
