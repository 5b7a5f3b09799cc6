"""The examples in the docstrings run, and `help()` on a public function tells how to call it."""

import doctest
import importlib
import inspect
import re

import pytest
from reference import ROOT

SOURCE = ROOT / "src"
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("[a-z_]*.py"))
    if ">>> " in path.read_text("utf-8")
]


def section(docstring, heading):
    """Return the text under a NumPy-style heading, which is empty if there is no such heading."""
    _, *parts = re.split(r"^(\w[\w ]*)\n-{3,}$", docstring, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True)).get(heading, "")


def described_parameters(docstring):
    """Return the names in the entries under Parameters that have an indented description."""
    entries = re.findall(r"^(\S[^:\n]*).*\n +\S", section(docstring, "Parameters"), re.MULTILINE)
    return {name for entry in entries for name in re.findall(r"\w+", entry)}


def undocumented(function):
    docstring = inspect.getdoc(function) or ""
    gaps = set(inspect.signature(function).parameters) - described_parameters(docstring)
    return gaps if section(docstring, "Returns").strip() else gaps | {"the result"}


@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_the_examples_in_a_module_print_what_they_say(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted > 0
    assert result.failed == 0


def test_the_examples_of_the_manual_print_what_they_say():
    page = str(ROOT / "docs/library.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted > 15
    assert result.failed == 0


@pytest.mark.parametrize("part", ["", ".compressibility", ".denoising", ".readers"])
def test_every_public_function_describes_its_parameters_and_result(part):
    package = importlib.import_module(f"sparselimits{part}")
    public = {name: getattr(package, name) for name in package.__all__}
    functions = {name: found for name, found in public.items() if inspect.isfunction(found)}
    assert functions
    assert not {name: gaps for name, found in functions.items() if (gaps := undocumented(found))}
