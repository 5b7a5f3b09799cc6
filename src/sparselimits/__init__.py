"""When does a sparse model help? Two studies, replicated figure by figure.

`table(name)` gives a committed table, and `figure(name)` draws it.
"""

from importlib import import_module

__all__ = ["figure", "table"]


# Every job imports this package. An import statement here, even inside a function, would put the
# plots into the digest of each simulation's source, and restyling would then rerun them all.
def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module("sparselimits.plots.gallery"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
