"""How a claim is declared, and how it becomes a row of the ledger."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf, isfinite, isnan, nan
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from sparselimits.pipeline.ledger.measuring import Run, figure_path
from sparselimits.pipeline.ledger.verdicts import Expect, Inconclusive, Measured, verdict
from sparselimits.pipeline.storage.locations import PACKAGE
from sparselimits.pipeline.storage.tables import Row

Basis = Literal["simulation", "computation", "reading"]
Document = Literal["paper", "thesis", "ours"]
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
    document: Document
    source: str  # The file that holds the claim, from the top of the repository.
    basis: Basis
    where: str
    statement: str
    quantity: str
    expect: Expect
    measure: Measure
    figure: str
    reads: tuple[str, ...]
    correction: str
    formulas: Formulas

    @property
    def figures(self) -> list[str]:
        """The figures whose tables this claim may read."""
        return [name for name in (self.figure, *self.reads) if name]

    def judge(self, run: Run) -> Row:
        """Measure the claim on a run, and give its row of claims.csv."""
        found, reason = self._measured(run)
        judged = verdict(self.expect, found)
        if judged == "inconclusive" and not reason:
            reason = "It gave no number." if isnan(found.value) else "It needs more trials."
        low, high, limit, published = self.expect
        return {
            "id": self.id,
            "document": self.document,
            "where": self.where,
            "statement": self.statement,
            "published": _finite(published),
            "computed": _finite(found.value),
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
        }

    def _measured(self, run: Run) -> tuple[Measured, str]:
        """Give the measurement and, if there is none, the reason."""
        try:
            found = self.measure(replace(run, document=self.document))
        except Inconclusive as lack:
            return Measured(nan, note=lack.details), lack.reason
        except ValueError as error:
            raise ValueError(f"the claim {self.id} in {self.source}: {error}") from error
        if not isinstance(found, Measured):
            return Measured(found), ""
        # A row that was computed, and not simulated, has NaN for its standard error and trials.
        return found._replace(stderr=_finite(found.stderr), trials=_finite(found.trials)), ""


def _finite(number: float | None) -> float | None:
    return float(number) if number is not None and isfinite(number) else None


class Claims:
    """The claims of one module, which is passed as `__file__`.

    A claim is a function with one of three decorators, which names what its verdict rests on:

    - `simulation`, a Monte Carlo mean;
    - `computation`, a formula or an integral, which has no noise;
    - `reading`, a check of a formula as our copy of the text has it, which may differ from the
      print.

    Each decorator takes the parameters of `add` that follow `basis`.
    """

    def __init__(self, document: Document, file: str) -> None:
        self.document: Document = document
        self.source = f"src/{Path(file).resolve().relative_to(PACKAGE.parent).as_posix()}"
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
            The figure that the claim is about, such as "extensions/regimes".
        correction : str, optional
            For a misprint, a sentence on what the text should say.
        id : str, optional
            The claim's name, if not the function's. The ledger puts the document before it and
            turns underscores into hyphens, as in paper-l1-crossing.
        reads : str or list of str, optional
            Other figures whose tables the function reads. The documents' figures are always
            built, and need not be listed.
        formulas : Formulas, optional
            For a misprint, the whole formula as printed and as corrected.
        """

        def record(measure: SomeMeasure) -> SomeMeasure:
            name = f"{self.document}-{id or measure.__name__}".replace("_", "-")
            # The id becomes an anchor on the page, and part of a command in LaTeX.
            if not re.fullmatch(r"[\w.-]+", name):
                raise ValueError(f"the id {name!r} may have only letters, digits, dots and hyphens")
            others = [reads] if isinstance(reads, str) else reads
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
                figure=figure and figure_path(figure, self.document),
                reads=tuple(figure_path(other, self.document) for other in others),
                correction=correction,
                formulas=formulas or Formulas(),
            )
            self.all.append(claim)
            return measure

        return record
