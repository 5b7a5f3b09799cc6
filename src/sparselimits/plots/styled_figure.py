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
    """Matplotlib reads many rcParams only when it draws or saves, long after a style has ended.

    This figure remembers those that were in force when it was made, and restores them meanwhile.
    """

    spare_height = 0.0  # the inches that the panels could give up to a legend or a banner

    def __init__(self, width: float, height: float) -> None:
        super().__init__(figsize=(width, height), layout="constrained")
        FigureCanvasAgg(self)  # one renderer then measures text for both the layout and the PNG
        # Reading "backend" would choose one, by importing pyplot.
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
        """Place the panels for good. While a layout engine is set, each save draws twice."""
        if (engine := self.get_layout_engine()) is None:
            return
        with mpl.rc_context(self._style):
            if (dpi := mpl.rcParams["savefig.dpi"]) != "figure":
                self.set_dpi(dpi)
            engine.execute(self)
            self.set_layout_engine(None)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Jupyter shows this, sharp and at its true size, even if pyplot was never imported."""
        file = BytesIO()
        self.savefig(file, format="png", dpi=2 * _SCREEN_DPI)
        return file.getvalue(), {"width": round(_SCREEN_DPI * self.get_figwidth())}
