"""docs/own-paper.md, followed word for word."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pages import Page
from reference import ROOT

from sparselimits.pipeline.storage.locations import PACKAGE

BLOCKS = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/own-paper.md").read_text(), re.DOTALL)
OUR_SUBJECT = re.compile(
    r"(?i)spars(?!elimits)|\bthesis|\bthe paper\b|gribonval|fletcher|berkeley|\bpacking"
    r"|\bwavelet|\bstud(y|ies)"
)


def test_a_clone_becomes_another_papers_pipeline(project, tmp_path):
    for library in ("numba", "cvxpy"):
        (tmp_path / f"{library}.py").write_text(f"raise SystemExit('{library} was imported')")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    search = os.pathsep.join([str(project / "src"), str(tmp_path)])

    def shell(commands):
        environment = os.environ | {"PATH": path, "PYTHONPATH": search}
        options = {"cwd": project.folder, "env": environment, "capture_output": True, "text": True}
        done = subprocess.run(["bash", "-ec", commands], **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    for language, code in BLOCKS:
        if language == "sh":
            said = shell(code)
        else:
            file = project / code.splitlines()[0].removeprefix("# ")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(code)

    table = project.table("gallery/tables/main/mean")
    assert table.error.tolist() == pytest.approx((1 / table.n).tolist(), rel=0.12)
    assert (project / "figures/gallery/mean.png").exists()
    assert "2 of 2 tables compared, and none has moved" in said
    page = Page((project / "figures/index.html").read_text())
    assert page.within["ours-hundred"].startswith("Reproduced")
    assert "over 2,000 trials" in page.within["main/mean"]
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.within)
    values = (project / "figures/values.tex").read_text()
    assert "ours-hundred" in values
    assert not OUR_SUBJECT.findall(page.text + values + said)
    shell("python -c \"import sparselimits; sparselimits.figure('main/mean', trials=100)\"")


def test_the_general_parts_have_no_word_of_our_subject():
    general = [*(PACKAGE / "pipeline").rglob("*.py*"), *ROOT.glob("workflow/**/*.*")]
    ours = ("replication.smk", "studies.smk")
    found = {
        path.name: match[0]
        for path in general
        if path.name not in ours and path.suffix != ".pyc"
        if (match := OUR_SUBJECT.search(path.read_text()))
    }
    assert not found
