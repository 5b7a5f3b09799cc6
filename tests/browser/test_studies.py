"""A study of each kind and each verdict in a browser, from one run of Snakemake."""

import json

import numpy as np
import pytest
import skimage.data
import yaml
from in_browser import (
    LONG,
    SHEET,
    check_first_screen,
    check_links,
    check_print,
    check_width,
    downloaded,
    floating,
    on_each_screen,
)
from main_page import copy_gallery, main_page
from PIL import Image
from project import Project
from study_runs import hopping_tones

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("studies in a browser")]

DECODERS = {LONG: "my.py:correlate"}
SMALL = {"N": 64, "trials": 30}
# Each study's settings, and its verdict. A dictionary has no verdict.
STUDIES = {
    LONG: ({"prior": {"name": "t", "df": 0.5}, "decoders": DECODERS, **SMALL}, "worth it"),
    "bursts": ({"samples": "bursts.npy", "transform": "dct", **SMALL}, "it depends"),
    "short": ({"samples": "short.npy", "transform": "dct", **SMALL}, "too few windows"),
    "images": ({"images": "camera.png", "side": 8, "trials": 30}, "not worth it"),
    "dictionary": ({"dictionary": "atoms.npy", "trials": 200}, None),
}
on_each_study = pytest.mark.parametrize("name", STUDIES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("studies") / "clone")
    tones, noise = hopping_tones(64, 200), np.random.default_rng(0).standard_normal(64 * 200)
    # The loud windows are sparse, and every other window is faint noise.
    is_loud = np.arange(tones.size) // 64 % 2 == 0
    np.save(project / "bursts.npy", np.where(is_loud, tones, noise / 100))
    np.save(project / "short.npy", tones[: 3 * 64])
    np.save(project / "atoms.npy", np.tri(6))
    Image.fromarray(skimage.data.camera()[::4, ::4]).save(project / "camera.png")
    (project / "my.py").write_text("def correlate(Phi, y):\n    return Phi.T @ y\n")
    studies = {name: settings for name, (settings, _) in STUDIES.items()}
    (project / "my.yaml").write_text(yaml.safe_dump({"studies": studies}))
    # A study links to the main page if there is one.
    gallery = copy_gallery(tmp_path_factory.mktemp("main") / "figures")
    (project / "figures/index.html").write_text(main_page(gallery), encoding="utf-8")
    project.run("studies", "--configfile", "my.yaml")
    return project / "figures/studies"


@on_each_study
@on_each_screen
def test_it_opens_on_its_answer_and_fits_the_screen(visit, folder, name, screen):
    summary = json.loads((folder / name / "summary.json").read_bytes())
    if verdict := STUDIES[name][1]:
        assert summary["verdict"]["20 dB"] == verdict
    tab = visit(folder / name / "index.html", screen)
    assert summary["headline"] in tab.inner_text("#answer")
    check_first_screen(tab, "#answer p")
    check_width(tab)
    check_links(tab)
    assert not floating(tab)


@on_each_study
def test_it_prints_whole(visit, folder, name):
    check_print(visit(folder / name / "index.html", SHEET))


@on_each_screen
def test_it_downloads_enlarges_and_leads_home(visit, folder, screen):
    tab = visit(folder / LONG / "index.html", screen)
    for file in ("summary.json", "decoders.csv", "decoders.pdf"):
        assert downloaded(tab, f"{LONG}-{file}") == (folder / LONG / file).read_bytes()
    tab.click("#decoders img")
    assert tab.get_attribute("dialog[open] img", "src") == tab.get_attribute("#decoders img", "src")
    tab.go_back()
    tab.locator("dialog").wait_for(state="hidden")
    tab.get_by_role("link", name="The main page").click()
    tab.locator("#conclusion").wait_for()
