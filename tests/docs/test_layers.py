"""Imports run downward, in the order of the table in docs/developing.md."""

import re

from reference import ROOT

from sparselimits.pipeline.storage.locations import PACKAGE

TABLE = (
    (ROOT / "docs/developing.md").read_text().partition("## The source")[2].partition("\n## ")[0]
)
ROWS = re.findall(r"^\| (`.*?) \|", TABLE, re.MULTILINE)
ROW_OF = {name: row for row, cell in enumerate(ROWS) for name in re.findall(r"`(\w+)/`", cell)}
SOURCES = {path.relative_to(PACKAGE): path.read_text() for path in PACKAGE.glob("*/**/*.py")}


def test_no_package_imports_one_above_it():
    upward = [
        (str(path), imported)
        for path, text in SOURCES.items()
        for imported in re.findall(r"^\s*from sparselimits\.(\w+)", text, re.MULTILINE)
        if ROW_OF[imported] < ROW_OF[path.parts[0]]
    ]
    assert not upward


def test_only_the_kernels_import_numba():
    imports_numba = re.compile(r"^\s*(from|import) (numba|llvmlite)\b", re.MULTILINE)
    assert {path.parts[0] for path in SOURCES if imports_numba.search(SOURCES[path])} == {"kernels"}


def test_the_pipeline_imports_only_the_numerics():
    texts = [text for path, text in SOURCES.items() if path.parts[0] == "pipeline"]
    imported = {name for text in texts for name in re.findall(r"from sparselimits\.(\w+)", text)}
    assert imported == {"pipeline", "numerics"}
