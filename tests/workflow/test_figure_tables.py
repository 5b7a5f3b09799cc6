"""The tables that the workflow writes for a figure, as a user then draws them."""

import pytest
from PIL import Image

import sparselimits


def test_a_changed_folder_reruns_figure_2_and_its_draft_keeps_the_banner(project):
    (project / "photos").mkdir()
    settings = ("--config", "effort=0.5", "paper={fig2: {images: photos, sides: 8}}")
    for grey in (10, 20):
        Image.new("L", (8, 8), grey).save(project / "photos/flat.bmp")
        project.run("figures/paper/fig2.csv", *settings, cores=1)
        assert project.table("paper/fig2").magnitude[0] == pytest.approx(8 * grey)
    figure = sparselimits.figure("paper/fig2", project / "figures/paper/fig2.csv")
    assert figure.get_suptitle().startswith("Draft: effort = 0.5 ")
