"""What users wait for, on the clock, at a usual size and at ten times that."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.io
import soundfile
import tifffile
from kernels import RNG
from PIL import Image
from pipeline import fresh_clone
from timing import SNAKEMAKE, duration, heading, row, timed, waited

from sparselimits import compressibility, denoising
from sparselimits.readers.photographs import bundled_photographs

Command = list[str]
SCALES = (1, 10)

WRITERS: dict[str, Callable[[Path, np.ndarray], object]] = {
    "csv": lambda path, x: pd.Series(x, name="v").to_csv(path, index=False, float_format="%.8g"),
    "csv.gz": lambda path, x: pd.Series(x, name="v").round(4).to_csv(path, index=False),
    "npy": np.save,
    "npz": np.savez,
    "mat": lambda path, x: scipy.io.savemat(path, {"x": x}),
    "wav": lambda path, x: soundfile.write(path, x, 8000, "FLOAT"),
    "flac": lambda path, x: soundfile.write(path, x / np.abs(x).max(), 8000),
}


def python(code: str) -> Command:
    return [sys.executable, "-c", code]


def study(name: str, keys: str) -> Command:
    return [*SNAKEMAKE, "studies", "--config", f"studies={{{name}: {{{keys}}}}}"]


def waits_at(folder: Path, scale: int) -> dict[str, Command]:
    """Write the inputs at this scale, and name the command that uses each."""
    values = RNG.standard_t(3, scale * 1_000_000)
    for suffix, write in WRITERS.items():
        write(folder / f"{scale}.{suffix}", values)
    pd.Series(values[: scale * 100_000], name="v").to_excel(folder / f"{scale}.xlsx", index=False)
    tifffile.imwrite(
        folder / f"{scale}.tif",
        RNG.integers(2**16, size=(scale * 4, 512, 512), dtype="u2"),
        photometric="minisblack",
    )
    (folder / f"photos{scale}").mkdir()
    for index, photograph in enumerate(list(bundled_photographs()) * scale):
        Image.fromarray(photograph.astype(np.uint8)).save(folder / f"photos{scale}/{index}.jpg")
    np.save(folder / f"atoms{scale}.npy", RNG.standard_normal((16, round(128 * scale**0.5))))

    return {
        "A study of t(6), 1,000 trials": study(
            f"prior{scale}", f"prior: {{name: t, df: 6}}, trials: {scale}e3"
        ),
        "A study of a million samples, as CSV": study(f"samples{scale}", f"samples: {scale}.csv"),
        "The same, with noise": study(f"noisy{scale}", f"samples: {scale}.csv, snr_db: 30"),
        "The same from Python, without noise": python(
            f"import sparselimits; sparselimits.study(samples='{scale}.csv')"
        ),
        "A study of 8 photographs": study(f"images{scale}", f"images: photos{scale}"),
        "A study of a 16 × 128 dictionary: 8,128 pairs, 5,000 trials": study(
            f"atoms{scale}", f"dictionary: atoms{scale}.npy, sparsity: 2, trials: 5000"
        ),
        **{
            f"Reading a million values from `.{suffix}`": reading_samples(f"{scale}.{suffix}")
            for suffix in WRITERS
        },
        "Reading 100,000 values from `.xlsx`": reading_samples(f"{scale}.xlsx"),
        "Reading 8 photographs": reading_images(f"photos{scale}"),
        "Reading a TIFF of 4 frames": reading_images(f"{scale}.tif"),
    }


def reading_samples(name: str) -> Command:
    return python(f"from sparselimits.readers import read_samples; read_samples({name!r})")


def reading_images(name: str) -> Command:
    return python(
        f"from sparselimits.readers import read_images\nfor _ in read_images({name!r}): pass"
    )


def cost(command: Command, folder: Path) -> str:
    found = waited(command, folder)
    return f"{duration(found.seconds)}, {found.megabytes:.0f} MB"


def commands(folder: Path) -> None:
    waited(SNAKEMAKE, folder)  # This compiles the kernels.
    solving = "from sparselimits.compressibility import basis_pursuit; basis_pursuit([[1, 2]], [1])"
    waited(python(solving), folder)
    waited(python("import sparselimits as s; s.study(prior='laplace', N=8, snr_db=30)"), folder)
    heading("Wait", "Time and largest process")
    for wait, command in {
        "`verify`, after a run": [*SNAKEMAKE, "verify"],
        "Another `style`, after a run": [*SNAKEMAKE, "--config", "style=column"],
        "One SVG, after a run": [*SNAKEMAKE, "figures/paper/fig1.svg"],
        "`sparselimits.figure` in a new process": python(
            "import sparselimits; sparselimits.figure('thesis/fig4_1')"
        ),
        "The first `basis_pursuit` of a new process": python(solving),
    }.items():
        row(wait, cost(command, folder))
    usual, large = (waits_at(folder, scale) for scale in SCALES)
    heading("Wait", "As stated", "Ten times that")
    for wait in usual:
        row(wait, cost(usual[wait], folder), cost(large[wait], folder))


def curves() -> None:
    heading("On 1,000 points", "CPU time")
    grid, gamma = np.linspace(0.001, 0.999, 1000), np.geomspace(0.1, 3000, 1000)
    prior = compressibility.PowerTail(1, 4)
    for function, arguments in (
        (compressibility.best_k_term_error, (prior, grid, 2)),
        (compressibility.oracle_error, (prior, grid)),
        (compressibility.l1_limit, (prior, grid)),
        (compressibility.posterior_mean_limit, (prior, grid)),
        (denoising.estimated_mse, (10, 1000, 1, gamma)),
        (denoising.exact_mse, (10, 1000, gamma)),
        (denoising.error_probability_bound, (10, 1000, 1, gamma)),
    ):
        row(f"`{function.__name__}`", duration(timed(function, [arguments]).seconds))


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        commands(fresh_clone(Path(name)))
    curves()
