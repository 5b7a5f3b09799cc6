"""Your own claims. The ledger and the page keep them apart from the documents' claims.

A claim is a function that measures one number on a run. Its decorator gives the place of the
statement, the statement, what is measured, the range that agrees with it, and the figure that it
is about. Copy this example to the end of this file, with its imports at the top:

    from sparselimits.pipeline.ledger.measuring import Run, point
    from sparselimits.pipeline.ledger.verdicts import Measured, stated


    @claims.simulation(
        "Our section 3",
        "At the rate δ = 1/8, ℓ¹ does worse on Laplace data than answering zero.",
        "Its mean relative error at N = 256",
        stated(low=1),
        "extensions/regimes",
    )
    def worse_than_zero(run: Run) -> Measured:
        rows = run.rows("extensions/regimes", prior="Laplace", N=256, statistic="mean")
        return point(rows.iloc[0], "error")

The next run builds that figure's table and adds the row ours-worse-than-zero to
figures/claims.csv. `Claims.add` in registry.py describes every parameter of the decorator.
"""

from sparselimits.pipeline.ledger.registry import Claims

claims = Claims("ours", __file__)
