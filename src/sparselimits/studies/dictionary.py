"""A study of denoising with a dictionary, beside a random frame of its size."""

from pathlib import Path
from typing import Literal

import numpy as np

from sparselimits.denoising.bounds import subspace_bits
from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.frames import coherence, random_frame, smallest_angle, unit_atoms
from sparselimits.experiments.noise_levels import NoiseLevels
from sparselimits.experiments.protocol import Data, Figure
from sparselimits.experiments.studies import bounds
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import check_search
from sparselimits.numerics.montecarlo import stream
from sparselimits.readers import read_matrix
from sparselimits.settings.fields import (
    Count,
    File,
    Nullable,
    SigmaGrid,
    Trials,
    check_frame,
    scaled_trials,
)
from sparselimits.studies.protocol import FileFormat, Shared, Study, Summary, Tables

_SEARCH_BUDGET = 2e9  # subsets times trials, for each noise level: about half a minute in all


class Denoising(NoiseLevels):
    plot = "thesis.fig1_2"

    shard_trials: Count

    def most_shards(self) -> float:
        return self.trials / self.shard_trials


class DictionaryStudy(FileFormat, Study):
    kind = "dictionary"

    dictionary: File
    sparsity: Count = 1
    atoms: Literal["columns", "rows"] = "columns"
    sigma: SigmaGrid = SigmaGrid(start=0.001, stop=10, per_decade=8)
    trials: Nullable[Trials] = None

    def files(self) -> list[Path]:
        return [Path(self.dictionary)]

    def frame(self) -> Floats:
        matrix = read_matrix(self.dictionary, atoms=self.atoms, **self.file_keys())
        if (zero := np.flatnonzero(~matrix.any(axis=0))).size:
            atom = f"{self.atoms.removesuffix('s')} {zero[0] + 1}"
            raise ValueError(f"{self.dictionary}: {atom} is zero, and so spans no line")
        return unit_atoms(matrix)

    def read(self, seed: int) -> Data:
        frame = self.frame()
        random = random_frame(stream(seed, "random frame"), *frame.shape)
        return {"dictionary": frame, "random": random}

    def figures(self, shared: Shared) -> dict[str, Figure]:
        """The file is read now, so that a search that cannot be done is refused before any job."""
        (N, M), K = self.frame().shape, self.sparsity
        shape = f"its {M} {self.atoms} are atoms in R^{N}, and `sparsity` is K"
        if M <= K:
            raise ValueError(
                f"{self.dictionary} is {N} × {M}, which leaves no choice of K = {K} atoms "
                f"({shape}); a packing saved one number a line must first be reshaped"
            )
        try:
            check_frame(N, M, K)
        except ValueError as error:
            raise ValueError(f"{error} ({shape})") from None
        affordable = int(_SEARCH_BUDGET / (check_search(N, M, K) + N * M))
        trials = self.trials or scaled_trials(min(max(affordable, 200), 20_000), shared.effort)
        return {
            "denoising": Denoising(
                K=K, sigma=self.sigma, trials=trials, shard_trials=max(affordable // 8, 1)
            ),
            "bounds": bounds.Experiment(K=K, trials=5 * trials),
        }

    def summary(self, data: Data, tables: Tables) -> Summary:
        frame = data["dictionary"]
        noise = tables["bounds"].set_index(["frame", "curve"])
        denoising = tables["denoising"].query("frame == 'dictionary'")
        (N, M), K = frame.shape, self.sparsity
        worst = denoising.loc[denoising.mse.idxmax()]
        return {
            "headline": f"At worst, the error is {worst.mse:.3g} times the noise.",
            "N": N,
            "M": M,
            "K": K,
            "coherence": coherence(frame),
            "smallest_angle_degrees": smallest_angle(frame),
            "gamma_crit": critical_snr(N, M, K),
            "entropy_bits": noise.entropy_bits["dictionary", "measured"],
            "most_entropy_bits": subspace_bits(N, M, K),
            "noise_error": noise.error["dictionary", "measured"],
            "noise_error_of_random_frame": noise.error["random", "measured"],
            "theorem1_bound": noise.error["dictionary", "theorem1"],
            "theorem2_bound": noise.error["dictionary", "theorem2"],
            "mse_at_smallest_sigma": denoising.mse.iloc[0],
            "worst_mse": worst.mse,
            "worst_mse_stderr": worst.stderr,
            "worst_sigma": worst.sigma,
        }
