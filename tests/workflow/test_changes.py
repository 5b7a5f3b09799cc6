"""The targets `changes` and `verify_gallery`, on two figures that need no simulation."""

import base64
import re
import shutil

import pytest
from project import Project

pytestmark = pytest.mark.xdist_group("changes")

TWO = ("--config", "gallery=[paper/fig5,thesis/fig6_1]")  # The second is a diagram.


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("changes") / "a clone")
    project.run("gallery", *TWO)
    return project


@pytest.fixture
def project(refreshed, tmp_path):
    return Project(tmp_path / "a copy", refreshed.folder)


def page_of(project):
    return (project / "figures/changes.html").read_text(encoding="utf-8")


def pictures_on_page(project):
    encoded = re.findall(r'src="data:image/png;base64,(.*?)"', page_of(project))
    return list(map(base64.b64decode, encoded))


def before_and_after(project):
    return [(project / f"figures/{it}/fig5.png").read_bytes() for it in ("gallery", "paper")]


def test_a_wrong_label_fails_and_is_shown_until_the_gallery_takes_it(project):
    plot = project / "src/sparselimits/replication/plots/paper/fig5.py"
    plot.write_text(
        plot.read_text().replace(
            "    return figure", '    axes.set_ylabel("wrong")\n    return figure'
        )
    )
    said = project.run("verify_gallery", "changes", "--keep-going", *TWO, ok=False)
    assert "does not show what this run draws: paper/fig5.png. " in said
    assert pictures_on_page(project) == before_and_after(project)

    project.run("gallery", *TWO)
    said = project.run("verify_gallery", "changes", *TWO)
    assert "2 of 2 pictures are the gallery's" in said
    assert "Nothing has changed" in said
    assert "Nothing has changed" in page_of(project)
    assert pictures_on_page(project) == []


def test_each_run_says_what_moved_in_the_gallery_as_it_is_now(project):
    for _ in range(2):
        assert "Nothing has changed" in project.run("changes", *TWO)
    table = project / "figures/gallery/tables/paper/fig5.csv"
    table.write_text(table.read_text().replace("guarantee", "<b>", 1))
    assert "is guarantee, and was <b>" in project.run("changes", *TWO)
    assert "is guarantee, and was &lt;b&gt;" in page_of(project)
    assert "fig6_1" not in page_of(project)


def test_other_settings_are_named_with_their_points(project):
    said = project.run("changes", *TWO, "paper={fig5: {kappa0: 0.3}}")
    assert re.search(r"kappa0 is 0.3, and was 0.18\n  line \d+ .* is 0.3, and was 0.18", said)
    assert pictures_on_page(project) == before_and_after(project)


def test_without_a_gallery_every_table_is_new(project):
    shutil.rmtree(project / "figures/gallery")
    assert "paper/fig5: new" in project.run("changes", *TWO)
    assert pictures_on_page(project) == [(project / "figures/paper/fig5.png").read_bytes()]
