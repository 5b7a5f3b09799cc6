"""The table behind each figure of a study. The module's name is that of the figure."""

from sparselimits.experiments.protocol import Computation


class WithoutSolves(Computation):
    """A table that calls no solver, although it reads the survey, which imports them."""

    def calls(self, module: str) -> bool:
        return False
