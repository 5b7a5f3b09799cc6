"""Thesis, Figure 1.1: the 1-sparse signals of a small and a large frame in the plane."""

from sparselimits.denoising.packings import line_packing
from sparselimits.experiments.outlines import outline
from sparselimits.storage.tables import Rows


def table(M: list[int]) -> Rows:
    return [row for size in M for row in outline("atom", line_packing(2, size).T, M=size)]
