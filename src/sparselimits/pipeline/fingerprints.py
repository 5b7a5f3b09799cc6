"""What a step depends on that Snakemake cannot see: imported source, libraries and users' files."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from sparselimits.storage.locations import PACKAGE

_DISTRIBUTIONS = {
    "PIL": "pillow",
    "pywt": "pywavelets",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
_LIBRARIES = {"cvxpy", "jinja2", "matplotlib", "numba", "numpy", "pandas", "scipy", *_DISTRIBUTIONS}


def file_digest(path: Path) -> str:
    """By content and not by date, so that it survives a copy and notices a swap."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def files_digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(" ".join(map(file_digest, paths)).encode()).hexdigest()[:20]


def modules_used(modules: Iterable[str]) -> set[str]:
    """These modules of the package, and all that they import, at any depth."""
    found: set[str] = set()
    waiting = [f"sparselimits.{module}" for module in modules]
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _imports(module)
    return found


def code_fingerprint(modules: Iterable[str]) -> dict[str, str]:
    """A digest of each source file that these modules can reach, and each library's version."""
    fingerprint = {}
    for module in modules_used(modules):
        if (path := _source(module)) is not None:
            fingerprint[module] = _source_digest(path)
        elif module in _LIBRARIES:
            fingerprint[module] = library_version(_DISTRIBUTIONS.get(module, module))
    return fingerprint


@cache
def library_version(distribution: str) -> str:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return "not installed"


_source_digest = cache(file_digest)


@cache
def _source(module: str) -> Path | None:
    top, *parts = module.split(".")
    stem = PACKAGE.joinpath(*parts)
    candidates = (stem / "__init__.py", stem.with_suffix(".py")) if top == "sparselimits" else ()
    return next((path for path in candidates if path.is_file()), None)


@cache
def _imports(module: str) -> list[str]:
    """The modules that this one names, and its parent package, which importing it also runs."""
    names = [module.rpartition(".")[0]] if "." in module else []
    if (path := _source(module)) is None:
        return names
    waiting: list[ast.AST] = [ast.parse(path.read_bytes(), path)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = module.split(".") + ["__init__"] * (path.stem == "__init__")
            origin = ".".join([*package[: -node.level or 0], *filter(None, [node.module])])
            names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
        elif not isinstance(node, ast.expr):
            waiting += ast.iter_child_nodes(node)
    # Taking a name from a package that loads its names lazily may reach any of its modules.
    for name in list(names):
        stub = PACKAGE.joinpath(*name.split(".")[1:-1], "__init__.pyi")
        if name.startswith("sparselimits.") and _source(name) is None and stub.is_file():
            parent = name.rpartition(".")[0]
            names += [f"{parent}.{each.stem}" for each in stub.parent.glob("*.py")]
    return names
