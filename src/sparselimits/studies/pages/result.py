"""A study's result in Python, and how it shows itself in a notebook."""

import base64
import io
from typing import TYPE_CHECKING, Any

from sparselimits.pipeline.plots.sheets import Style
from sparselimits.studies.answers.counts import level_reached, measurements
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
        from sparselimits.pipeline.page.html import fill  # Nor need they wait for Jinja.

        return fill(
            "studies/pages/notebook.html",
            s=self.summary,
            pictures={name: self._png(name) for name in _PICTURES if name in self._tables},
            measurements_at=measurements,
            level_reached=level_reached,
        )

    def _png(self, name: str) -> str:
        png = io.BytesIO()
        self.figure(name).savefig(png, format="png", dpi=110)
        return base64.b64encode(png.getvalue()).decode()
