"""What any paper needs: settings → simulate (shards) → aggregate (table) → plot → claims and page.

A figure's table and a claim import what they need from here, and a plot from `pipeline.plots`.
docs/developing.md has an example of each.

experiment     what a figure's class must provide
montecarlo     seeds, blocks of trials and their moments
settings/      the model of config.yaml
recipes/       how a result is kept current
steps/         what the rules run, which `in_process` also does without Snakemake
plots/         styles, and helpers for drawing
ledger/        claims and their verdicts
page/          the page, and the captions
article/       what a LaTeX manuscript quotes
verification/  the comparison with the committed results
storage/       where the files are, and how they are written
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that each job imports only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
