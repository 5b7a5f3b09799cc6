"""Thesis, Figure 1.1: the 1-sparse signals of a small and a large frame in the plane."""

from typing import Annotated

from pydantic import Field

from sparselimits.denoising.packings import line_packing
from sparselimits.pipeline.experiment import Computation, Data
from sparselimits.pipeline.settings.fields import Ascending
from sparselimits.pipeline.storage.tables import Rows
from sparselimits.replication.experiments.outlines import outline
from sparselimits.replication.fields import Lines


class Experiment(Computation):
    """For each M, the atoms of M evenly spaced lines. A 1-sparse signal lies on one of them."""

    M: Annotated[Ascending[Lines], Field(max_length=4)]

    def table(self, data: Data) -> Rows:
        return [row for M in self.M for row in outline("atom", line_packing(2, M).T, M=M)]
