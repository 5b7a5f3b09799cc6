"""Digests of the source and the libraries that a step imports, which Snakemake cannot see.

The imports are found by parsing the source, so nothing is imported here.
"""

import ast
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from sparselimits.pipeline.storage.digests import digest, file_digest, files_digest
from sparselimits.pipeline.storage.libraries import library_version
from sparselimits.pipeline.storage.locations import PACKAGE

# These libraries are installed under one name and imported under another.
_DISTRIBUTIONS = {
    "PIL": "pillow",
    "pywt": "pywavelets",
    "skimage": "scikit-image",
    "yaml": "pyyaml",
}


# A file is read once while a run is planned, so all the jobs are planned with the same content.
planned_digest = cache(file_digest)


@cache
def code_digest(*modules: str) -> str:
    """A digest of each source file that these modules can reach, and of each library's version."""
    reached = sorted(modules_reached(*modules))
    sources = [path for path in map(_source, reached) if path is not None]
    return digest(files_digest(sources, planned_digest), library_versions(reached))


def library_versions(modules: Iterable[str]) -> dict[str, str]:
    """The installed version of each library that one of these modules belongs to."""
    tops = {module.partition(".")[0] for module in modules}
    libraries = sorted(tops - {"sparselimits", *sys.stdlib_module_names})
    names = (_DISTRIBUTIONS.get(library, library) for library in libraries)
    return {name: library_version(name) for name in names}


def modules_reached(*modules: str) -> set[str]:
    """These modules and all that they import, following imports through our own package only."""
    found: set[str] = set()
    waiting = list(modules)
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imports(module)
    return found


@cache
def _source(module: str) -> Path | None:
    """The file of one of our own modules, or None for any other name."""
    top, *parts = module.split(".")
    stem = PACKAGE.joinpath(*parts)
    candidates = (stem / "__init__.py", stem.with_suffix(".py")) if top == "sparselimits" else ()
    return next((path for path in candidates if path.is_file()), None)


@cache
def _imports(module: str) -> list[str]:
    """The modules that this one names, and its parent package, which importing it also runs."""
    parent, _, name = module.rpartition(".")
    names = [parent] if parent else []
    if (path := _source(module)) is not None:
        package = module if path.stem == "__init__" else parent
        return names + _named_in(path, package)
    # A package that loads its names lazily lists in its stub where each comes from.
    if (path := _source(parent)) is not None and (stub := path.with_suffix(".pyi")).is_file():
        names += [each for each in _named_in(stub, parent) if each.endswith(f".{name}")]
    return names


@cache
def _named_in(path: Path, package: str) -> list[str]:
    """What the file imports. `from a import b` gives a.b, which may be a module or a name in a."""
    names: list[str] = []
    waiting: list[ast.AST] = [ast.parse(path.read_bytes(), path)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{origin}.{alias.name}" for alias in node.names]
        elif not isinstance(node, ast.expr):
            waiting += ast.iter_child_nodes(node)
    return names
