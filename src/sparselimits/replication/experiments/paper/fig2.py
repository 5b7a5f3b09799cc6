"""Paper, Figure 2: sorted transform coefficients of image patches, against three priors."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from sparselimits.compressibility.patches import Transform, random_patch
from sparselimits.compressibility.priors.order_statistics import spread_ranks
from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.experiment import Computation, Data, Source
from sparselimits.pipeline.montecarlo import Moments, stream
from sparselimits.pipeline.settings.fields import (
    Ascending,
    Folder,
    Nullable,
    Positive,
    Real,
    Section,
    Trials,
)
from sparselimits.pipeline.storage.tables import Row, Rows
from sparselimits.readers.image_files import describe_images, image_paths
from sparselimits.readers.images import image_shapes, read_images
from sparselimits.readers.photographs import NAMES, bundled_photographs
from sparselimits.replication.experiments.sorted_magnitudes import model_rows
from sparselimits.replication.fields import Side, Tau, Wavelet
from sparselimits.replication.priors import PriorSpec

_WAVELET, _DCT = range(2)  # These index the two transforms in a patch's moments.


class TailFit(Section):
    """A fitted prior whose density falls as |x| to the power −s."""

    s: Annotated[Real, Field(gt=2)]  # Otherwise the largest magnitude has no mean.
    scale: Positive


class ShapeFit(Section):
    """A fitted generalized Gaussian prior, with the shape exponent τ."""

    tau: Tau
    scale: Positive


class Patches(Source):
    """For each side that fits some image, the three parts of its patches' `Moments`, stacked."""

    images: str | None
    description: str  # It names the folder, which a link can change while the images stay the same.
    sides: list[int]
    trials: int
    wavelet: str

    def files(self) -> list[Path]:
        return image_paths(self.images)

    def read(self, seed: int, effort: float) -> Data:
        found = patch_moments(seed, self.images, self.sides, self.trials, self.wavelet)
        return {str(side): np.stack(np.broadcast_arrays(*each)) for side, each in found.items()}


class Experiment(Computation):
    has_trials = True

    images: Nullable[Folder]
    # This only decides whether the claims can be judged, so it is left out of the settings that
    # would remake the table.
    berkeley: Annotated[bool, Field(exclude=True)] = False
    sides: Ascending[Side]
    trials: Annotated[Trials, Field(le=1_000_000)]
    wavelet: Wavelet
    pareto: TailFit
    student: TailFit
    generalized_gaussian: ShapeFit

    @model_validator(mode="after")
    def _has_images(self) -> Self:
        if self.images is not None:
            image_shapes(self.images)
        return self

    def source(self) -> Patches:
        keys = self.model_dump(include={"images", "sides", "trials", "wavelet"})
        return Patches(**keys, description=describe_images(self.images))

    def table(self, data: Data) -> Rows:
        moments = {
            int(side): Moments(int(trials.flat[0]), mean, squares)
            for side, (trials, mean, squares) in data.items()
        }
        quantities = {_WAVELET: f"{self.wavelet} wavelet coefficients", _DCT: "DCT coefficients"}
        pareto, student, gaussian = self.pareto, self.student, self.generalized_gaussian
        panels: dict[str, tuple[int, PriorSpec, float]] = {
            "a": (_WAVELET, {"name": "power_tail", "tau": 1, "s": pareto.s}, pareto.scale),
            "b": (_DCT, {"name": "power_tail", "tau": 2, "s": student.s}, student.scale),
            "c": (_WAVELET, {"name": "generalized_gaussian", "tau": gaussian.tau}, gaussian.scale),
        }
        rows: Rows = []
        for panel, (transform, spec, scale) in panels.items():
            for side, found in moments.items():
                labels: Row = {"panel": panel, "quantity": quantities[transform], "N": side**2}
                measured: Rows = [
                    {"curve": "data", "rank": rank, **found.cells("magnitude", (transform, index))}
                    for index, rank in enumerate(spread_ranks(side**2))
                ]
                rows += [labels | row for row in (*measured, *model_rows(side**2, spec, scale))]
        source = f"{self.trials} patches of each size from {describe_images(self.images)}"
        if self.images is None:
            source += ": " + ", ".join(NAMES)
        if missing := [str(side) for side in self.sides if side not in moments]:
            source += f"; none holds a patch of side {', '.join(missing)}"
        rows[0]["source"] = source
        return rows


def patch_moments(
    seed: int, folder: str | None, sides: list[int], trials: int, wavelet: str
) -> dict[int, Moments]:
    """Average the sorted magnitudes of random patches' wavelet and DCT coefficients.

    The result has an entry of shape transforms × ranks for each side that fits some image. Without
    a `folder`, the images are scikit-image's photographs.

    The patches are first allotted to images, so that each image is decoded once, and only one image
    is held at a time.
    """
    images: Iterable[Floats]
    if folder is None:
        images = bundled_photographs()
        shortest = np.array([min(image.shape) for image in images])
    else:
        images = read_images(folder, absolute=True)
        shortest = np.min(image_shapes(folder), axis=1)
    allotted = {
        side: stream(seed, f"images of side {side}").multinomial(trials, fits / fits.sum())
        for side in sides
        if (fits := shortest >= side).any()
    }
    if not allotted:
        raise ValueError(f"no image in {folder} holds a patch of {sides[0]} × {sides[0]} pixels")
    moments: dict[int, Moments] = {}
    for index, image in enumerate(images):
        for side, counts in allotted.items():
            rng, ranks = stream(seed, f"patches of side {side}", index), spread_ranks(side**2)
            bases = Transform("wavelet", (side, side), wavelet), Transform("dct", (side, side))
            for _ in range(counts[index]):
                patch = random_patch(rng, image, side).ravel()
                both = [basis.coefficients(patch) for basis in bases]
                one = Moments.of(np.sort(np.abs(both))[None, :, -ranks])
                moments[side] = moments[side].merge(one) if side in moments else one
    return dict(sorted(moments.items()))
