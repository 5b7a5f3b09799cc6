"""The files that the studies in data/format* name."""

import numpy as np
import pandas as pd
import scipy.io
from PIL import Image

METHODS = """\
def decode(Phi, y):
    return Phi.T @ y

def denoise(dictionary, signals, K):
    return signals / 2
"""


def write_inputs(folder):
    rng = np.random.default_rng(0)
    values = rng.standard_t(3, 320)
    table = pd.DataFrame({"value": values})
    text = table.to_csv(sep=";", decimal=",", index_label="time")
    (folder / "readings.csv").write_text("A title\n" + text)
    table.to_excel(folder / "book.xlsx", sheet_name="Run")
    scipy.io.savemat(folder / "rig.mat", {"x": values, "Phi": rng.normal(size=(31, 32))})
    (folder / "holiday").mkdir()
    Image.fromarray(rng.integers(256, size=(16, 16), dtype=np.uint8)).save(folder / "holiday/a.png")
    np.save(folder / "atoms.npy", rng.normal(size=(7, 4)))
    np.save(folder / "signals.npy", rng.normal(size=(30, 4)))
    (folder / "my.py").write_text(METHODS)
