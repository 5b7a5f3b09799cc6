"""One whole run at low effort, and what Snakemake then does after each kind of change."""

import json
import os
import re
import shutil
import subprocess

import pytest
from PIL import Image
from project import SNAKEMAKE, Project, contents, jobs_in

import sparselimits
from sparselimits.pipeline.storage.tables import read_table

pytestmark = pytest.mark.xdist_group("whole run")

LOW = ("--config", "effort=0.01")
PAGE = {"Judging the claims", "Writing the values for LaTeX", "Writing the page"}
FIGURES = [f"paper/{name}" for name in ("fig1", "fig2", "fig3", "fig4", "fig5", "fig6", "table1")]
FIGURES += [f"thesis/fig{n}" for n in ("1_1", "1_2", "1_3", "3_1", "3_2", "4_1", "4_2", "6_1")]
RANDOM = ["paper/fig1", "paper/fig2", *(f"thesis/fig{n}" for n in ("1_2", "1_3", "3_1", "4_1"))]
COLUMNS = {
    "paper/fig1": "decoder delta error stderr trials",
    "paper/fig5": "curve kappa value",
    "paper/fig6": "tau delta0",
    "thesis/fig1_2": "N M K sigma mse stderr trials",
    "thesis/fig1_3": "N M K sigma mse stderr trials",
    "thesis/fig3_1": "N M K curve error stderr trials",
    "thesis/fig4_1": "N M snr_db quantity source value stderr trials",
    "thesis/fig4_2": "gamma_crit gamma mse",
    "claims": "id document where statement published computed stderr verdict",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("built") / "a clone")
    project.output = project.run(*LOW, cores=8)
    return project


@pytest.fixture
def moved(built, tmp_path):
    """The finished run, in another folder and free to be changed."""
    return Project(tmp_path / "moved", built.folder)


def test_every_promised_file_and_column(built):
    for figure in FIGURES:
        assert (built / f"figures/{figure}.pdf").read_bytes().startswith(b"%PDF")
        assert Image.open(built / f"figures/{figure}.png").width > 1000
    assert "least squares wins for δ < 0.149" in (built / "figures/paper/table1.md").read_text()
    assert (built / "figures/paper/table1.tex").read_text().isascii()
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(built.table(name))
    fig1 = built.table("paper/fig1")
    assert (fig1.stderr.notna() == (fig1.decoder == "l1")).all()
    assert fig1.trials.dropna().tolist() == [50] * 63


def test_the_user_sees_progress_and_where_to_look(built):
    assert "Simulating thesis/fig4_1" in built.output
    assert len(built.output.splitlines()) < 100
    assert "Look in:\n  figures/index.html" in built.output
    logs = [log.read_text() for log in built.folder.glob("results/logs/**/*.log")]
    assert len(logs) > 30
    assert not any(logs)  # no job has printed a warning


def test_few_trials_decide_little_and_say_so(built):
    verdicts = built.table("claims").set_index("id").verdict
    assert verdicts["paper-l1-crossing"] == "inconclusive"
    assert verdicts["paper-delta0-laplace"] == "reproduced"
    top = Image.open(built / "figures/thesis/fig4_1.png").convert("RGB").crop((0, 0, 1500, 40))
    assert (213, 94, 0) in dict(map(reversed, top.getcolors(10_000)))  # the draft banner


def test_the_page_stands_alone(built):
    page = (built / "figures/index.html").read_text()
    assert page.count('src="data:image/png') == len(FIGURES) - 1  # Table 1 is text
    assert not re.findall(r'src="(?!data:)|href="(?!data:|#|https:)', page)
    assert str(built.folder) not in page
    assert "Draft." in page


def test_snakemakes_report_has_the_captions(moved):
    moved.run("--report", "report.html", *LOW)
    assert "With fewer than \\u03b4\\u2080 measurements" in (moved / "report.html").read_text()


def test_same_bytes_on_one_core_elsewhere_from_a_read_only_copy(built, project, tmp_path):
    subprocess.run(["chmod", "-R", "a-w", project.folder], check=True)
    before, elsewhere = contents(project.folder), tmp_path / "it's elsewhere"
    options = ["--snakefile", project / "Snakefile", "--directory", elsewhere, "--cores", "1"]
    try:
        subprocess.run([*SNAKEMAKE, *options, *LOW], cwd=tmp_path, check=True, capture_output=True)
    finally:
        subprocess.run(["chmod", "-R", "u+w", project.folder], check=True)
    assert contents(elsewhere / "figures") == contents(built / "figures")
    # Permissions do not stop root, so look: nothing but Python's own caches was written.
    assert all("__pycache__" in path.parts for path in contents(project.folder).keys() - before)


def test_a_second_run_does_nothing(moved):
    assert "Nothing to be done" in moved.run(*LOW)


def test_an_edit_reruns_what_imports_it_and_no_other_simulation(moved):
    moved.edit("src/sparselimits/compressibility/systems.py")
    plan = moved.run("-n", *LOW)
    assert plan.count("\nsrc/sparselimits/compressibility/systems.py has changed\n") == 1
    simulations = {job for job in jobs_in(plan) if job.startswith("Simulating")}
    assert simulations == {"Simulating paper/fig1", "Simulating checks"}


def test_an_edit_to_one_kernel_reruns_only_those_who_call_it(moved):
    moved.edit("src/sparselimits/kernels/search/subsets.py")
    moved.edit("src/sparselimits/replication/experiments/thesis/fig4_1.py")
    jobs = moved.pending(*LOW)
    assert {
        "Simulating thesis/fig1_2",
        "Making the table of thesis/fig3_2",
        "Simulating thesis/fig4_1",
    } <= jobs
    assert "Simulating paper/fig1" not in jobs


def test_comments_docstrings_and_a_new_estimate_of_memory_rerun_nothing(moved):
    for path in moved.folder.glob("src/**/*.py"):
        path.write_text("# A comment.\n" + path.read_text().replace('"""', '"""Reworded. ', 1))
    moved.edit("src/sparselimits/pipeline/memory.py")
    assert "Nothing to be done" in moved.run("-n", *LOW)


def test_a_figure_may_have_a_style_of_its_own(moved):
    own = (*LOW, "paper={fig5: {style: column}}")
    assert moved.pending(*own) - PAGE == {"Drawing paper/fig5"}
    moved.run("figures/paper/fig5.png", "figures/paper/fig3.png", *own, "style=slides")
    widths = [Image.open(moved / f"figures/paper/fig{n}.png").width for n in (5, 3)]
    assert widths == [1050, 1920]


def test_python_gives_the_numbers_of_the_workflow(built):
    for name in RANDOM:
        expected = read_table(built / f"figures/{name}.csv")
        assert sparselimits.table(name, effort=0.01).equals(expected), name


def test_a_new_style_only_redraws(moved):
    moved.edit("src/sparselimits/pipeline/plots/style.py")
    assert moved.pending(*LOW) == {f"Drawing {figure}" for figure in FIGURES} | {"Writing the page"}


def test_a_sheet_swapped_for_an_older_one_redraws_and_a_new_claim_is_judged(moved):
    sheet = "workflow/resources/styles/default.mplstyle"
    moved.edit(sheet)
    os.utime(moved / sheet, (0, 0))
    moved.edit("src/sparselimits/replication/claims/paper_theory.py")
    assert moved.pending(*LOW) == {f"Drawing {figure}" for figure in FIGURES} | PAGE


def test_calling_the_photographs_berkeleys_only_judges_again(built):
    assert built.pending(*LOW, "paper={fig2: {berkeley: true}}") == PAGE


def test_one_figures_settings_rerun_that_figure(built):
    plan = built.run("-n", *LOW, "thesis={fig4_1: {trials: 4e5}}")
    assert jobs_in(plan) == PAGE | {
        f"{verb} thesis/fig4_1" for verb in ("Simulating", "Making the table of", "Drawing")
    }
    assert plan.count("\nthesis/fig4_1: trials is 4000, and was 5000\n") == 1


def test_a_changed_packing_reruns_the_figures_that_use_it(moved):
    moved.edit("src/sparselimits/denoising/catalogue/6x20.txt")
    assert {job for job in moved.pending(*LOW) if "Drawing" in job} == {"Drawing thesis/fig3_1"}


@pytest.mark.parametrize("lost", [None, "results", ".snakemake/metadata"])
def test_a_full_run_replaces_every_draft(moved, lost):
    if lost:
        shutil.rmtree(moved / lost)
    assert moved.pending() >= {f"Drawing {figure}" for figure in RANDOM} | PAGE


def test_another_seed_reaches_every_random_figure(built):
    assert built.pending(*LOW, "seed=7") >= {f"Drawing {figure}" for figure in RANDOM}


def test_another_seed_changes_the_numbers_and_the_first_comes_back(built, moved):
    moved.run("figures/thesis/fig1_2.csv", *LOW, "seed=7")
    assert (moved.table("thesis/fig1_2").mse != built.table("thesis/fig1_2").mse).all()
    shards = moved.shards()
    moved.run("figures/thesis/fig1_2.csv", *LOW)
    assert moved.table("thesis/fig1_2").equals(built.table("thesis/fig1_2"))
    assert moved.shards() == shards


def test_a_draft_verifies_within_its_errors_and_a_moved_point_is_named(moved):
    assert "16 of 16 tables compared, and none has moved" in moved.run("verify", *LOW)
    committed = moved / "figures/gallery/tables/paper/fig6.csv"
    committed.write_text(committed.read_text().replace("\n1,0.148", "\n1,0.149"))
    output = moved.run("verify", *LOW, "paper={fig4: {N: 20}}", ok=False)
    assert re.search(r"paper/fig6: MOVED.*\n  line 38 \(tau = 1.0\): delta0 is 0.148", output)
    assert "paper/fig4: not comparable" in output
    assert "2 of 16 tables moved or could not be compared: paper/fig4, paper/fig6" in output[-400:]


def test_the_gallery_takes_one_figure(project):
    gallery = project / "figures/gallery"
    before = contents(gallery / "tables")
    (project / "config.yaml").write_text(
        (project / "config.yaml").read_text().replace("kappa0: 0.18", "kappa0: 0.3")
    )
    project.run("gallery", "--config", "gallery=paper/fig5")
    after = contents(gallery / "tables")
    assert {str(name) for name in after if after[name] != before[name]} == {
        "paper/fig5.csv",
        "settings.json",
    }
    record = json.loads((gallery / "tables/settings.json").read_text())
    assert record["tables"]["paper/fig5"] == {"kappa0": 0.3}
    assert "thesis/fig4_1" in record["tables"]
    assert [path.name for path in gallery.glob("*.png")] == ["fig5.png"]
    assert "there is no fig5" in project.run("gallery", "--config", "gallery=fig5", ok=False)


def test_the_linter_finds_only_what_we_do_on_purpose(project):
    """One environment serves all rules, a helper stands by its rule, and a module needs `RUN +`."""
    lints = re.findall(r"^    \* (\w+ \w+ \w+)", project.run("--lint", ok=False), re.MULTILINE)
    assert set(lints) == {"Specify a conda", "Mixed rules and", "Path composition with"}


def test_the_gallery_takes_no_draft(moved):
    assert "The gallery shows the default run" in moved.run("gallery", *LOW, ok=False)


def test_a_draft_in_config_yaml_neither_verifies_nor_reaches_the_gallery(moved):
    config = moved / "config.yaml"
    config.write_text(config.read_text().replace("\neffort: 1 ", "\neffort: 0.01 "))
    assert "paper/fig1: not comparable, as config.yaml" in moved.run("verify", ok=False)
    assert "at full effort" in moved.run("gallery", ok=False)
