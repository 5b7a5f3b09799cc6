"""Loading and calling the user's own decoders and denoisers.

The settings give each method as FILE:FUNCTION, and a call from Python may give the function itself.
The code calls either of these the method's *place*.
"""

import inspect
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import AfterValidator, Field, WrapValidator

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import null_means
from sparselimits.studies.recovery.own_folder import OwnFolder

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
    """Only running a file shows what it adds to `sys.path`. Another process does that, so
    that the user's code cannot change or crash Snakemake's.
    """
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(1) as pool:
            return pool.submit(_load_and_crawl, dict(methods)).result()
    except BrokenProcessPool:
        raise ValueError(f"loading {', '.join(dict(methods))} crashed Python") from None


def _load_and_crawl(methods: Mapping[str, Place]) -> Imported:
    with redirect_stdout(sys.stderr):  # Snakemake may be printing a graph.
        functions = load_functions(methods).values()
    folders = dict.fromkeys(function.folder for function in functions if function.folder)
    files, libraries = zip(*(folder.imported() for folder in folders), strict=True)
    return Imported(tuple(chain(*files)), tuple(chain(*libraries)))


def load_functions(methods: Mapping[str, Place]) -> dict[str, "OwnFunction"]:
    folders: dict[Path, OwnFolder] = {}
    return {name: OwnFunction(name, place, folders) for name, place in methods.items()}


class OwnFunction:
    """A user's function, with checks on what it returns, and errors that name it."""

    def __init__(self, name: str, place: Place, folders: dict[Path, OwnFolder]) -> None:
        """Load the function.

        `folders` caches what is already loaded, so that each file runs once.
        """
        self._label, self._file, self.folder = name, None, None
        if isinstance(place, str):
            self._label, self._file = f"{name} ({place})", _file_of(place).absolute()
            self.folder = folders.get(self._file.parent) or OwnFolder(self._file.parent)
            folders[self._file.parent] = self.folder
            with self._naming_errors("could not be loaded"), _borrowing_the_generators():
                place = getattr(self.folder.load(self._file), place.rpartition(":")[2])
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
            self.folder.importing() if self.folder else nullcontext(),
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


def _file_of(place: str) -> Path:
    return Path(place.rpartition(":")[0]).expanduser()
