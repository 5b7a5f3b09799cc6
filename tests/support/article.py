"""The LaTeX files of a run with the committed tables, and a manuscript compiled with them."""

import re
import shutil
import subprocess
from typing import NamedTuple

import pytest

from sparselimits.pipeline.page.describe import describe_run
from sparselimits.pipeline.steps import values
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.project import load_settings

needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs LaTeX and Poppler"
)


def run_with(**overrides):
    settings = load_settings(overrides)
    return describe_run(settings, overrides, settings.figures())


def write_figures(folder, **overrides):
    """Fill folder/figures with the committed tables, values.tex and claims.tex."""
    figures = shutil.copytree(TABLES, folder / "figures", dirs_exist_ok=True)
    files = (figures / name for name in ("claims.csv", "values.tex", "claims.tex"))
    values.main(run_with(**overrides), "sparselimits.replication.labels", *files)


class Compiled(NamedTuple):
    log: str
    text: str  # without any white space

    @property
    def complaints(self):
        """Errors, boxes that stick out, floats that do not fit, and our own warnings."""
        starts = "!|Overfull|LaTeX Warning: Float|Missing character|Package sparselimits"
        return re.findall(rf"^(?:{starts}).*", self.log, re.MULTILINE)


def compiled(folder, source):
    (folder / "paper.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "paper.tex"]
    subprocess.run(command, cwd=folder, capture_output=True)
    text = subprocess.check_output(["pdftotext", "-raw", "paper.pdf", "-"], cwd=folder, text=True)
    return Compiled((folder / "paper.log").read_text(errors="replace"), "".join(text.split()))
