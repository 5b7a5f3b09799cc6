"""The source files and the libraries that some code imports, which Snakemake cannot see.

The imports are found by parsing the source, so those inside functions count too.
"""

import ast
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from sparselimits.pipeline.storage.atomic import atomically
from sparselimits.pipeline.storage.digests import digest, file_digest
from sparselimits.pipeline.storage.locations import PACKAGE

# These are imported under one name and installed under another, which is slow to look up.
_DISTRIBUTIONS = {
    "PIL": "pillow",
    "pywt": "pywavelets",
    "skimage": "scikit-image",
    "yaml": "pyyaml",
}
_PARSER = (sys.version_info[:2], file_digest(Path(__file__)))


class Imported(NamedTuple):
    files: tuple[Path, ...] = ()
    libraries: tuple[tuple[str, str], ...] = ()  # the name and the version of each


class _Parsed(NamedTuple):
    digest: str
    imports: list[str]  # `from a import b` gives a.b, which may be a module or a name in a


class Crawler:
    """Follows imports as this process would find them, and stops at installed libraries.

    It reads each file once, so all that it says is about the same content. With a folder as
    `memo`, it parses only the files that no earlier crawler has parsed.
    """

    def __init__(self, memo: Path | None = None) -> None:
        self._memo = memo
        self.digest_of = lru_cache(None)(self._digest_of)
        self._parsed = lru_cache(None)(self._parse)
        self._visited = lru_cache(None)(self._visit)

    def imported_by(self, modules: Iterable[str]) -> Imported:
        """The files of these modules, and all that they import."""
        files, libraries, seen, waiting = set[Path](), dict[str, str](), set[str](), list(modules)
        while waiting:
            if (module := waiting.pop()) not in seen:
                seen.add(module)
                found, imports = self._visited(module)
                files.update(found.files)
                libraries.update(found.libraries)
                waiting += imports
        return Imported(tuple(sorted(files)), tuple(sorted(libraries.items())))

    def _digest_of(self, path: Path) -> str:
        """A digest of a file, in which Python's comments, docstrings and layout play no part."""
        is_source = path.suffix == ".py" and path.is_file()
        return self._parsed(path).digest if is_source else file_digest(path)

    def _visit(self, module: str) -> tuple[Imported, list[str]]:
        """What a module is, and the modules that importing it also runs."""
        (top, *parts), (parent, _, name) = module.split("."), module.rpartition(".")
        if top in sys.stdlib_module_names:
            return Imported(), []
        places = _places_of(top)
        if library := _library(top, places):
            return Imported(libraries=(library,)), []
        imports = [parent] if parent else []
        for stem in (place.joinpath(*parts) for place in places):
            for path in (stem / "__init__.py", stem.with_suffix(".py"), stem):
                if path.is_file() and path.suffix:
                    package = module if path.stem == "__init__" else parent
                    return Imported((path,)), imports + self._imports_in(path, package)
            # A package that loads its names lazily lists in its stub where each comes from.
            if parts and (stub := stem.with_name("__init__.pyi")).is_file():
                imports += [it for it in self._imports_in(stub, parent) if it.endswith(f".{name}")]
        return Imported(), imports

    def _imports_in(self, path: Path, package: str) -> list[str]:
        imports = []
        for name in self._parsed(path).imports:
            with suppress(ImportError):  # A relative import outside any package leads nowhere.
                imports.append(resolve_name(name, package))
        return imports

    def _parse(self, path: Path) -> _Parsed:
        source = path.read_bytes()
        if self._memo is None:
            return _parse(source)
        kept = self._memo / f"{digest(source, _PARSER)}.json"
        if not kept.exists():
            with atomically([kept]) as (draft,):
                draft.write_text(json.dumps(_parse(source)))
        return _Parsed(*json.loads(kept.read_bytes()))


def _places_of(top: str) -> list[Path]:
    """The folders of a top-level package, or the file of a module. Nothing is imported."""
    if top == PACKAGE.name:
        return [PACKAGE]
    with suppress(ImportError, ValueError):
        if spec := find_spec(top):
            return list(map(Path, spec.submodule_search_locations or filter(None, [spec.origin])))
    return []


def _library(top: str, places: list[Path]) -> tuple[str, str] | None:
    """The name and version of a library, or None for source that its author may be editing."""
    if not places:
        return top, "not installed"
    return None if top == PACKAGE.name else _installed(top, places[0].parent)


@cache
def _installed(top: str, folder: Path) -> tuple[str, str] | None:
    from importlib import metadata  # Only planning needs it, and it is slow to import.

    if not any(folder.glob("*.dist-info")):
        return None
    with suppress(metadata.PackageNotFoundError):
        return (name := _DISTRIBUTIONS.get(top, top)), metadata.version(name)
    names = sorted(metadata.packages_distributions().get(top, []))
    return (", ".join(names), ", ".join(map(metadata.version, names))) if names else None


def _parse(source: bytes) -> _Parsed:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # It is compiled code, or importing it will name the fault.
        return _Parsed(digest(source), [])
    nodes = list(ast.walk(tree))
    imports = [name for node in nodes for name in _named_by(node)]
    documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    for node in nodes:
        if isinstance(node, documented) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
    return _Parsed(digest(ast.dump(tree)), imports)


def _named_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names):
            yield from (each.name for each in names)
        case ast.ImportFrom(module, names, level):
            origin = "." * level + (f"{module}." if module else "")
            yield from (origin + each.name for each in names)
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [ast.Constant(str(name)), *_]):
            if called == "import_module" and name:
                yield name
