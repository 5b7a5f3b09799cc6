"""The versions of the libraries that are installed."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version


@cache
def library_version(distribution: str) -> str:
    """The library's version, or "not installed", since not every target needs every library."""
    try:
        return version(distribution)
    except PackageNotFoundError:
        return "not installed"
