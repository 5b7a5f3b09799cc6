"""Whether a picture is the one in the gallery, pixel by pixel.

Each PNG file names what drew it, under the key "Software". Other versions of those libraries set
text differently, so a difference from a picture that they drew proves nothing.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from sparselimits.pipeline.verification.findings import Finding

# Of 255 levels. A coordinate's last bit, which another processor rounds otherwise, can move the
# smoothed edge of a line by one or two. A changed letter moves its pixels by over a hundred.
_ROUNDING = 8


def compare_picture(name: str, new: Path, old: Path, has_other_draws: bool = False) -> Finding:
    """`name` is the figure's. `has_other_draws` says that its table differs by chance."""
    if not old.exists():
        return Finding(name, "moved", "MISSING from the gallery", picture=new)
    (after, libraries), (before, old_libraries) = _read(new), _read(old)
    box = None
    if after.shape == before.shape:
        rows, columns = np.nonzero(np.abs(after - before).max(axis=2) > _ROUNDING)
        if not rows.size:
            return Finding(name, "same", "has the gallery's pixels", picture=new)
        height, width, _ = after.shape
        left, right = columns.min() / width, (columns.max() + 1) / width
        box = (left, rows.min() / height, right, (rows.max() + 1) / height)
        difference = f"in {rows.size} pixels"
    else:
        difference = "in its size"
    if libraries != old_libraries:
        outcome = f"cannot be judged, as {libraries} drew it, and {old_libraries} the gallery's"
        return Finding(name, "unjudged", outcome, picture=new, box=box)
    if has_other_draws:
        outcome = f"differs {difference}, as it shows other random draws"
        return Finding(name, "close", outcome, picture=new, box=box)
    return Finding(name, "moved", f"DIFFERS {difference}", picture=new, box=box)


def _read(path: Path) -> tuple[np.ndarray, str]:
    with Image.open(path) as image:
        pixels = np.asarray(image.convert("RGBA"), dtype=np.int16)
        return pixels, image.info.get("Software", "unnamed libraries")
