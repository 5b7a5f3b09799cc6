"""Table 1 as text, and the two-column paper of docs/figures.md compiled by LaTeX."""

import re
import subprocess

import pytest
from article import compiled, needs_latex, write_figures
from ledger import COMMITTED
from reference import ROOT

import sparselimits
from sparselimits.pipeline.plots.render import save
from sparselimits.replication.plots import formulas, table1_text
from sparselimits.replication.steps import typeset

(PAPER,) = re.findall(r"```latex\n(.*?)```", (ROOT / "docs/figures.md").read_text("utf-8"), re.S)
ODD_EXAMPLE = table1_text.ExamplePrior(
    2, "my_law, 5% & $2 | #1, df = 4", "wins for 2e-05 < δ < 0.5"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files that the paper reads, as the run in the manual writes them."""
    folder = tmp_path_factory.mktemp("paper")
    write_figures(folder)
    paper = folder / "figures/paper"
    typeset.main(paper / "table1.csv", [paper / "table1.tex"])
    for name, style in (("fig1", "column"), ("fig2", "wide")):
        save(sparselimits.figure(f"paper/{name}", style=style), [paper / f"{name}.pdf"])
    (paper / "odd.tex").write_text(table1_text.latex([ODD_EXAMPLE]), encoding="ascii")
    return folder


def complaints(folder, source):
    return compiled(folder, source).complaints


@needs_latex
def test_the_paper_prints_the_run_and_every_row_of_the_ledger(folder):
    text = compiled(folder, PAPER).text
    assert re.search(r"δ=0.65.AtN=256we.{1,2}nd0.717±0.003\(verdict:di.{1,2}ers\)", text)
    assert "Theoraclecrossesat0.149." in text
    assert text.count("Computed:") == len(COMMITTED["claims"])
    assert re.search("0.650.65±0.010.717±0.003di.{1,2}ersSection5.3", text)


@needs_latex
@pytest.mark.parametrize(
    "old, new",
    [
        ("", ""),
        ("{table}", "{table*}"),
        ("[twocolumn]", "[twocolumn,12pt]"),
        ("[twocolumn]", ""),
        ("table1.tex", "odd.tex"),
    ],
    ids=["as printed", "across the page", "large type", "one column", "odd signs"],
)
def test_the_paper_compiles_and_nothing_sticks_out(folder, old, new):
    assert complaints(folder, PAPER.replace(old, new)) == []


@needs_latex
def test_a_table_that_sticks_out_would_be_noticed(folder):
    too_wide = PAPER.replace(r"\begin{table}", r"\begin{table}\linewidth=1.01\linewidth")
    assert "Overfull" in complaints(folder, too_wide)[0]


@needs_latex
def test_table_1_compiles_in_turkish_where_the_equals_sign_is_active(folder):
    if subprocess.run(["kpsewhich", "turkish.ldf"], capture_output=True).returncode:
        pytest.skip("babel's Turkish is not installed")
    preamble = r"\documentclass{article}\usepackage[turkish]{babel}"
    body = r"\begin{document}\small\input{figures/paper/table1.tex}\end{document}"
    assert complaints(folder, preamble + body) == []


def test_table_1_has_the_papers_families_under_their_regimes():
    _, *regimes = re.sub("</?span>", "", table1_text.html([])).split("<dl ")
    expected = [
        ["1 &lt; s ≤ 3", "Example 4, p<sub>τ,s</sub>(x) ∝ (1 + |x|<sup>τ</sup>)<sup>−s/τ</sup>"],
        ["3 &lt; s &lt; 5", "Proposition 4, p₀(x) = 2|x|/(x² + 1)³"],
        ["s &gt; 5", "Section 5.2, p<sub>τ</sub>(x) ∝ exp(−|x|<sup>τ</sup>)"],
    ]
    for regime, phrases in zip(regimes, expected, strict=True):
        assert all(phrase in regime for phrase in phrases)


def test_no_line_can_break_inside_a_formula(folder):
    for name in ("table1.tex", "odd.tex"):
        source = (folder / "figures/paper" / name).read_text()
        unboxed = re.sub(r"\\mbox\{\$.*?\$\}|\\\$", "", source)
        assert not re.search(r"\$| = |textless|textgreater", unboxed)


def test_a_users_signs_stay_text():
    row = r"| Examples |  | my_law, 5% & $2 \| #1, df = 4: wins for 2e-05 < δ < 0.5 |  |"
    assert row in table1_text.markdown([ODD_EXAMPLE])
    assert r"my\_law, 5\% \& \$2 \textbar{} \#1, df~=~4" in table1_text.latex([ODD_EXAMPLE])
    assert "5% &amp; $2" in table1_text.html([ODD_EXAMPLE])


@pytest.mark.parametrize(
    "text, expected",
    [
        ("for 2e-05 < δ < 0.439", r"for $2 \times 10^{-5} < \delta < 0.439$"),
        ("skewnorm, a = -4, df = 6", "skewnorm, $a = -4$, df = 6"),
        ("EX² < ∞, at δ < δ₀", r"$\mathrm{E}X^2 < \infty$, at $\delta < \delta_0$"),
        (r"a\δ, δέλτα, x = 3rd", r"a\δ, δέλτα, x = 3rd"),
    ],
)
def test_whole_formulas_are_typeset_and_words_are_left_alone(text, expected):
    assert formulas.typeset(text) == expected
