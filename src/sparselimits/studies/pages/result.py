"""A study's result in Python, and how it shows itself in a notebook."""

import base64
import html
import io
from typing import TYPE_CHECKING, Any

from sparselimits.pipeline.plots.sheets import Style
from sparselimits.studies.answers.counts import level_reached
from sparselimits.studies.answers.evidence import Evidence

if TYPE_CHECKING:
    import matplotlib.figure
    import pandas as pd

_PICTURES = ("example", "decoders", "denoising")  # A notebook shows those of them that exist.


class StudyResult:
    """What `sparselimits.study` found.

    Attributes
    ----------
    headline : str
        The answer in words.
    summary : dict
        The content of the workflow's summary.json.
    """

    def __init__(self, summary: dict[str, Any], tables: Evidence) -> None:
        self.summary, self._tables = summary, tables
        self.headline: str = summary["headline"]

    def table(self, name: str) -> "pd.DataFrame":
        """The table behind one of the study's figures, such as "decoders".

        A ValueError lists the names if the study has none of this name.
        """
        if name not in self._tables:
            raise ValueError(f"This study has no {name!r}. It has {', '.join(self._tables)}.")
        return self._tables[name].copy()

    def figure(self, name: str, style: Style = None) -> "matplotlib.figure.Figure":
        """One of the study's figures, in a `style` such as `sparselimits.figure` takes."""
        from sparselimits.pipeline.plots.render import (
            draw,  # The numbers need not wait for matplotlib.
        )

        table = self.table(name)
        return draw(self._tables.figures[name].plot_module(), table, style)

    def __repr__(self) -> str:
        return self.headline

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{html.escape(self.headline)}</b></p>"]
        if "counts" in self.summary:
            parts += [f"<p>{html.escape(self._conditions())}</p>", self._counts()]
        parts += [self._picture(name) for name in _PICTURES if name in self._tables]
        return f"<div>{''.join(parts)}</div>"

    def _conditions(self) -> str:
        found = self.summary
        whose = {"prior": "signal", "samples": "window", "images": "tile"}[found["kind"]]
        mean = " without its mean" if found.get("mean_left_out") else ""
        noise = "The measurements have no noise. " if found["snr_db"] is None else ""
        low, high = found["holds_for_db"]
        return (
            f"Decibels compare the error with the energy of a {whose}{mean}. {noise}"
            f"The answer is the same for targets from {low:g} to {high:g} dB."
        )

    def _counts(self) -> str:
        """A table of the measurements that each method needs."""
        found = self.summary
        measures = {"counts": "best_db", "overall_counts": "overall_best_db"}
        columns = [
            (target + ", overall" * (key != "counts"), counts, found[best_key])
            for key, best_key in measures.items()
            for target, counts in found.get(key, {}).items()
        ]
        lines = [[f"Measurements of {found['l1_length']:,}", *(label for label, _, _ in columns)]]
        for name in sorted(found["best_db"], key=lambda name: (name != "l1", name == "oracle")):
            cells = (
                f"{counts[name]:,}" if counts[name] else f"at best {level_reached(best[name])}"
                for _, counts, best in columns
            )
            lines.append([name, *cells])
        rows = (
            "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in line)
            for tag, line in zip(["th"] + ["td"] * len(lines), lines, strict=False)
        )
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    def _picture(self, name: str) -> str:
        png = io.BytesIO()
        self.figure(name).savefig(png, format="png", dpi=110)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        return f'<p><img alt="The figure {name}" style="max-width: 100%" src="{source}"></p>'
