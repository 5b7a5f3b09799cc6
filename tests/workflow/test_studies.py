"""The worked examples of docs/studies.md, through Snakemake."""

import html
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from project import Project
from reference import ROOT

pytestmark = pytest.mark.xdist_group("studies")

HOSTILE = "<img src=x>$_$"
ARGUMENTS = ("studies", "--configfile", "my.yaml")


def blocks(language):
    text = (ROOT / "docs/studies.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("studies") / "clone")
    make_data, decoder = blocks("python")
    subprocess.run([sys.executable, "-c", make_data], cwd=project.folder, check=True)
    (project / "my.py").write_text(decoder)
    (project / "holiday").rename(project / HOSTILE)
    main, own = blocks("yaml")
    # The study with a decoder covers priors, so the other one need not run too.
    main = re.sub(r"  heavy.*\n", "", main).replace("holiday/", f'"{HOSTILE}"')
    own = own.removeprefix("studies:\n").replace("AMP", f'"{HOSTILE}"').replace("200", "60, N: 32")
    (project / "my.yaml").write_text(main + own + "effort: 0.02\n")
    project.log = project.run(*ARGUMENTS)
    return project


def summary(project, name):
    return json.loads((project / f"figures/studies/{name}/summary.json").read_bytes())


def page(project, name):
    return (project / f"figures/studies/{name}/index.html").read_text(encoding="utf-8")


def words(project, name):
    body = page(project, name).partition("</style>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def test_the_run_prints_the_answers_that_the_docs_show(examples):
    assert {path.name for path in (examples / "figures").iterdir()} == {"gallery", "studies"}
    ecg, photos = blocks("text")[0].strip().split("\n\n")
    assert photos in examples.log
    # A draft has fewer trials, so the count of ℓ¹ may move a little.
    assert re.search(re.escape(ecg).replace("156", "1(5[2-9]|60)"), examples.log)
    for name in ("ecg", "photos", "frame", "laplace"):
        assert f"{name}: {summary(examples, name)['headline']}" in examples.log


def test_the_page_opens_with_the_decision_and_says_what_was_read(examples):
    text, found = words(examples, "ecg"), summary(examples, "ecg")
    assert text.index(found["headline"]) < text.index("How many") < text.index("Table 1")
    assert "For 10 dB For 20 dB ℓ¹ 7" in text
    assert "Low-pass filter 33 (13%) 64 (25%) Least squares 231 (90%) 254 (99%)" in text
    assert "File ecg.csv Column value Values 1,024" in text
    assert "−86, −87, −87, −89, −89" in text
    assert "noiseless" in text
    assert "state evolution" in words(examples, "photos")


def test_a_dictionary(examples):
    frame = summary(examples, "frame")
    assert (frame["N"], frame["M"], frame["trials"]) == (8, 16, 400)
    assert frame["coherence"] == pytest.approx(0.5 * np.cos(np.pi / 16))
    assert frame["theorem1_bound"] <= frame["theorem2_bound"] < frame["noise_error"]
    assert "exactly 2-sparse in this dictionary" in frame["headline"]


def test_text_from_the_config_stays_text(examples):
    for name in ("photos", "laplace"):
        assert "&lt;img src=x&gt;$_$" in page(examples, name)
        assert "<img src=x" not in page(examples, name)
    assert HOSTILE in set(examples.table("studies/laplace/decoders").decoder)


def test_new_data_or_code_reruns_its_own_study_only(examples, tmp_path):
    moved = Project(tmp_path / "moved", examples.folder)
    with (moved / "ecg.csv").open("a") as file:
        file.write("7\n")
    moved.edit("my.py")
    jobs = moved.pending(*ARGUMENTS)
    assert {re.search(r"studies/(\w+)", job)[1] for job in jobs} == {"ecg", "laplace"}
    assert {f"Simulating studies/{name}/decoders" for name in ("ecg", "laplace")} <= jobs


def test_the_library_examples_print_what_they_say():
    import doctest

    result = doctest.testfile(
        str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 15
    assert result.failed == 0
