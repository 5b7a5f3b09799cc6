"""Ways in which a result could outlive what it was made from, under the real snakemake."""

import os
import re
import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import Image
from project import SNAKEMAKE

import sparselimits
from sparselimits.pipeline.storage.tables import read_table

FIG6 = "figures/paper/fig6.csv"
FEW_POINTS = ("--config", "paper={fig6: {tau: {start: 1.9}}}")
DATABASE = ("--persistence-backend", "db")


def test_an_override_does_not_outlive_snakemakes_records(project):
    project.run(FIG6, *FEW_POINTS)
    assert len(project.table("paper/fig6")) == 5
    shutil.rmtree(project / ".snakemake/metadata")
    project.run(FIG6)
    assert len(project.table("paper/fig6")) == 77


@pytest.mark.parametrize("other", [("--drop-metadata",), DATABASE])
def test_an_override_does_not_outlive_a_run_with_other_records(project, other):
    """The last run finds a record from the first, which describes its own settings."""
    for options, rows in (((), 77), ((*other, *FEW_POINTS), 5), ((), 77)):
        project.run(FIG6, *options)
        assert len(project.table("paper/fig6")) == rows


def test_records_in_a_database_spare_a_rerun_too(project):
    project.run(FIG6, *DATABASE, *FEW_POINTS)
    assert "Nothing to be done" in project.run(FIG6, *DATABASE, *FEW_POINTS)


def test_a_kept_result_has_a_new_path_for_each_thing_that_it_depends_on(project):
    def digests(study="", budget=1, effort=1, seed=0):
        config = [f"studies={{a: {{dictionary: atoms.npy{study}}}}}", f"effort={effort}"]
        config += [f"packings={{budget: {budget}, sizes: [{{N: 4, M: 5}}]}}", f"seed={seed}"]
        plan = project.run("-n", "figures/studies/a/bounds.csv", "packings", "--config", *config)
        return dict(re.findall(r"results/(studies/a|studies/a/bounds|packings)/(\w{12})/", plan))

    def moved(**changes):
        return {name for name, digest in digests(**changes).items() if digest != before[name]}

    np.save(project / "atoms.npy", np.eye(3))
    before, study = digests(), {"studies/a", "studies/a/bounds"}
    assert moved(seed=1) == {*study, "packings"}
    assert moved(effort=0.5, budget=2) == {*study, "packings"}
    # The figure's own settings stay, so its shards can move only with the data.
    assert moved(study=", atoms: rows") == study


def test_new_wording_reaches_a_study_without_files(project):
    study = "studies={a: {prior: laplace, N: 8, trials: 2}}"
    arguments = ("figures/studies/a/summary.json", "--config", study)
    project.run(*arguments)
    project.edit("src/sparselimits/studies/answers/answer.py")
    assert project.pending(*arguments) == {"Answering studies/a"}


def test_a_queued_job_that_meets_other_settings_builds_what_was_planned(project):
    """A cluster job is a snakemake of its own, which reads the settings again."""
    settings, arguments = project / "my.yaml", ("--configfile", "my.yaml")
    settings.write_text("effort: 0.001\n")
    plan = project.run("-n", "figures/thesis/fig1_2.csv", *arguments)
    project.run(re.search(r"results/thesis/fig1_2/\w+/data.npz", plan)[0], *arguments)
    settings.write_text("effort: 0.002\nseed: 1\nthesis: {fig1_2: {M: 5}}\n")
    project.run(re.search(r"results/thesis/fig1_2/\w+/1-of-1.npz", plan)[0], *arguments)
    shards = project.shards()
    settings.write_text("effort: 0.001\n")
    project.run("figures/thesis/fig1_2.csv", *arguments)
    assert project.shards() == shards
    expected = sparselimits.table("thesis/fig1_2", effort=0.001)
    assert read_table(project / "figures/thesis/fig1_2.csv").equals(expected)


def test_a_figures_files_never_disagree(project):
    def built(suffix, *options):
        project.run(f"figures/paper/fig6.{suffix}", *options)
        return {it.suffix[1:]: it.read_bytes() for it in project.folder.glob("figures/paper/*")}

    first, other = built("eps"), built("svg", *FEW_POINTS)
    assert set(other) == {"csv", "png", "pdf", "svg"}
    assert all(other[suffix] != first[suffix] for suffix in ("csv", "png", "pdf"))
    assert set(built("pdf", *FEW_POINTS, "style=dark")) == {"csv", "png", "pdf"}
    assert built("csv") == {"csv": first["csv"]}


def after_planning(project, code):
    """Snakemake runs this handler after it has taken the digests, and before the first job."""
    with (project / "Snakefile").open("a") as snakefile:
        snakefile.write(f"\nonstart:\n    {code}\n")


def planned_reading(project, study):
    """The arguments that build the first file of a study, whose path holds the digest."""
    config = ("--config", f"studies={{a: {study}}}")
    plan = project.run("-n", "studies", *config)
    return re.search(r"results/studies/a/\w+/data.npz", plan)[0], *config


@pytest.mark.parametrize(
    ("changed", "code"),
    [
        ("atoms.npy", "shutil.copy2('other.npy', 'atoms.npy')"),
        ("atoms.npy", "os.remove('atoms.npy'); os.symlink('other.npy', 'atoms.npy')"),
        ("frames.py", "open('src/sparselimits/denoising/frames.py', 'a').write('pass')"),
    ],
)
def test_a_file_changed_during_a_run_leaves_no_result(project, changed, code):
    for seed, name in enumerate(("first.npy", "other.npy")):
        np.save(project / name, np.random.default_rng(seed).normal(size=(3, 5)))
    (project / "atoms.npy").symlink_to("first.npy")
    arguments = planned_reading(project, "{dictionary: atoms.npy}")
    after_planning(project, f"import shutil; {code}")
    assert f"{changed} changed during the run" in project.run(*arguments, ok=False)
    assert not (project / arguments[0]).exists()


def test_an_image_moved_away_during_a_run_leaves_no_result(project):
    (project / "photos").mkdir()
    for name in "abc":
        Image.effect_noise((32, 32), 50).save(project / f"photos/{name}.png")
    arguments = planned_reading(project, "{images: photos, side: 8}")
    after_planning(project, "os.rename('photos/b.png', 'b.png')")
    assert "changed during the run" in project.run(*arguments, ok=False)
    assert not (project / arguments[0]).exists()


def test_dates_permissions_and_hard_links_are_no_change(project):
    np.save(project / "atoms.npy", np.random.default_rng(0).normal(size=(3, 5)))
    next_year = time.time() + 3e7
    os.utime(project / "atoms.npy", (next_year, next_year))
    arguments = planned_reading(project, "{dictionary: atoms.npy}")
    touched = "('atoms.npy', 'src/sparselimits/denoising/frames.py')"
    after_planning(project, f"[(os.chmod(p, 0o600), os.link(p, f'{{p}}.link')) for p in {touched}]")
    project.run(*arguments)
    assert "Nothing to be done" in project.run(*arguments)


@pytest.mark.parametrize("directive", ["", "    default_target: True\n"])
def test_a_module_leaves_the_host_its_default_target(tmp_path, directive):
    (tmp_path / "Snakefile").write_text(f"""
import sparselimits

rule mine:
{directive}    output: touch("mine.txt")

module limits:
    snakefile: sparselimits.SNAKEFILE
    config: {{}}

use rule * from limits as limits_*
""")
    subprocess.run([*SNAKEMAKE, "--cores", "1"], cwd=tmp_path, check=True, capture_output=True)
    assert {path.name for path in tmp_path.iterdir()} == {".snakemake", "Snakefile", "mine.txt"}


def test_a_module_takes_its_config_and_prefix_and_leaves_data_paths_alone(project, tmp_path):
    host = tmp_path / "host"
    host.mkdir()
    np.save(host / "{atoms}.npy", np.eye(3))
    np.save(host / "atoms.npy", np.eye(3))
    studies = {"a": {"dictionary": "atoms.npy"}, "b": {"dictionary": "{atoms}.npy"}}
    config = {"effort": 0.002, "paper": {"fig1": {"N": 16}}, "studies": studies}
    (host / "Snakefile").write_text(f"""
module limits:
    snakefile: {str(project / "Snakefile")!r}
    config: {config!r}
    prefix: "limits"

use rule * from limits as limits_*
""")
    wanted = ["paper/fig1.svg", "thesis/fig1_2.csv", "studies/a/index.html", "studies/b/bounds.csv"]
    targets = [f"limits/figures/{name}" for name in wanted]
    for command in ([*targets, "--cores", "2"], ["limits_all", "limits_verify", "-n"]):
        done = subprocess.run([*SNAKEMAKE, *command], cwd=host, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert {path.name for path in host.iterdir() if path.is_dir()} == {".snakemake", "limits"}
    assert ",10,16\n" in (host / "limits/figures/paper/fig1.csv").read_text()
