"""Importing a folder of the user's code, and finding all that this code imports."""

import ast
import atexit
import importlib.util
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from sparselimits.pipeline.recipes.imports import Crawler, Imported

_INSTALLED = Path(sysconfig.get_path("purelib")).resolve()


class OwnFolder:
    """A folder of the user's code, whose modules are kept apart from those of other folders.

    Python has one table of modules for the whole process, `sys.modules`. To compare two versions of
    a method, people copy its folder, and both copies may then import their own utils.py. So a
    folder's modules are in that table only while its code runs. This class is also the import
    finder for those modules.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        entries = (it.stem for it in path.iterdir() if it.suffix == ".py" or it.is_dir())
        # The top-level modules and packages that belong to it.
        self._names = {name for name in entries if name.isidentifier() and self._owns(name)}
        self._modules: dict[str, ModuleType] = {}
        self._added_paths: list[str] = []  # what its code has put on `sys.path`
        atexit.register(self._clear_modules)

    def _clear_modules(self) -> None:
        """Drop the modules' variables, which closes and so writes any file that they left open."""
        for module in self._modules.values():
            vars(module).clear()

    def load(self, file: Path) -> ModuleType:
        """Run one of the folder's files as a module, unless that has been done."""
        name = "own_" + re.sub(r"\W", "_", file.name)
        self._names.add(name)
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            module.__file__ = str(file)
            module.__spec__ = ModuleSpec(name, None, origin=str(file))
            with self.importing():
                exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
        return self._modules[name]

    def imported(self) -> Imported:
        """The modules that its files have loaded, and all that those may import later."""
        with self.importing():
            for module in self._modules.values():
                _extend_path_as_its_functions_do(module)
            return Crawler().imported_by(self._modules)

    def _owns(self, name: str) -> bool:
        """Whether `import name` in the folder's code should find the folder's own module."""
        # A signal.py in the folder must not hide Python's own, on which other libraries rely.
        if name in sys.stdlib_module_names or name in ("sparselimits", "__main__"):
            return False
        if (self._path / f"{name}.py").is_file() or (self._path / name / "__init__.py").is_file():
            return True
        # As in Python itself, a plain folder, such as a library's clone, yields to a real package.
        elsewhere = importlib.util.find_spec(name)
        return elsewhere is None or elsewhere.origin is None

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(self._path)]) if name in self._names else None

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Make the folder's modules importable within the block, and only there."""
        hidden, writes_no_bytecode = self._take_modules(), sys.dont_write_bytecode
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        outer_path, known = sys.path[:], set(sys.modules)
        # The folder itself is listed for compiled modules, and for names that are computed.
        sys.path[:] = [*self._added_paths, *outer_path, str(self._path)]
        sys.dont_write_bytecode = True  # Python's check of bytecode can miss a quick edit.
        try:
            yield
        finally:
            sys.dont_write_bytecode = writes_no_bytecode
            added = (each for each in sys.path if each not in (*outer_path, str(self._path)))
            self._added_paths, sys.path[:] = list(added), outer_path
            sys.meta_path.remove(self)
            self._names |= set(filter(self._has_brought_in, sys.modules.keys() - known))
            self._modules = self._take_modules()
            sys.modules.update(hidden)

    def _has_brought_in(self, name: str) -> bool:
        """Whether this top-level module lies in the folder, or on a path that its code added.

        Installed libraries may extend the path too, and what they import is not the folder's.
        """
        spec = getattr(sys.modules[name], "__spec__", None)
        if "." in name or spec is None:
            return False
        places = {self._path.resolve(), *(Path(each).resolve() for each in self._added_paths)}
        own_file = [str(spec.origin)] if spec.has_location else []
        locations = spec.submodule_search_locations or own_file
        parents = (Path(each).resolve().parent for each in locations)
        return any(each in places and not each.is_relative_to(_INSTALLED) for each in parents)

    def _take_modules(self) -> dict[str, ModuleType]:
        """Remove and return the entries of `sys.modules` that have one of the folder's names."""
        names = [name for name in sys.modules if name.partition(".")[0] in self._names]
        return {name: sys.modules.pop(name) for name in names}


def _extend_path_as_its_functions_do(module: ModuleType) -> None:
    """Make the changes to `sys.path` that the module's functions would make if called."""
    if (file := Path(getattr(module, "__file__", None) or "")).suffix != ".py":
        return
    nodes = ast.walk(ast.parse(file.read_bytes()))
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        for statement in _changes_to_path(function):
            with suppress(Exception):  # It may need the function's arguments.
                exec(ast.unparse(statement), vars(module))


def _changes_to_path(function: ast.FunctionDef) -> list[ast.stmt]:
    """Its statements that name `sys.path`, and the imports and assignments before those."""
    changes = [each for each in function.body if "sys.path" in ast.unparse(each)]
    if not changes:
        return []
    up_to_last = function.body[: function.body.index(changes[-1]) + 1]
    gives_a_name = ast.Import | ast.ImportFrom | ast.Assign
    return [each for each in up_to_last if each in changes or isinstance(each, gives_a_name)]
