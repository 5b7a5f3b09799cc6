"""figures/values.tex, which lets a LaTeX manuscript quote a run."""

import re
from collections.abc import Iterable, Iterator, Mapping

from sparselimits.pipeline.article.latex import literal, maths, shielded, typeset, warning
from sparselimits.pipeline.ledger.rounding import in_words, with_error, with_signs
from sparselimits.pipeline.page.captions import caption_of
from sparselimits.pipeline.page.findings import Finding
from sparselimits.pipeline.page.run import RunDescription

# The public commands only expand, and the helpers that complain are robust. That lets the commands
# stand in captions and headings, whose text LaTeX expands and writes to other files.
_COMMANDS = r"""% Written by sparselimits. Do not edit. It needs no package.
% The lines below list every ID, after the kind of value that it has:
%   \sparselimits{ID}            a claim's computed value, or a number that stands on a figure
%   \sparselimitserror{ID}       a claim's standard error, which is 0 for a value without noise
%   \sparselimitspublished{ID}   the number that the document prints
%   \sparselimitsverdict{ID}     reproduced, differs, misprint or inconclusive
%   \sparselimitssetting{ID}     a setting of the run
%   \sparselimitscaption{ID}     a figure's caption
%   \sparselimitschoices{ID}     what was chosen for a figure where the document is silent
\gdef\sparselimits#1{\sparselimitslookup{value}{#1}}%
\gdef\sparselimitserror#1{\sparselimitslookup{error}{#1}}%
\gdef\sparselimitspublished#1{\sparselimitslookup{published}{#1}}%
\gdef\sparselimitsverdict#1{\sparselimitslookup{verdict}{#1}}%
\gdef\sparselimitssetting#1{\sparselimitslookup{setting}{#1}}%
\gdef\sparselimitscaption#1{\sparselimitslookup{caption}{#1}}%
\gdef\sparselimitschoices#1{\sparselimitslookup{choices}{#1}}%
\gdef\sparselimitslookup#1#2{%
  \ifcsname sparselimits:#1:\detokenize{#2}\endcsname
    \csname sparselimits:#1:\detokenize{#2}\endcsname
  \else\sparselimitsunknown{#1}{\detokenize{#2}}\fi}%
\protected\gdef\sparselimitsunknown#1#2{%
  \PackageError{sparselimits}{There is no #1 for `#2'}{The IDs are in figures/values.tex.}%
  \textbf{??}}%
\protected\gdef\sparselimitswarning#1{\PackageWarning{sparselimits}{#1}}%
\def\define#1#2{\expandafter\gdef\csname sparselimits:#1:\detokenize{#2}\endcsname}%"""


def values_tex(run: RunDescription, findings: Iterable[Finding], numbers: Mapping[str, str]) -> str:
    """Write the LaTeX that defines the commands.

    An unknown id is a LaTeX error. A value that a claim lacks prints ?? with a warning, as an
    undefined reference does. An inconclusive claim prints its value with a warning.

    Parameters
    ----------
    run
        The run, with the figures whose settings and captions may be quoted.
    findings
        The rows of claims.csv.
    numbers
        The numbers that stand on the figures, by id, with the digits that they have there.
    """
    entries = [entry for finding in findings for entry in _of_claim(finding)]
    entries += [("value", _as_id(name), maths(with_signs(text))) for name, text in numbers.items()]
    entries += [*_of_setting("seed", run.seed), *_of_setting("effort", run.effort)]
    for name, figure in run.figures.items():
        caption = caption_of(run.package, name, figure)
        entries.append(("caption", name, typeset(caption.text)))
        entries.append(("choices", name, typeset(caption.choices)))
        entries += _of_setting(name, figure.settings)
    lines = [rf"\define{{{kind}}}{{{name}}}{{{text}}}%" for kind, name, text in entries]
    return shielded([*draft_warning(run, "values.tex"), _COMMANDS, *lines])


def draft_warning(run: RunDescription, file: str) -> list[str]:
    return [warning(f"{file} is from a draft, with effort {run.effort:g}")] if run.is_draft else []


def _of_claim(claim: Finding) -> Iterator[tuple[str, str, str]]:
    def doubted(text: str, doubt: str) -> str:
        return rf"{text}\sparselimitswarning{{The claim {claim.id} {doubt}}}"

    if claim.computed is None:
        texts = [doubted(r"\textbf{??}", "has no value in this run")] * 2
    else:
        value, _, stderr = with_error(claim.computed, claim.stderr).partition(" ± ")
        texts = [maths(value), maths(stderr or "0")]
        if claim.verdict == "inconclusive":
            texts = [doubted(text, "is inconclusive in this run") for text in texts]
    yield "value", claim.id, texts[0]
    yield "error", claim.id, texts[1]
    if claim.published is None:
        yield "published", claim.id, doubted(r"\textbf{??}", "has no published value")
    else:
        yield "published", claim.id, maths(in_words(claim.published))
    yield "verdict", claim.id, claim.verdict


def _of_setting(name: str, value: object) -> Iterator[tuple[str, str, str]]:
    """Give a setting, and then its parts by their keys or by their places, counted from 1."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    yield "setting", name, (maths if is_number else literal)(in_words(value))
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _of_setting(_as_id(f"{name}/{key}"), part)


def _as_id(name: str) -> str:
    """Put a hyphen for the spaces and signs in a name, some of which would break a command."""
    return re.sub(r"[^\w./-]+", "-", name)
