"""How a claim reads the simulations of experiments/checks.py, which no figure shows."""

from sparselimits.pipeline.ledger.measuring import Run, point
from sparselimits.pipeline.ledger.verdicts import Measured


def simulated(run: Run, case: str, outcome: str) -> Measured:
    return point(run.rows("checks", case=case, outcome=outcome).iloc[0], "value")
