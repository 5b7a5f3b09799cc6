import numpy as np
import pytest

from sparselimits.kernels.normals import fill_standard_normal, standard_normal


@pytest.mark.parametrize("generator", [np.random.SFC64, np.random.PCG64])
def test_the_normals_are_numpys(generator):
    """Two million draws hold about 500 from the ziggurat's tail and 30,000 from its wedges."""
    ours, numpys = np.random.Generator(generator(0)), np.random.Generator(generator(0))
    for shape in [(2000, 1000), (0,), *[(3,)] * 200]:
        assert (standard_normal(ours, shape) == numpys.standard_normal(shape)).all()
        assert ours.integers(9, dtype=np.int32) == numpys.integers(9, dtype=np.int32)


def test_an_array_that_cannot_be_filled_in_place_is_refused():
    with pytest.raises(ValueError, match="copy"):
        fill_standard_normal(np.random.Generator(np.random.SFC64(0)), np.zeros((4, 5))[:, :2])
