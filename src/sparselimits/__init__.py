"""When does a sparse model help? Two studies, replicated figure by figure.

`table(name)` gives a figure's table, as committed or with other settings, and `figure(name)` draws
it. `study(samples=x)` asks whether compressed sensing is worth it for your own signal. `SNAKEFILE`
is the path of the workflow, for Snakemake's `module`.
"""

from importlib import import_module

__version__ = "0.4.0"

# Every job imports this package. An import statement here, even inside a function, would put the
# plots into the digest of each simulation's source, and restyling would then rerun them all.
_MODULE_OF = {
    "SNAKEFILE": "sparselimits.pipeline.storage.locations",
    "figure": "sparselimits.by_name",
    "study": "sparselimits.own_study",
    "table": "sparselimits.by_name",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name in _MODULE_OF:
        return getattr(import_module(_MODULE_OF[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
