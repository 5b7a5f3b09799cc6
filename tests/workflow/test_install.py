"""The package as users install it. Tests marked `install` need a package index."""

import os
import shutil
import site
import subprocess
import sys
import tomllib
import venv

import pytest
import yaml
from packaging.requirements import Requirement
from project import PARTS
from reference import ROOT


def test_the_conda_pins_are_in_step_with_the_package():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    lines = [line.replace("=", "==") for line in conda] + [
        line for line in pip["pip"] if line[0] != "-"
    ]
    pins = {
        pin.name.removesuffix("-base").replace("_", "-"): next(iter(pin.specifier)).version
        for pin in map(Requirement, lines)
    }
    needs = [
        Requirement(line)
        for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        if ";" not in line  # A cap for one platform is about pip's wheels, not conda's packages.
    ]
    assert pins.keys() - {"python", "pip", "packaging"} == {need.name for need in needs}
    for need in needs:
        assert need.specifier.contains(pins[need.name]), need


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_runs_in_an_empty_folder(tmp_path, source):
    def call(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    clone, empty = tmp_path / "clone", tmp_path / "an empty folder"
    clone.mkdir(), empty.mkdir()
    for part in (*PARTS, "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, clone / part)
    call("git", "init", cwd=clone), call("git", "add", ".", cwd=clone)
    call(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-mtest",
        cwd=clone,
    )
    commit, package = call("git", "rev-parse", "HEAD", cwd=clone), f"git+{clone.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", clone)
        (package,) = tmp_path.glob("*.whl")

    # The new environment borrows this one's libraries, but not its link to the clone.
    venv.create(tmp_path / "env", with_pip=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    call(tmp_path / "env/bin/pip", "install", "--no-deps", package)
    (packages / "borrowed.pth").write_text(os.linesep.join(site.getsitepackages()))
    shutil.rmtree(clone)

    call(tmp_path / "env/bin/sparselimits", "--cores", "2", "--config", "effort=0.01", cwd=empty)
    assert len(list(empty.glob("figures/*/*.png"))) == 15
    call(tmp_path / "env/bin/sparselimits", "-c2", "--config", "effort=0.01", "verify", cwd=empty)
    drawn = "import sparselimits; print(len(sparselimits.figure('thesis/fig4_1').axes))"
    assert call(tmp_path / "env/bin/python", "-c", drawn) == "3"
    assert (commit in (empty / "figures/index.html").read_text()) == (source == "git")
