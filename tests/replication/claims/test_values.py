"""figures/values.tex, as pdflatex prints it."""

import shutil
import subprocess

import pytest

from sparselimits.pipeline.ledger.rounding import number, with_error
from sparselimits.pipeline.ledger.values import values_tex
from sparselimits.pipeline.steps import values
from sparselimits.pipeline.storage.locations import TABLES

needs_latex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs LaTeX and Poppler"
)


def compiled(folder, body):
    """Compile a document that inputs values.tex, and give its exit status, its log and its text."""
    preamble = r"\documentclass{article}\input{values}\pagestyle{headings}"
    (folder / "a.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    done = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=folder, capture_output=True
    )
    text = subprocess.check_output(["pdftotext", "-raw", "a.pdf", "-"], cwd=folder, text=True)
    return done.returncode, (folder / "a.log").read_text(errors="replace"), "".join(text.split())


def row(name, computed, stderr="", verdict="reproduced"):
    return {"id": name, "computed": computed, "stderr": stderr, "verdict": verdict}


def test_rounding():
    assert [number(x) for x in (9889.12, 1e-9, -4.44089e-16)] == ["9,889", "10⁻⁹", "−4.441 × 10⁻¹⁶"]
    assert [with_error(1.23456, e) for e in (0.0096, None)] == ["1.23 ± 0.01", "1.235"]


@needs_latex
def test_the_committed_ledger_is_quoted_in_text_maths_headings_and_captions(tmp_path):
    values.main(None, TABLES / "claims.csv", tmp_path / "values.tex")
    quote = r"\sparselimits{paper-delta0-laplace}"
    caption = rf"\begin{{figure}}[h]\caption{{d{quote}}}\end{{figure}}"
    body = rf"\tableofcontents\listoffigures\section{{a{quote}}} b{quote}, $c={quote}$ {caption}"
    for _ in range(2):  # The second pass reads back what the first wrote to the contents.
        status, log, text = compiled(tmp_path, body)
    assert status == 0
    assert "sparselimits Warning" not in log
    counts = [text.count(f"{start}0.1487") for start in ("a", "b", "c=", "d")]
    assert counts == [2, 1, 1, 2]


@needs_latex
def test_every_form_of_number(tmp_path):
    rows = [row("a", "0.71651", "0.00307"), row("b", "-4.44089e-16"), row("δ0", "9889.12")]
    (tmp_path / "values.tex").write_text(values_tex(rows), encoding="utf-8")
    body = r"$\sparselimits{a}\pm\sparselimitserror{a}$; $\sparselimits{b}^2$; \sparselimits{δ0}."
    status, _, text = compiled(tmp_path, body)
    assert status == 0
    assert "0.717±0.003;−4.441×10−162;9,889." in text


@needs_latex
def test_a_missing_or_doubtful_value_warns_and_an_unknown_id_fails(tmp_path):
    rows = [row("none", "", verdict="inconclusive"), row("draft", "0.72", "0.03", "inconclusive")]
    (tmp_path / "values.tex").write_text(values_tex(rows), encoding="utf-8")
    status, log, text = compiled(tmp_path, r"$x=\sparselimits{none}$, \sparselimits{draft}.")
    assert status == 0
    assert "x=??,0.72." in text
    assert "The claim none has no value in this run" in log
    assert "The claim draft is inconclusive in this run" in log
    status, log, _ = compiled(tmp_path, r"\sparselimits{my_typo}")
    assert status != 0
    assert "There is no claim `my_typo'" in log
