"""The photographs that come with scikit-image, which Figure 2 uses unless it is given others."""

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.frames import grey_of_array

# The functions of `skimage.data` whose everyday photographs need no download, and are CC0 or public
# domain according to its docs.
NAMES = ("astronaut", "brick", "camera", "chelsea", "coffee", "grass", "gravel", "rocket")


def bundled_photographs() -> list[Floats]:
    """The grey levels of each photograph, as height × width with white at 255."""
    import skimage.data  # Only the job that samples patches should depend on scikit-image.

    return [grey_of_array(getattr(skimage.data, name)(), white=255) for name in NAMES]
