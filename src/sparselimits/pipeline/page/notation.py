"""Symbols, lists and settings, written as a reader of the pages expects them."""

import math
import re

import yaml
from markupsafe import Markup, escape

SUBSCRIPT = re.compile(r"(?<![A-Za-z_])(?P<base>[^\W\d_])_(?P<index>[A-Za-z]+|\d+)")
# An exponent is one character, or stands in brackets that may hold one more level of them.
POWER = re.compile(r"\^(?:\((?P<exponents>(?:[^()]|\([^()]*\))*)\)|(?P<exponent>\w))")


def typeset(text: str) -> Markup:
    """Plain text as HTML, in which x_y has a subscript, and x^y or x^(y + z) a superscript."""
    lowered = SUBSCRIPT.sub(r"\1<sub>\2</sub>", str(escape(text)))
    return Markup(POWER.sub(r"<sup>\1\2</sup>", lowered))


class _TextDumper(yaml.SafeDumper):
    """A YAML writer that does not put quotes around text that looks like a number or a boolean."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


def flow_yaml(value: object) -> str:
    """A setting on one line, as `--config` takes it, such as {s: 2.69, scale: 8}.

    Snakemake reads every nested value of `--config` as text. So 0.3 and "0.3" are the same to it,
    and both are written without quotes.
    """
    # The value is put in a list, because by itself it would be followed by YAML's end mark.
    as_text = yaml.load(yaml.safe_dump([value], sort_keys=False), yaml.BaseLoader)
    line = yaml.dump(
        as_text,
        Dumper=_TextDumper,
        default_flow_style=True,
        allow_unicode=True,
        sort_keys=False,
        width=math.inf,
    )
    return line.strip()[1:-1]


def block_yaml(settings: object) -> str:
    """Settings as a user would write them in a file: without empty keys, and with 8 for 8.0."""
    text = yaml.safe_dump(tidy(settings), default_flow_style=None, allow_unicode=True, width=200)
    return text.strip()


def tidy(value: object) -> object:
    """Drop the keys whose value is None, and make whole numbers integers, at any depth."""
    if isinstance(value, dict):
        return {key: tidy(each) for key, each in value.items() if each is not None}
    if isinstance(value, list):
        return [tidy(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
