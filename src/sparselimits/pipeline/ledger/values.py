"""figures/values.tex, which lets a LaTeX manuscript quote its numbers from the ledger."""

import re
from collections.abc import Iterable, Mapping

from sparselimits.pipeline.ledger.rounding import RAISED_DIGITS, SUPERSCRIPTS, with_error

_LOWERED_DIGITS = {raised: plain for plain, raised in RAISED_DIGITS.items()}
# In maths a bare comma would be followed by a space, and braces prevent that.
_SIGNS = str.maketrans({"−": "-", "×": r"\times", "∞": r"\infty", ",": "{,}"})

# The two public commands only expand, and the helpers that complain are robust. That lets the
# commands stand in captions and headings, whose text LaTeX expands and writes to other files.
_COMMANDS = r"""% The ledger's values, written by sparselimits. Do not edit. It needs no package.
%   \sparselimits{ID}        prints the computed value of the claim with that id in claims.csv
%   \sparselimitserror{ID}   prints its standard error, which is 0 for a value without noise
% Both work in text and in maths.
\providecommand*\sparselimits[1]{\sparselimitslookup{value}{#1}}
\providecommand*\sparselimitserror[1]{\sparselimitslookup{error}{#1}}
\providecommand*\sparselimitslookup[2]{%
  \ifcsname sparselimits:#1:\detokenize{#2}\endcsname
    \csname sparselimits:#1:\detokenize{#2}\endcsname
  \else\sparselimitsunknown{\detokenize{#2}}\fi}
\protected\def\sparselimitsunknown#1{%
  \PackageError{sparselimits}{There is no claim `#1'}{The ids are in figures/claims.csv.}%
  \textbf{??}}
\protected\def\sparselimitswarning#1{\PackageWarning{sparselimits}{#1}}
\def\sparselimitsdefine#1#2#3{%
  \expandafter\def\csname sparselimits:value:\detokenize{#1}\endcsname{#2}%
  \expandafter\def\csname sparselimits:error:\detokenize{#1}\endcsname{#3}}
"""


def values_tex(ledger: Iterable[Mapping[str, str]]) -> str:
    r"""Write the LaTeX that defines \sparselimits{ID} and \sparselimitserror{ID}.

    An unknown id is a LaTeX error. A claim that the run could not measure prints ?? with a
    warning, as an undefined reference does. An inconclusive one prints its value with a warning.

    Parameters
    ----------
    ledger : iterable of mappings
        The rows of claims.csv, with every cell as text.
    """
    return _COMMANDS + "".join(map(_definition, ledger))


def _definition(claim: Mapping[str, str]) -> str:
    if claim["computed"]:
        rounded = with_error(float(claim["computed"]), float(claim["stderr"] or 0))
        value, _, stderr = rounded.partition(" ± ")
        texts = [_maths(value), _maths(stderr or "0")]
        doubt = "is inconclusive" if claim["verdict"] == "inconclusive" else ""
    else:
        texts, doubt = [r"\textbf{??}"] * 2, "has no value"
    warning = doubt and rf"\sparselimitswarning{{The claim {claim['id']} {doubt} in this run}}"
    bodies = "".join(f"{{{text}{warning}}}" for text in texts)
    return rf"\sparselimitsdefine{{{claim['id']}}}{bodies}%" + "\n"


def _maths(rounded: str) -> str:
    """Turn a rounded number, such as −2 × 10⁻⁵, into LaTeX."""
    raised = re.sub(f"[{SUPERSCRIPTS}]+", r"^{\g<0>}", rounded).translate(_LOWERED_DIGITS)
    # The inner braces make the number one symbol, so that it can be raised to a power.
    return rf"\ensuremath{{{{{raised.translate(_SIGNS)}}}}}"
