"""figures/values.tex and figures/claims.tex, as pdflatex prints them."""

import re
import subprocess

import pytest
from article import compiled, needs_latex, run_with, write_figures
from ledger import COMMITTED, LEDGER
from matplotlib.text import Text

import sparselimits
from sparselimits.pipeline.article.latex import literal, typeset
from sparselimits.pipeline.article.table import claims_tex
from sparselimits.pipeline.article.values import values_tex
from sparselimits.pipeline.ledger.rounding import number, with_error
from sparselimits.pipeline.page.findings import read_findings
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.project import load_settings
from sparselimits.replication.labels import LABELS

FIGURES = list(load_settings({}).figures())
EVERY_CAPTION = "".join(
    rf"\par\sparselimitscaption{{{name}}} \sparselimitschoices{{{name}}}" for name in FIGURES
)


def document(body, preamble=""):
    start = rf"\documentclass{{article}}{preamble}\input{{figures/values}}\pagestyle{{headings}}"
    return rf"{start}\begin{{document}}\raggedright {body}\end{{document}}"


def finding(name, **fields):
    return read_findings(TABLES / "claims.csv")[0].model_copy(update={"id": name, **fields})


def quoting(folder, body, findings, numbers=None):
    (folder / "figures").mkdir(exist_ok=True)
    run = run_with()
    (folder / "figures/values.tex").write_text(values_tex(run, findings, numbers or {}), "utf-8")
    (folder / "figures/claims.tex").write_text(claims_tex(run, findings), "utf-8")
    return compiled(folder, document(body))


def test_rounding():
    assert [number(x) for x in (9889.12, 1e-9, -4.44089e-16)] == ["9,889", "10⁻⁹", "−4.441 × 10⁻¹⁶"]
    assert [with_error(1.23456, e) for e in (0.0096, None)] == ["1.23 ± 0.01", "1.235"]


@needs_latex
def test_the_commands_work_in_text_maths_headings_and_captions(tmp_path):
    write_figures(tmp_path)
    quote = r"\sparselimits{paper-delta0-laplace}"
    caption = rf"\caption{{d{quote} \sparselimitscaption{{thesis/fig3_2}}}}"
    body = rf"\tableofcontents\listoffigures\section{{a{quote}}} b{quote}, $c={quote}$"
    for _ in range(2):  # The second pass reads back what the first wrote to the contents.
        result = compiled(tmp_path, document(rf"{body}\begin{{figure}}[h]{caption}\end{{figure}}"))
    assert result.complaints == []
    assert [result.text.count(f"{start}0.1487") for start in ("a", "b", "c=", "d")] == [2, 1, 1, 2]
    assert result.text.count("(a)Thenoisedcarries") == 2


@needs_latex
def test_every_form_of_number(tmp_path):
    values = {"b": -4.44089e-16, "δ0": 9889.12, "c": float("inf")}
    findings = [finding("a", computed=0.71651, stderr=0.00307)]
    findings += [finding(name, computed=value, stderr=None) for name, value in values.items()]
    body = r"$\sparselimits{a}\pm\sparselimitserror{a}$; $\sparselimits{b}^2$; \sparselimits{δ0}; "
    body += r"\sparselimits{c}; \sparselimits{f/a-b}; \sparselimits{f/c}."
    result = quoting(tmp_path, body, findings, {"f/a %b": "0.150", "f/c": "2.3e-14"})
    assert result.complaints == []
    assert "0.717±0.003;−4.441×10−162;9,889;∞;0.150;2.3×10−14." in result.text


@needs_latex
def test_settings_and_captions_are_those_of_the_run(tmp_path):
    write_figures(tmp_path, seed=7, paper={"fig1": {"N": 128}})
    names = ["seed", "paper/fig1/N", "paper/fig1/trials", "paper/fig2/pareto/s", "thesis/fig1_1/M"]
    names += ["thesis/fig4_1/sizes/2/M", "thesis/fig4_1/snr_db/start", "paper/fig2/wavelet"]
    body = ";".join(rf"\sparselimitssetting{{{name}}}" for name in names)
    body += r"\sparselimitscaption{paper/fig1}\input{figures/claims}"
    result = compiled(tmp_path, document(body))
    assert result.complaints == []
    assert "7;128;5,000;2.69;3and100;100;−10;db2" in result.text
    assert "whenN=128Laplaceentries" in result.text
    assert "Thisrunchangedpublishedsettingsofpaper/fig1." in result.text


@needs_latex
def test_a_missing_or_doubtful_value_warns_and_an_unknown_id_fails(tmp_path):
    findings = [
        finding("none", computed=None, published=None),
        finding("vague", computed=0.72, stderr=0.03, verdict="inconclusive"),
    ]
    body = r"$x=\sparselimits{none}$, \sparselimitspublished{none}, \sparselimits{vague}."
    result = quoting(tmp_path, body, findings)
    assert "x=??,??,0.72." in result.text
    doubts = ["none has no value", "none has no published value", "vague is inconclusive"]
    assert all(map(str.__contains__, result.complaints, doubts)) and len(result.complaints) == 3
    (error,) = quoting(tmp_path, r"\sparselimits{my_typo}", findings).complaints
    assert error.startswith("! Package sparselimits Error: There is no value for `my_typo'")


@needs_latex
def test_a_draft_warns_in_both_files(tmp_path):
    write_figures(tmp_path, effort=0.01)
    result = compiled(tmp_path, document(r"\input{figures/claims}"))
    assert result.complaints == [
        f"Package sparselimits Warning: {name}.tex is from a draft, with effort 0.01."
        for name in ("values", "claims")
    ]
    assert "Thisisadraft" in result.text


@needs_latex
@pytest.mark.parametrize("language", ["turkish", "french", "spanish"])
def test_everything_compiles_where_babel_makes_signs_active(tmp_path, language):
    if subprocess.run(["kpsewhich", f"{language}.ldf"], capture_output=True).returncode:
        pytest.skip(f"babel's {language} is not installed")
    write_figures(tmp_path)
    # values.tex is read again in the body, as that is where the signs become active.
    body = rf"\input{{figures/values}}{EVERY_CAPTION}\input{{figures/claims}}"
    result = compiled(tmp_path, document(body, rf"\usepackage[{language}]{{babel}}"))
    assert result.complaints == []
    assert "?" not in result.text
    assert result.text.count("misprint") >= (LEDGER.verdict == "misprint").sum()


@needs_latex
def test_no_active_sign_reaches_the_files(tmp_path):
    """This needs none of babel's languages: each sign is made active, and is an error to use."""
    write_figures(tmp_path)
    active = "".join(rf"\catcode{ord(sign)} 13 " for sign in '!":;<=>?')
    body = rf"{{{active}\input{{figures/values}}\input{{figures/claims}}{EVERY_CAPTION}}}"
    assert compiled(tmp_path, document(body)).complaints == []


@needs_latex
def test_a_users_text_stays_text(tmp_path):
    odd = "50% & #1 {a} \\input{b} $2 a--b <c>\n\nJosé 中 x^(50% é) y^a^b z^()"
    result = quoting(tmp_path, r"\input{figures/claims}", [finding("a", statement=odd, where=odd)])
    assert result.complaints == []
    assert result.text.count(r"50%&#1{a}\input{b}$2a--b<c>Jos") == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(b) A cat's f(b), e.g. K/N", "(b) A cat's $f$($b$), e.g. $K$/$N$"),
        ("r^(r−1) p_err d̂", r"$r$${}^{r-1}$ $p_{\mathrm{err}}$ $\hat{d}$"),
        ('say "so" --', "say ``so'' -{}-"),
        ("my_law.csv, 10⁻⁶", r"my\_law.csv, 10${}^{-6}$"),
    ],
)
def test_the_notation(text, expected):
    nested = r"\\ensuremath\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    assert re.sub(nested, r"$\1$", typeset(text)) == expected


def test_a_path_has_no_subscripts():
    assert literal("x_1/a^b") == r"x\_1/a\textasciicircum{}b"


@pytest.mark.parametrize("name", [name for name in FIGURES if name in COMMITTED])
def test_every_result_on_a_figure_can_be_quoted_with_its_digits(name):
    """A result is a decimal beside a relation in a formula, which is not one of the settings."""
    texts = " ".join(text.get_text() for text in sparselimits.figure(name).findobj(Text))
    shown = set(re.findall(r"(?<=[=<] )\d+\.\d+|\d+\.\d+(?= <)", texts))
    settings = set(re.findall(r"\d+\.\d+", load_settings({}).figures()[name].model_dump_json()))
    quotable = set(LABELS[name](COMMITTED[name]).values()) if name in LABELS else set()
    assert shown - settings == quotable - {"0"}
