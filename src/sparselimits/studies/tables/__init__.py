"""The table behind each figure of a study. The module's name is that of the figure."""

from sparselimits.experiments.protocol import Computation


class WithoutSolves(Computation):
    """A table that needs no compiled code, though the survey that it reads imports the solvers."""

    def calls(self, module: str) -> bool:
        return False
