"""The slurm profile on a real one-node SLURM. Opt in, as root: pytest -m slurm

It needs the extra `slurm`, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
"""

import subprocess
from pathlib import Path

import pytest
from project import SNAKEMAKE, Project

SETTINGS = ["--config", "effort=0.2", "shards=2"]


@pytest.mark.slurm
def test_a_cluster_gives_the_tables_of_a_local_run(project, tmp_path):
    cluster = Project(tmp_path / "a cluster")
    script = Path(__file__).with_name("with_slurm.sh")
    command = [*SNAKEMAKE, "--profile", "profiles/slurm", "--slurm-status-command", "squeue"]
    command += ["--slurm-init-seconds-before-status-checks", "5", *SETTINGS]
    isolated = ["unshare", "--net", "--mount", "--uts", "--pid", "--fork", "--mount-proc"]
    done = subprocess.run(
        [*isolated, "bash", script, tmp_path / "slurm", *command],
        cwd=cluster.folder,
        capture_output=True,
        text=True,
        timeout=1200,
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("has been submitted with SLURM jobid") == len(cluster.shards()) > 5

    project.run(*SETTINGS[:2])
    tables = [path.relative_to(project.folder) for path in project.folder.glob("figures/**/*.csv")]
    tables = [table for table in tables if "gallery" not in table.parts]
    assert len(tables) == 16
    for table in tables:
        assert (cluster / table).read_bytes() == (project / table).read_bytes(), table
