"""Captions follow the settings."""

import itertools

import numpy as np
import pytest

from sparselimits.denoising.packings import line_packing
from sparselimits.pipeline.page import captions
from sparselimits.pipeline.page.captions import Caption, caption_of
from sparselimits.pipeline.page.describe import ReportEntry, as_drawn, describe_run
from sparselimits.pipeline.page.run import ShownFigure
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.project import Settings, load_settings


def caption(name, effort=1, **settings):
    group, figure = name.split("/")
    overrides = {group: {figure: settings}, "effort": effort}
    return caption_of(
        Settings.package,
        name,
        describe_run(load_settings(overrides), overrides, [name]).figures[name],
    )


@pytest.fixture
def written(monkeypatch):
    """The caption of a user's new figure, which has this entry in captions.yaml."""

    def filled(*entry):
        monkeypatch.setattr(captions, "_entries", lambda _: dict.fromkeys(["paper/new"], *entry))
        return caption_of(
            Settings.package, "paper/new", ShownFigure(settings={"N": 2048, "s": [2.0, 2.69, 1e-5]})
        )

    return filled


def test_every_caption_can_be_filled():
    for name in load_settings({}).figures("paper", "thesis", "extensions"):
        assert "{{" not in "".join(caption(name))


def test_numbers_come_from_the_settings():
    assert "1-sparse" in caption("thesis/fig1_2").title
    changed = caption("thesis/fig1_2", K=2, N=6)
    assert "2-sparse" in changed.title
    assert "N = 6 dimensions, and is made of K = 2" in changed.text
    assert "κ₀ = 0.3." in caption("paper/fig5", kappa0=0.3).text
    assert "over 50 trials" in caption("paper/fig1", effort=0.01).text
    assert "Daubechies4" not in caption("paper/fig2", wavelet="haar").choices


def test_a_remark_is_for_the_default_run_alone():
    series = [{"panel": "a", "N": 4, "K": 1, "M": [4, 5], "trials": 100}]
    assert "bump" in caption("thesis/fig3_1").text
    assert "bump" not in caption("thesis/fig3_1", series=series).text
    assert "bump" not in caption("thesis/fig3_1", packings_up_to={"M": 40}).text
    assert "bump" not in caption("thesis/fig3_1", effort=0.01).text
    assert "just above" in caption("paper/fig5", effort=0.01).text  # It has no trials.
    assert "just above" not in caption("paper/fig5", kappa0=0.3).text


@pytest.mark.parametrize("M", [40, 60])
def test_the_remark_counts_the_planes_behind_the_bump(M):
    pairs = line_packing(4, M).T[list(itertools.combinations(range(M), 2))]
    bases = np.linalg.qr(pairs.mT).Q
    projections = (bases @ bases.mT).reshape(len(pairs), -1)
    planes = round((1 / (projections @ projections.T > 2 - 1e-8).sum(axis=1)).sum())
    assert {f"{len(pairs):,}", f"{planes:,}"} <= set(caption("thesis/fig3_1").text.split())


def test_the_committed_table_bears_out_the_remark_on_the_printed_bound():
    table = read_table(TABLES / "thesis/fig3_1.csv")
    curves = table.pivot(index=["N", "K", "M", "panels"], columns="curve", values="error")
    least_error = curves[["random", "grassmannian"]].min(axis=1)
    failing = curves[curves.bound_as_printed > least_error].reset_index()
    assert (set(failing.K), set("".join(failing.panels))) == ({1}, {"c", "d"})
    assert curves.bound_as_printed[100].min() > 1


def test_the_committed_table_bears_out_the_remark_on_the_factor_of_two():
    table = read_table(TABLES / "paper/fig2.csv").query("N == 256**2 and 1 < rank <= N / 2")
    curves = table.pivot(index="rank", columns=["panel", "curve"], values="magnitude")

    def factor(above, below):
        return (curves[above] / curves[below]).median()

    assert factor(("b", "data"), ("b", "model")) == pytest.approx(2, rel=0.15)
    assert factor(("a", "model"), ("b", "model")) == pytest.approx(2, rel=0.15)
    assert factor(("a", "data"), ("b", "data")) == pytest.approx(1, rel=0.15)


def test_the_report_describes_the_picture_on_disk_whatever_settings_it_is_given():
    settings, name = load_settings({}), "thesis/fig1_3"
    drawn_with = settings.figures()[name].model_dump(mode="json") | {"K": 1}
    entry = ReportEntry(lambda: as_drawn(settings, name, drawn_with))
    assert entry.title().endswith("a 1-sparse signal")
    assert "<code>K</code> is 1, not 2." in entry.html()
    assert "another pair" not in entry.html()


def test_a_users_plain_caption_just_works(written):
    text = "The set {#atoms} ⊂ {0, 1}, for 50% of $x_{a_{1}}$."
    assert written(text) == written({"caption": text}) == Caption("paper/new", text, "")
    assert written({"title": 7, "caption": text, "choices": None}) == Caption("7", text, "")
    assert written() == Caption("paper/new", "", "")
    assert written("{{ N }}; {{ s }}").text == "2,048; 2, 2.69 and 10⁻⁵"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("{{ M }}", "'M' is undefined"), ("{{ N", "unexpected end"), ({"titel": "A"}, "'titel'")],
)
def test_a_mistake_in_a_caption_is_named(written, entry, cause):
    with pytest.raises(ValueError, match=f"of paper/new.*{cause}"):
        written(entry)
