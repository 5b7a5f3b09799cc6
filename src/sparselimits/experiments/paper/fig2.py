"""Paper, Figure 2: sorted transform coefficients of image patches, against three priors."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sparselimits.compressibility.order_statistics import expected_order_statistics, spread_ranks
from sparselimits.compressibility.patches import (
    dct_coefficients,
    random_patch,
    wavelet_coefficients,
)
from sparselimits.numerics.montecarlo import Moments, stream
from sparselimits.readers.image_files import describe_images, image_paths
from sparselimits.readers.images import image_shape, read_grey
from sparselimits.settings.priors import PriorSpec, make_prior, prior_label
from sparselimits.storage.tables import Rows


def table(
    seed: int,
    images: str | None,
    sides: list[int],
    trials: int,
    wavelet: str,
    pareto: Mapping[str, float],
    student: Mapping[str, float],
    generalized_gaussian: Mapping[str, float],
) -> Rows:
    moments = patch_moments(seed, images, sides, trials, wavelet)
    transforms = (f"{wavelet} wavelet coefficients", "DCT coefficients")
    panels: dict[str, tuple[int, dict[str, Any]]] = {
        "a": (0, {"name": "power_tail", "tau": 1, **pareto}),
        "b": (1, {"name": "power_tail", "tau": 2, **student}),
        "c": (0, {"name": "generalized_gaussian", **generalized_gaussian}),
    }
    source = f"{trials} patches of each size from {describe_images(images)}"
    if missing := [str(side) for side in sides if side not in moments]:
        source += f"; none holds a patch of side {', '.join(missing)}"
    rows: Rows = []
    for panel, (transform, spec) in panels.items():
        scale = spec.pop("scale")
        for side, found in moments.items():
            labels = {"panel": panel, "quantity": transforms[transform], "N": side**2}
            rows += [
                {
                    **labels,
                    "curve": "data",
                    "rank": rank,
                    **found.cells("magnitude", (transform, i)),
                }
                for i, rank in enumerate(spread_ranks(side**2))
            ]
            rows += model_rows(labels, spec, scale)
    rows[0]["source"] = source
    return rows


def model_rows(labels: Mapping[str, Any], spec: PriorSpec, scale: float) -> Rows:
    """The expected order statistics of a scaled prior, leaving out those that are infinite."""
    ranks = spread_ranks(labels["N"])
    magnitudes = scale * expected_order_statistics(make_prior(spec), labels["N"], ranks)
    model = f"{prior_label(spec)}, λ = {scale:.3g}"
    return [
        {**labels, "curve": "model", "rank": rank, "magnitude": magnitude, "model": model}
        for rank, magnitude in zip(ranks, magnitudes, strict=True)
        if np.isfinite(magnitude)
    ]


def patch_moments(
    seed: int, folder: str | None, sides: list[int], trials: int, wavelet: str
) -> dict[int, Moments]:
    """For each side that fits an image, the sorted magnitudes under both transforms.

    Patches are allotted to images first, so that each image is decoded once and only one is held.
    """
    paths = image_paths(folder)
    shortest = np.array([min(image_shape(path)) for path in paths])
    allotted = {
        side: stream(seed, f"images of side {side}").multinomial(trials, fits / fits.sum())
        for side in sides
        if (fits := shortest >= side).any()
    }
    if not allotted:
        raise ValueError(f"no image in {folder} holds a patch of {sides[0]} × {sides[0]} pixels")
    moments: dict[int, Moments] = {}
    for index, path in enumerate(paths):
        image = read_grey(path)
        for side, counts in allotted.items():
            rng, ranks = stream(seed, f"patches of side {side}", index), spread_ranks(side**2)
            for _ in range(counts[index]):
                patch = random_patch(rng, image, side)
                both = [wavelet_coefficients(patch, wavelet), dct_coefficients(patch)]
                one = Moments.of(np.sort(np.abs(both))[None, :, -ranks])
                moments[side] = moments[side].merge(one) if side in moments else one
    return dict(sorted(moments.items()))
