"""Drives the real snakemake on a copy of the repository."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from reference import ROOT

from sparselimits.pipeline.experiment import rows_of
from sparselimits.pipeline.in_process import data_of, moments_of
from sparselimits.project import load_settings

SNAKEMAKE = [sys.executable, "-m", "snakemake"]
PARTS = ("Snakefile", "config.yaml", "profiles", "workflow", "src", "figures/gallery/tables")


@dataclass
class Project:
    folder: Path
    source: Path = ROOT

    def __post_init__(self):
        # Dates are kept, and with them numba's cache.
        self.folder.mkdir(parents=True)
        for part in PARTS if self.source == ROOT else [path.name for path in self.source.iterdir()]:
            copy = shutil.copytree if (self.source / part).is_dir() else shutil.copy2
            copy(self.source / part, self.folder / part)

    def __truediv__(self, name):
        return self.folder / name

    def run(self, *arguments, cores=2, ok=True):
        done = subprocess.run(
            [*SNAKEMAKE, "--cores", str(cores), *arguments],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout

    def pending(self, *arguments):
        return jobs_in(self.run("-n", *arguments))

    def shards(self):
        return {path: path.stat().st_mtime_ns for path in self.folder.glob("results/**/*-of-*.npz")}

    def edit(self, name):
        with (self / name).open("a") as file:
            file.write("\npass\n" if name.endswith(".py") else "# edited\n")

    def table(self, name):
        return pd.read_csv(self / f"figures/{name}.csv")


def jobs_in(plan):
    """The messages of the jobs that a dry run lists, without their shard numbers."""
    return set(re.findall(r"^Job \d+: ([^,\n]+)", plan, re.MULTILINE))


def contents(folder):
    names = (path.relative_to(folder) for path in folder.rglob("*.*"))
    return {name: (folder / name).read_bytes() for name in names if "gallery" not in name.parts}


def experiment(figure, **settings):
    """A figure's experiment, with these settings in place of its defaults."""
    group, name = figure.split("/")
    return load_settings({group: {name: settings}}).figures(group)[figure]


def table_of(experiment, data=None, seed=0):
    """The table of a computation or a simulation, without Snakemake and with all its digits."""
    data = data_of(experiment.source(), seed, 1) if data is None else data
    return pd.DataFrame(rows_of(experiment, data, moments_of(experiment, data, seed, False), 1))
