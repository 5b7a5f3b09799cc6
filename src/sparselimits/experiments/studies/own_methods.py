"""The user's own decoders and denoisers, each named as FILE:FUNCTION."""

import ast
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from sparselimits.numerics.arrays import Floats

_OURS = ("l1", "ℓ¹", "leastsquares", "oracle", "lowpass", "optimal")  # without their separators
_LONGEST_NAME = 40
_MOST_METHODS = 6
_DIVERGED = 1e30  # a larger error is scored as this, so that its square stays finite


def _checked(methods: dict[str, str]) -> dict[str, str]:
    for name, place in methods.items():
        is_plain = name.isprintable() and name == name.strip() and 0 < len(name) <= _LONGEST_NAME
        if not is_plain or name[0] in "=+-@":
            raise ValueError(
                f"the name {name!r} goes into figures and spreadsheets, so it may have up to "
                f"{_LONGEST_NAME} characters on one line, and may not start with =, +, - or @"
            )
        if re.sub(r"[ _-]", "", name).casefold() in _OURS:
            raise ValueError(f"the name {name!r} is that of one of our methods; choose another")
        file, _, function = place.rpartition(":")
        if not file or not function.isidentifier():
            raise ValueError(f"{name} must be FILE:FUNCTION, as in my.py:amp, not {place!r}")
        if not _file_of(place).is_file():
            raise ValueError(f"{name}: there is no file {_file_of(place).absolute()}")
    return methods


OwnMethods = Annotated[
    dict[str, str],
    Field(max_length=_MOST_METHODS),
    BeforeValidator(lambda methods: {} if methods in (None, "", "null") else methods),
    AfterValidator(_checked),
]


def source_files(methods: Mapping[str, str]) -> list[Path]:
    """The methods' files, and the modules and packages beside them that they import."""
    found: dict[Path, None] = {}
    waiting = [(file, file.parent) for file in map(_file_of, methods.values())]
    while waiting:
        file, folder = waiting.pop(0)
        if file not in found:
            found[file] = None
            for name in _imported_names(file):
                candidates = [folder / f"{name}.py", *sorted((folder / name).rglob("*.py"))]
                waiting += [(each, folder) for each in candidates if each.is_file()]
    return list(found)


class OwnMethod:
    """A user's function. It is given copies, so it cannot change what another method sees."""

    def __init__(self, name: str, place: str) -> None:
        self._file, self._label = _file_of(place), f"{name} ({place})"
        with self._blamed("could not be loaded"):
            self._function: Callable[..., object] = getattr(
                _module(self._file.absolute()), place.rpartition(":")[2]
            )

    def __call__(
        self, *arguments: Floats | int, shape: tuple[int, ...], seed: int, where: str
    ) -> Floats:
        """Its estimate, which must have this shape. `where` tells an error which call it was."""
        # A method that draws from the global generators must not depend on the shards either.
        np.random.seed(seed)  # noqa: NPY002
        random.seed(seed)
        copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
        with self._blamed(f"failed {where}"):
            returned = self._function(*copies)
        try:
            estimate = np.asarray(returned)
        except ValueError:  # such as a tuple of an estimate and a history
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
    def _blamed(self, what: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [
                frame.lineno for frame in frames if frame.filename == str(self._file.absolute())
            ]
            line = f", in line {lines[-1]}" if lines else ""
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"{self._label} {what}{line}: {cause}") from error


def load_methods(methods: Mapping[str, str]) -> dict[str, OwnMethod]:
    return {name: OwnMethod(name, place) for name, place in methods.items()}


def squared_errors(estimates: Floats, x: Floats, unit: Floats | float) -> Floats:
    """‖(estimate − x) / unit‖² along the last axis, finite even if a method has diverged."""
    with np.errstate(over="ignore"):
        return np.minimum((((estimates - x) / unit) ** 2).sum(axis=-1), _DIVERGED)


def _file_of(place: str) -> Path:
    return Path(place.rpartition(":")[0]).expanduser()


def _imported_names(file: Path) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
    except (SyntaxError, ValueError):  # loading it will say what is wrong
        return []
    names = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return sorted({name.partition(".")[0] for name in names})


@cache
def _module(file: Path) -> ModuleType:
    """Run the file as an import would, but without bytecode, which can miss a quick edit."""
    sys.dont_write_bytecode = True
    sys.path.append(str(file.parent))  # last, or a signal.py there would hide Python's own
    module = ModuleType(f"own_methods_{len(sys.modules)}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    return module
