"""Loading and calling the user's own decoders and denoisers.

The settings give each method as FILE:FUNCTION, and a call from Python may give the function itself.
The code calls either of these the method's *place*.
"""

import ast
import atexit
import importlib.util
import inspect
import random
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import AfterValidator, Field, WrapValidator

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.recipes.imports import Crawler, Imported
from sparselimits.pipeline.settings.fields import null_means

_INSTALLED = Path(sysconfig.get_path("purelib")).resolve()

# The names of our own methods, in lower case and without separators.
_RESERVED = ("l1", "ℓ¹", "leastsquares", "oracle", "lowpass", "trained", "wiener", "optimal")
_LONGEST_NAME = 40
_MOST_METHODS = 6

if TYPE_CHECKING:
    Place = str | Callable[..., object]
else:
    Place = Annotated[str, WrapValidator(lambda it, as_text: it if callable(it) else as_text(it))]


def _checked(methods: dict[str, Place]) -> dict[str, Place]:
    for name, place in methods.items():
        is_plain = name.isprintable() and name == name.strip() and 0 < len(name) <= _LONGEST_NAME
        if not is_plain or name[0] in "=+-@":
            raise ValueError(
                f"the name {name!r} goes into figures and spreadsheets, so it may have up to "
                f"{_LONGEST_NAME} characters on one line, and may not start with =, +, - or @"
            )
        if re.sub(r"[ _-]", "", name).casefold() in _RESERVED:
            raise ValueError(f"the name {name!r} is that of one of our methods; choose another")
        if callable(place):
            continue
        file, _, function = place.rpartition(":")
        if not file or not function.isidentifier():
            raise ValueError(f"{name} must be FILE:FUNCTION, as in my.py:amp, not {place!r}")
        if not _file_of(place).is_file():
            raise ValueError(f"{name}: there is no file {_file_of(place).absolute()}")
    return methods


# The type of the keys `decoders` and `denoisers`.
OwnMethods = Annotated[
    dict[str, Place],
    Field(max_length=_MOST_METHODS),
    null_means({}),
    AfterValidator(_checked),
]


def imported_by(methods: Mapping[str, Place]) -> Imported:
    """The methods' files, and the source and libraries that those import."""
    return _imported_by(tuple(methods.items())) if methods else Imported()


@cache
def _imported_by(methods: tuple[tuple[str, Place], ...]) -> Imported:
    """Only running a file shows what it adds to `sys.path`. Another process keeps us out of it."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(1) as pool:
            return pool.submit(_load_and_crawl, dict(methods)).result()
    except BrokenProcessPool:
        raise ValueError(f"loading {', '.join(dict(methods))} crashed Python") from None


def _load_and_crawl(methods: Mapping[str, Place]) -> Imported:
    folders: dict[Path, _Folder] = {}
    with redirect_stdout(sys.stderr):  # Snakemake may be printing a graph.
        for name, place in methods.items():
            OwnFunction(name, place, folders)
    files, libraries = zip(*(folder.imported() for folder in folders.values()), strict=True)
    return Imported(tuple(chain(*files)), tuple(chain(*libraries)))


def load_functions(methods: Mapping[str, Place]) -> dict[str, "OwnFunction"]:
    folders: dict[Path, _Folder] = {}
    return {name: OwnFunction(name, place, folders) for name, place in methods.items()}


class OwnFunction:
    """A user's function, with checks on what it returns, and errors that name it."""

    def __init__(self, name: str, place: Place, folders: dict[Path, "_Folder"]) -> None:
        """Load the function.

        `folders` caches what is already loaded, so that each file runs once.
        """
        self._label, self._file, self._folder = name, None, None
        if isinstance(place, str):
            self._label, self._file = f"{name} ({place})", _file_of(place).absolute()
            self._folder = folders.get(self._file.parent) or _Folder(self._file.parent)
            folders[self._file.parent] = self._folder
            with self._naming_errors("could not be loaded"), _borrowing_the_generators():
                place = getattr(self._folder.load(self._file), place.rpartition(":")[2])
        self._function = place
        try:
            self._parameters = set(inspect.signature(place).parameters)
        except (TypeError, ValueError):  # A compiled function need not have a signature.
            self._parameters = set()

    @contextmanager
    def own_modules(self) -> Iterator[None]:
        """The context for calling the function, in which it can import the modules beside it."""
        with (
            _borrowing_the_generators(),
            self._folder.importing() if self._folder else nullcontext(),
        ):
            yield

    def __call__(
        self,
        arguments: Sequence[Floats | int],
        *,
        shape: tuple[int, ...],
        seed: int,
        where: str,
        optional: Mapping[str, float] | None = None,
    ) -> Floats:
        """Call the function, and check that its estimate is finite and has this `shape`.

        The function gets copies of the arrays, so it cannot change what another method sees. Of
        the `optional` arguments it gets those that its signature names. `where` describes the call
        for an error message.
        """
        # The global generators are seeded, so that a function that uses them gives the same result
        # however the trials are divided among jobs.
        np.random.seed(seed)  # noqa: NPY002
        random.seed(seed)
        copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
        named = {key: value for key, value in (optional or {}).items() if key in self._parameters}
        with self._naming_errors(f"failed {where}"):
            returned = self._function(*copies, **named)
        try:
            estimate = np.asarray(returned)
        except ValueError:  # It may be a tuple of an estimate and a history, for example.
            estimate = np.array(None)
        if estimate.dtype.kind not in "fiub":
            kind = getattr(returned, "dtype", type(returned).__name__)
            problem = f"{kind}, not an array of real numbers"
        elif estimate.shape != shape:
            problem = f"an array of shape {estimate.shape}, not {shape}"
        elif not np.isfinite(estimate).all():
            problem = "NaN or infinity"
        else:
            return estimate.astype(np.float64)
        raise ValueError(f"{self._label} returned {problem}, {where}")

    @contextmanager
    def _naming_errors(self, what: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self._file)]
            line = f", in line {lines[-1]}" if lines else ""
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"{self._label} {what}{line}: {cause}") from error


@contextmanager
def _borrowing_the_generators() -> Iterator[None]:
    """Afterwards put the global random generators back, so that the caller's own draws go on."""
    of_numpy, of_python = np.random.get_state(legacy=False), random.getstate()  # noqa: NPY002
    try:
        yield
    finally:
        np.random.set_state(of_numpy)  # noqa: NPY002
        random.setstate(of_python)


class _Folder:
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
    """Run the statements that change `sys.path` inside functions, with the names that they use."""
    if (file := Path(getattr(module, "__file__", None) or "")).suffix != ".py":
        return
    for function in ast.walk(ast.parse(file.read_bytes())):
        body = function.body if isinstance(function, ast.FunctionDef) else []
        changes = [each for each in body if "sys.path" in ast.unparse(each)]
        for statement in body[: body.index(changes[-1]) + 1] if changes else []:
            if statement in changes or isinstance(
                statement, ast.Import | ast.ImportFrom | ast.Assign
            ):
                with suppress(Exception):  # It may need the function's arguments.
                    exec(ast.unparse(statement), vars(module))


def _file_of(place: str) -> Path:
    return Path(place.rpartition(":")[0]).expanduser()
