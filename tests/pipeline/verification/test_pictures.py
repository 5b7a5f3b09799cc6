import matplotlib
import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import sparselimits
from sparselimits.pipeline.plots.render import save
from sparselimits.pipeline.steps import changes, gallery, verify
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.verification.choice import Review
from sparselimits.pipeline.verification.pictures import compare_picture
from sparselimits.pipeline.verification.record import Record

NAME = "paper/fig6"


@pytest.fixture
def drawn(tmp_path):
    def draw(file, edit=lambda axes: None, name=NAME, table=None):
        figure = sparselimits.figure(name, table)
        edit(figure.axes[0])
        save(figure, [tmp_path / file])
        return tmp_path / file

    return draw


def add_a_full_stop(axes):
    axes.xaxis.label.set_text(axes.get_xlabel() + ".")


def restamped(path, software):
    """The same pixels in other bytes, with the name of other libraries or of none."""
    text, copy = PngInfo(), path.with_stem("restamped")
    if software:
        text.add_text("Software", software)
    Image.open(path).convert("RGB").save(copy, pnginfo=text, compress_level=9)
    return copy


def test_a_full_stop_in_a_label_is_seen_and_boxed(drawn):
    finding = compare_picture(NAME, drawn("new.png", add_a_full_stop), drawn("old.png"))
    assert finding.status == "moved"
    left, top, right, bottom = finding.box
    assert 0.2 < left < right < 0.4  # under the left panel
    assert 0.85 < top < bottom <= 1


def test_another_size_is_seen(drawn):
    wider = drawn("new.png", lambda axes: axes.figure.set_figwidth(9))
    assert compare_picture(NAME, wider, drawn("old.png")).outcome == "DIFFERS in its size"


def test_another_processors_rounding_is_allowed(drawn):
    name = "thesis/fig3_1"  # Its bounds are so nearly straight that a last bit bends their joints.
    table = sparselimits.table(name)
    nudges = 1 + 1e-12 * np.random.default_rng(0).uniform(-1, 1, len(table))
    old = drawn("old.png", name=name, table=table)
    new = drawn("new.png", name=name, table=table.assign(error=table.error * nudges))
    assert compare_picture(name, new, old).status == "same"
    bent = drawn("bent.png", name=name, table=table.assign(error=table.error * nudges**1e10))
    assert compare_picture(name, bent, old).status == "moved"


@pytest.mark.parametrize("software", ["matplotlib 1.0", None])
def test_other_libraries_leave_a_difference_unjudged(drawn, software):
    old = restamped(drawn("old.png"), software)
    assert compare_picture(NAME, drawn("same.png"), old).status == "same"
    finding = compare_picture(NAME, drawn("new.png", add_a_full_stop), old)
    assert finding.status == "unjudged"
    assert f"as matplotlib {matplotlib.__version__} and" in finding.outcome


@pytest.mark.parametrize(
    "seed, software, summed_up",
    [
        (1, None, "Changed from the gallery: paper/fig1."),
        (0, "matplotlib 1.0", "No table has changed."),
    ],
    ids=["other draws", "other libraries"],
)
def test_the_steps_pass_what_they_cannot_judge_and_say_so(
    drawn, tmp_path, monkeypatch, capsys, seed, software, summed_up
):
    name, kept = "paper/fig1", tmp_path / "gallery"
    monkeypatch.setattr(verify, "GALLERY", kept), monkeypatch.setattr(changes, "GALLERY", kept)
    picture, table = drawn("fig1.png"), tmp_path / "fig1.csv"
    gallery.main(Record.of(0, {name: {}}), True, [TABLES / f"{name}.csv"], [picture], kept)
    if software:
        restamped(picture, software).replace(kept / "fig1.png")
    old = sparselimits.table(name)
    old.assign(error=old.error + seed * old.stderr.fillna(0)).to_csv(table, index=False)
    drawn("fig1.png", add_a_full_stop)
    record = Record.of(seed, {name: {}})
    review = Review(record=record, pictured=[name], scope=None, allow_other_draws=True)
    verify.main(review, [table], [picture])
    assert "1 cannot be judged" in capsys.readouterr().out
    changes.main(review, [table], [picture], tmp_path / "page.html", tmp_path / "text")
    assert (tmp_path / "text").read_text().startswith(summed_up)
    assert (tmp_path / "page.html").read_text().count("<img ") == 2
