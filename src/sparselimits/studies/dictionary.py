"""A study of denoising with a dictionary, beside a random frame of its size."""

from pathlib import Path
from typing import Literal

import numpy as np

from sparselimits import readers
from sparselimits.denoising.bounds import subspace_bits
from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.frames import angle_of, coherence, random_frame, unit_atoms
from sparselimits.experiments.protocol import Data, Figure
from sparselimits.experiments.studies import bounds, denoising
from sparselimits.experiments.studies.own_methods import OwnMethods, load_methods, source_files
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_FRAME_ENTRIES, check_search
from sparselimits.numerics.montecarlo import stream
from sparselimits.readers.keys import FileKeys
from sparselimits.settings.fields import Count, File, Nullable, SigmaGrid, check_frame
from sparselimits.studies.denoising_answer import denoising_answer
from sparselimits.studies.protocol import (
    SHOWN,
    FileFormat,
    NamedFile,
    OtherFile,
    Shared,
    Study,
    StudyTrials,
    Summary,
    Tables,
    as_facts,
    facts_in,
    with_effort,
)

_SEARCH_BUDGET = 2e9  # subsets times trials, for each noise level: about half a minute in all
_FEWEST_USUAL_TRIALS, _MOST_USUAL_TRIALS = 200, 20_000


class DictionaryStudy(FileFormat, Study):
    kind = "dictionary"

    dictionary: File
    sparsity: Count = 1
    atoms: Nullable[Literal["columns", "rows"]] = None
    signals: Nullable[OtherFile] = None
    denoisers: OwnMethods = {}  # noqa: RUF012  (pydantic copies a default)
    sigma: SigmaGrid = SigmaGrid(start=0.001, stop=10, per_decade=8)
    trials: Nullable[StudyTrials] = None

    def files(self) -> list[Path]:
        signals = [] if self.signals is None else [Path(self.signals.file)]
        return [Path(self.dictionary), *signals, *source_files(self.denoisers)]

    @property
    def layout(self) -> Literal["columns", "rows"]:
        return self.atoms or "columns"

    def matrix(self) -> Floats:
        """N × M, with the atoms as they are in the file."""
        matrix = readers.read_matrix(self.dictionary, atoms=self.layout, **self.file_keys())
        N, M = matrix.shape
        if self.sparsity >= M:
            raise ValueError(
                f"{self.dictionary} has {M} {self.layout} of length {N}, which leaves no choice "
                f"of K = {self.sparsity} atoms (`sparsity` is K); check `atoms`, and reshape a "
                "packing that was saved one number a line"
            )
        if self.atoms is None and N > M:
            raise ValueError(
                f"{self.dictionary} has more rows than columns ({N} × {M}), so it may be "
                "transposed, as scikit-learn's components_ is; set `atoms` to rows or columns"
            )
        if (zero := np.flatnonzero(~matrix.any(axis=0))).size:
            atom = f"{self.layout.removesuffix('s')} {zero[0] + 1}"
            raise ValueError(f"{self.dictionary}: {atom} is zero, and so spans no line")
        return matrix

    def read(self, seed: int, effort: float) -> Data:
        load_methods(self.denoisers)  # so that a mistake stops one job, and not every shard
        matrix = self.matrix()
        arrays = {
            "dictionary": unit_atoms(matrix),
            "random": random_frame(stream(seed, "random frame"), *matrix.shape),
        }
        facts: Summary = {
            "file": self.dictionary,
            "atoms": self.layout,
            "first_values": matrix[:SHOWN, 0].tolist(),
            "signals": None,
        }
        if self.signals is not None:
            arrays["signals"], about = self._signals(self.signals, len(matrix), seed)
            facts |= about
        return {**arrays, **as_facts(facts)}

    def _signals(self, source: NamedFile, N: int, seed: int) -> tuple[Floats, Summary]:
        """As rows of unit norm, without those that are zero."""
        matrix = readers.read_matrix(source.file, atoms=self.layout, **self._keys_of(source))
        if len(matrix) != N:
            hint = "; it may be transposed" if matrix.shape[1] == N else ""
            raise ValueError(
                f"{source.file}: signals are laid out as the atoms are, in {self.layout} of "
                f"{N} values, but its {self.layout} have {len(matrix)}{hint}"
            )
        usable = np.flatnonzero(matrix.any(axis=0))
        if usable.size == 0:
            raise ValueError(f"{source.file}: every signal is zero")
        facts: Summary = {
            "signals": usable.size,
            "signals_zero": matrix.shape[1] - usable.size,
            "signals_file": source.file,
            "signals_first_values": matrix[:SHOWN, 0].tolist(),
        }
        kept = stream(seed, "signals").permutation(usable)[: MAX_FRAME_ENTRIES // N]
        return unit_atoms(matrix[:, np.sort(kept)]).T, facts

    def _keys_of(self, source: NamedFile) -> FileKeys:
        """A file of the dictionary's type is read as that is, but has its own variable or sheet."""
        is_alike = Path(source.file).suffixes == Path(self.dictionary).suffixes
        inherited = self.file_keys() if is_alike else FileKeys()
        inherited.pop("variable", None)
        inherited.pop("sheet", None)
        return inherited | source.file_keys()

    def figures(self, shared: Shared) -> dict[str, Figure]:
        """The file is read now, so that a search that cannot be done is refused before any job."""
        (N, M), K = self.matrix().shape, self.sparsity
        try:
            check_frame(N, M, K)
        except ValueError as error:
            shape = f"its {M} {self.layout} are atoms in R^{N}, and `sparsity` is K"
            raise ValueError(f"{error} ({shape})") from None
        affordable = int(_SEARCH_BUDGET / (check_search(N, M, K) + N * M))
        usual = min(max(affordable, _FEWEST_USUAL_TRIALS), _MOST_USUAL_TRIALS)
        trials = with_effort(self.trials or usual, shared.effort)
        return {
            "denoising": denoising.Experiment(
                N=N,
                M=M,
                K=K,
                sigma=self.sigma,
                trials=trials,
                shard_trials=max(affordable // 8, 1),
                denoisers=self.denoisers,
            ),
            "bounds": bounds.Experiment(N=N, M=M, K=K, trials=5 * trials),
        }

    def summary(self, data: Data, tables: Tables) -> Summary:
        frame, facts = data["dictionary"], facts_in(data)
        noise = tables["bounds"].set_index(["frame", "curve"])
        (N, M), K, cosine = frame.shape, self.sparsity, coherence(frame)
        return {
            **denoising_answer(tables["denoising"], has_signals=self.signals is not None),
            "N": N,
            "M": M,
            "K": K,
            "coherence": cosine,
            "smallest_angle_degrees": angle_of(cosine),
            "gamma_crit": critical_snr(N, M, K),
            "entropy_bits": noise.entropy_bits["dictionary", "measured"],
            "most_entropy_bits": subspace_bits(N, M, K),
            "noise_error": noise.error["dictionary", "measured"],
            "noise_error_of_random_frame": noise.error["random", "measured"],
            "theorem1_bound": noise.error["dictionary", "theorem1"],
            "theorem2_bound": noise.error["dictionary", "theorem2"],
            **facts,
        }
