"""Ways in which a result could outlive what it was made from, under the real snakemake."""

import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from project import SNAKEMAKE

FIG6, FIG4_2 = "figures/paper/fig6.csv", "figures/thesis/fig4_2.csv"


def test_an_override_does_not_outlive_snakemakes_records(project):
    project.run(FIG6, "--config", "paper={fig6: {tau: {start: 1.9}}}")
    assert len(project.table("paper/fig6")) == 5
    shutil.rmtree(project / ".snakemake/metadata")
    project.run(FIG6)
    assert len(project.table("paper/fig6")) == 77


def test_an_edit_of_the_same_size_and_date_runs_the_new_code(project):
    project.run(FIG4_2)
    source = project / "src/sparselimits/experiments/thesis/fig4_2.py"
    before = source.stat()
    source.write_text(source.read_text().replace("1.5 * max", "2.5 * max"))
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    project.run(FIG4_2)
    assert project.table("thesis/fig4_2").gamma.max() == 5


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
    project.edit("src/sparselimits/studies/answer.py")
    assert project.pending(*arguments) == {"Summarising studies/a"}


def test_a_queued_job_that_meets_other_settings_writes_no_shard(project):
    """A cluster job is a snakemake of its own, which reads the settings again."""
    settings = project / "my.yaml"
    settings.write_text("effort: 0.001\n")
    plan = project.run("-n", "figures/thesis/fig4_1.csv", "--configfile", "my.yaml")
    shard = re.search(r"results/thesis/fig4_1/\w+/1-of-1.npz", plan)[0]
    settings.write_text("effort: 0.001\nseed: 1\n")
    assert "changed after the run began" in project.run(shard, "--configfile", "my.yaml", ok=False)
    assert not project.shards()
    settings.write_text("effort: 0.001\n")
    project.run(shard, "--configfile", "my.yaml")
    assert list(project.shards()) == [project / shard]


@pytest.mark.parametrize("edited", ["atoms.npy", "src/sparselimits/denoising/frames.py"])
def test_a_file_edited_during_a_run_leaves_no_result(project, edited):
    np.save(project / "atoms.npy", np.random.default_rng(0).normal(size=(3, 5)))
    study = ("--config", "studies={a: {dictionary: atoms.npy}}")
    data = re.search(r"results/studies/a/\w+/data.npz", project.run("-n", "studies", *study))[0]
    # The handler runs after the digests are taken, and before the first job.
    with (project / "Snakefile").open("a") as snakefile:
        snakefile.write(f"\nonstart:\n    time.sleep(0.05)\n    open({edited!r}, 'a').write(' ')\n")
    assert f"{edited} changed during the run" in project.run(data, *study, ok=False)
    assert not (project / data).exists()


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
