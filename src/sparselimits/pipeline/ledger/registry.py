"""How a claim is declared, and how it becomes a row of the ledger."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf, isfinite, isnan
from os.path import normpath, relpath
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from sparselimits.pipeline.ledger.measuring import Run, other_setting
from sparselimits.pipeline.ledger.verdicts import Expect, Inconclusive, Measured, verdict
from sparselimits.pipeline.storage.locations import PACKAGE
from sparselimits.pipeline.storage.tables import Row

Basis = Literal["simulation", "computation", "reading"]
Measure = Callable[[Run], Measured | float]
SomeMeasure = TypeVar("SomeMeasure", bound=Measure)


class Formulas(NamedTuple):
    """A misprinted formula and its correction, each in full and in plain text.

    The page shows x_y with a subscript, and x^y and x^(y) with a superscript.
    """

    printed: str = ""
    corrected: str = ""


@dataclass(frozen=True)
class Claim:
    """One statement and the function that measures it. `Claims.add` explains the fields."""

    id: str
    document: str
    source: str  # The file that holds the claim, from the top of the repository.
    basis: Basis
    where: str
    statement: str
    quantity: str
    expect: Expect
    measure: Measure
    figure: str
    reads: tuple[str, ...]
    about: Mapping[str, object]
    correction: str
    formulas: Formulas

    @property
    def figures(self) -> list[str]:
        """The figures whose tables this claim may read."""
        return [name for name in (self.figure, *self.reads) if name]

    def judge(self, run: Run) -> Row:
        """Measure the claim on a run, and give its row of claims.csv."""
        found, reason = self._measured(run)
        if other_settings := self._other_settings(run):
            # The note was written for the claim's own settings, and need not hold for others.
            found, reason = found._replace(note=""), other_settings
        judged = "inconclusive" if reason else verdict(self.expect, found)
        if judged == "inconclusive" and not reason:
            reason = "It gave no number." if isnan(found.value) else "It needs more trials."
        low, high, limit, published, judges = self.expect
        return {
            "id": self.id,
            "document": self.document,
            "where": self.where,
            "statement": self.statement,
            "published": _finite(published),
            "computed": None if isnan(found.value) else float(found.value),
            "stderr": found.stderr,
            "verdict": judged,
            "relation": "≤" if low == -inf else "≥" if high == inf else "≈",
            "tolerance": (high - low) / 2 if isfinite(high - low) else 0.0,
            "figure": self.figure,
            "note": f"{reason} {found.note}".strip(),
            "basis": self.basis,
            "low": float(low),
            "high": float(high),
            "limit": limit,
            "quantity": self.quantity,
            "trials": found.trials,
            "correction": self.correction,
            "corrected": _finite(found.corrected),
            "source": self.source,
            "printed_formula": self.formulas.printed,
            "corrected_formula": self.formulas.corrected,
            "reason": reason,
            "judges": judges,
        }

    def _measured(self, run: Run) -> tuple[Measured, str]:
        """Give the measurement and, if it cannot be judged, the reason."""
        try:
            found, reason = self.measure(run), ""
        except Inconclusive as lack:
            found, reason = lack.found, lack.reason
        except ValueError as error:
            raise ValueError(f"the claim {self.id} in {self.source}: {error}") from error
        if not isinstance(found, Measured):
            return Measured(found), reason
        # A row that was computed, and not simulated, has NaN for its standard error and trials.
        return found._replace(stderr=_finite(found.stderr), trials=_finite(found.trials)), reason

    def _other_settings(self, run: Run) -> str:
        """Name each setting that the claim is about and the run did not use."""
        used = run.settings.get(self.figure, self.about)
        if unknown := self.about.keys() - used.keys():
            raise ValueError(
                f"the claim {self.id} in {self.source} is about {', '.join(sorted(unknown))}, but "
                f"the settings of {self.figure} are {', '.join(used)}"
            )
        return " ".join(
            other_setting(name, wanted, used[name])
            for name, wanted in self.about.items()
            if used[name] != wanted
        )


def _finite(number: float | None) -> float | None:
    return float(number) if number is not None and isfinite(number) else None


class Claims:
    """The claims of one module, which is passed as `__file__`.

    They all check one `document`, which may have any name. The name "ours" is for the user's own
    claims, which the page keeps apart.

    A claim is a function with one of three decorators, which names what its verdict rests on:

    - `simulation`, a Monte Carlo mean;
    - `computation`, a formula or an integral, which has no noise;
    - `reading`, a check of a formula as our copy of the text has it, which may differ from the
      print.

    Each decorator takes the parameters of `add` that follow `basis`.
    """

    def __init__(self, document: str, file: str) -> None:
        self.document = document
        self.source = normpath(Path("src", relpath(Path(file).resolve(), PACKAGE.parent)))
        self.all: list[Claim] = []
        self.simulation = partial(self.add, "simulation")
        self.computation = partial(self.add, "computation")
        self.reading = partial(self.add, "reading")

    def add(
        self,
        basis: Basis,
        where: str,
        statement: str,
        quantity: str,
        expect: Expect,
        figure: str = "",
        correction: str = "",
        id: str = "",
        reads: str | Sequence[str] = (),
        formulas: Formulas | None = None,
        about: Mapping[str, object] | None = None,
    ) -> Callable[[SomeMeasure], SomeMeasure]:
        """Give a decorator that records a function as a claim.

        Parameters
        ----------
        basis : {"simulation", "computation", "reading"}
            What the verdict rests on.
        where : str
            The place of the statement, such as "Section 5.2".
        statement : str
            What is claimed, as a sentence.
        quantity : str
            What the function measures.
        expect : Expect
            The range that agrees with the statement, from `rounded`, `stated`, `ours` or `near`.
        figure : str, optional
            The figure that the claim is about, as group/figure.
        correction : str, optional
            For a misprint, a sentence on what the text should say.
        id : str, optional
            The claim's name, if not the function's. The ledger puts the document before it and
            turns underscores into hyphens, as in ours-first-peak.
        reads : str or list of str, optional
            Other figures whose tables the function reads.
        formulas : Formulas, optional
            For a misprint, the whole formula as printed and as corrected.
        about : mapping, optional
            The settings of `figure` that the statement is about, such as ``{"N": 256}``. A run
            with others still reports its value, but the verdict is inconclusive and says why.
        """

        def record(measure: SomeMeasure) -> SomeMeasure:
            name = f"{self.document}-{id or measure.__name__}".replace("_", "-")
            # The id becomes an anchor on the page, and part of a command in LaTeX.
            if not re.fullmatch(r"[\w.-]+", name):
                raise ValueError(f"the id {name!r} may have only letters, digits, dots and hyphens")
            if about and not figure:
                raise ValueError(f"the claim {name} is about settings, so it needs a `figure`")
            claim = Claim(
                id=name,
                document=self.document,
                source=self.source,
                basis=basis,
                where=where,
                statement=statement,
                quantity=quantity,
                expect=expect,
                measure=measure,
                figure=figure,
                reads=(reads,) if isinstance(reads, str) else tuple(reads),
                about=about or {},
                correction=correction,
                formulas=formulas or Formulas(),
            )
            self.all.append(claim)
            return measure

        return record
