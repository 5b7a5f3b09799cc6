"""A study of denoising with a dictionary, beside a random frame of its size."""

from pathlib import Path
from typing import Literal

import numpy as np

from sparselimits.denoising.bounds import subspace_bits
from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.frames import angle_of, coherence, random_frame, unit_atoms
from sparselimits.numerics.arrays import Floats
from sparselimits.numerics.limits import MAX_FRAME_ENTRIES, check_search
from sparselimits.pipeline.experiment import Data, Figure
from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.recipes.imports import Imported
from sparselimits.pipeline.settings.fields import Count, Nullable
from sparselimits.readers.keys import FileFormat, FileKeys
from sparselimits.replication.fields import SigmaGrid, check_frame
from sparselimits.studies.answers.denoising_answer import denoising_answer
from sparselimits.studies.kinds.protocol import (
    SHOWN,
    Shared,
    Study,
    StudyTrials,
    Summary,
    Tables,
    with_effort,
)
from sparselimits.studies.reading.frames import Frames
from sparselimits.studies.reading.records import ArrayRecord
from sparselimits.studies.reading.sources import (
    NamedFile,
    OtherFile,
    Source,
    matrix_in,
    paths_among,
)
from sparselimits.studies.recovery.own_code import OwnMethods, imported_by
from sparselimits.studies.tables import bounds, denoising

# By default, the number of trials times the number of subsets of atoms that one trial searches is
# about this much, which takes about half a minute.
_SEARCH_BUDGET = 2e9
_FEWEST_USUAL_TRIALS, _MOST_USUAL_TRIALS = 200, 20_000


class DictionaryRead(ArrayRecord):
    """The summary's description of the dictionary's file."""

    file: str
    atoms: Literal["columns", "rows"]
    first_values: list[float]


class SignalsRead(ArrayRecord):
    """The summary's description of the file of signals."""

    signals: int
    signals_zero: int
    signals_file: str
    signals_first_values: list[float]


class DictionaryStudy(FileFormat, Study):
    """Asks at which noise levels a dictionary denoises. docs/studies.md explains the keys."""

    kind = "dictionary"

    dictionary: Source
    sparsity: Count = 1
    atoms: Nullable[Literal["columns", "rows"]] = None
    signals: Nullable[OtherFile] = None
    denoisers: OwnMethods = {}  # noqa: RUF012  (pydantic copies a default)
    sigma: SigmaGrid = SigmaGrid(start=0.001, stop=10, per_decade=8)
    trials: Nullable[StudyTrials] = None

    def files(self) -> list[Path]:
        signals = [] if self.signals is None else [self.signals.file]
        return paths_among(self.dictionary, *signals)

    def own_code(self) -> Imported:
        return imported_by(self.denoisers)

    @property
    def layout(self) -> Literal["columns", "rows"]:
        return "rows" if self.transpose else self.atoms or "columns"

    def matrix(self) -> Floats:
        """The atoms as the columns of an N × M array, not yet scaled to unit norm."""
        matrix = matrix_in(self.dictionary, self.file_keys(), self.layout)
        N, M = matrix.shape
        if self.sparsity >= M:
            raise ValueError(
                f"{self.dictionary} has {M} {self.layout} of length {N}, which leaves no choice "
                f"of K = {self.sparsity} atoms (`sparsity` is K); check `atoms`, and reshape a "
                "packing that was saved one number a line"
            )
        if self.atoms is None and self.transpose is None and N > M:
            raise ValueError(
                f"{self.dictionary} has more rows than columns ({N} × {M}), so it may be "
                "transposed, as scikit-learn's components_ is; set `atoms` to rows or columns"
            )
        if (zero := np.flatnonzero(~matrix.any(axis=0))).size:
            atom = f"{self.layout.removesuffix('s')} {zero[0] + 1}"
            raise ValueError(f"{self.dictionary}: {atom} is zero, and so spans no line")
        return matrix

    def read(self, seed: int, effort: float) -> Data:
        matrix, signals = self.matrix(), None
        data = DictionaryRead(
            file=str(self.dictionary), atoms=self.layout, first_values=matrix[:SHOWN, 0].tolist()
        ).as_data()
        if self.signals is not None:
            signals, about = self._signals(self.signals, len(matrix), seed)
            data |= about.as_data()
        random = random_frame(stream(seed, "random frame"), *matrix.shape)
        return (
            data | Frames(dictionary=unit_atoms(matrix), random=random, signals=signals).as_data()
        )

    def _signals(self, source: NamedFile, N: int, seed: int) -> tuple[Floats, SignalsRead]:
        """Read the user's signals as rows of unit norm, leaving out those that are zero."""
        layout = self.layout
        if source.transpose is not None:
            layout = "rows" if source.transpose else "columns"
        matrix = matrix_in(source.file, self._keys_of(source), layout)
        if len(matrix) != N:
            hint = "; it may be transposed" if matrix.shape[1] == N else ""
            raise ValueError(
                f"{source.file}: signals are laid out as the atoms are, in {layout} of "
                f"{N} values, but its {layout} have {len(matrix)}{hint}"
            )
        usable = np.flatnonzero(matrix.any(axis=0))
        if usable.size == 0:
            raise ValueError(f"{source.file}: every signal is zero")
        about = SignalsRead(
            signals=usable.size,
            signals_zero=matrix.shape[1] - usable.size,
            signals_file=str(source.file),
            signals_first_values=matrix[:SHOWN, 0].tolist(),
        )
        kept = stream(seed, "signals").permutation(usable)[: MAX_FRAME_ENTRIES // N]
        return unit_atoms(matrix[:, np.sort(kept)]).T, about

    def _keys_of(self, source: NamedFile) -> FileKeys:
        """The options, such as `delimiter`, with which to read the file of signals.

        If that file has the same extension as the dictionary's, it takes over the dictionary's
        options, except `variable` and `sheet`. Options that were given for the file itself come
        first.
        """
        is_alike = Path(str(source.file)).suffixes == Path(str(self.dictionary)).suffixes
        inherited = self.file_keys() if is_alike else FileKeys()
        inherited.pop("variable", None)
        inherited.pop("sheet", None)
        return inherited | source.file_keys()

    def figures(self, shared: Shared) -> dict[str, Figure]:
        """Return what makes each figure's table.

        The dictionary is read here, so that a search that is too large is refused before any job
        runs.
        """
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

    def findings(self, data: Data, tables: Tables) -> Summary:
        frame = Frames.from_data(data).dictionary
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
            **DictionaryRead.from_data(data).model_dump(),
            **(SignalsRead.from_data(data).model_dump() if self.signals else {"signals": None}),
        }
