"""A figure that keeps the style in which it was made."""

from io import BytesIO
from typing import Any

import matplotlib as mpl
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

_SCREEN_DPI = 100


class StyledFigure(Figure):
    """A figure that puts its own rcParams back in force whenever it is drawn or saved.

    Matplotlib reads many rcParams only at that moment. For a figure that we hand to a user, that is
    long after our style sheet has stopped being in force.
    """

    spare_height = 0.0  # The panels could give up this many inches to a legend or a banner.

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), layout="constrained")
        FigureCanvasAgg(self)  # The layout and the PNG then share their measurements of text.
        # Reading the setting "backend" would import pyplot, in order to choose a backend.
        self._style: dict[Any, object] = {
            name: mpl.rcParams[name] for name in mpl.rcParams if name != "backend"
        }

    def draw(self, renderer: RendererBase) -> None:
        with mpl.rc_context(self._style):
            super().draw(renderer)

    def savefig(self, *args: Any, **options: Any) -> None:
        with mpl.rc_context(self._style):
            super().savefig(*args, **options)

    def get_tightbbox(self, *args: Any, **options: Any) -> Bbox:
        with mpl.rc_context(self._style):
            return super().get_tightbbox(*args, **options)

    def fix_layout(self) -> None:
        """Compute the panels' positions once, and freeze them.

        Otherwise every save would draw the figure twice, the first time only to place the panels.
        """
        if (engine := self.get_layout_engine()) is None:
            return
        with mpl.rc_context(self._style):
            if (dpi := mpl.rcParams["savefig.dpi"]) != "figure":
                self.set_dpi(dpi)
            engine.execute(self)
            self.set_layout_engine(None)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Jupyter calls this to show the figure, which works even if pyplot was never imported."""
        file = BytesIO()
        self.savefig(file, format="png", dpi=2 * _SCREEN_DPI)
        return file.getvalue(), {"width": round(_SCREEN_DPI * self.get_figwidth())}
