"""Studies beside direct recovery: python benchmarks/studies.py [FOLDER or RECORDING …]

A folder of photographs is studied in 256 × 256 tiles, and timed beside SPGL1. A recording is cut
into windows of 256, and its rates are checked by recovering every window with SPAMS. The defaults
are 30 crops of scikit-image's photographs, an electrocardiogram and a membrane potential.
"""

import json
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import numpy as np
import pywt.data
import scipy
import spams
from matplotlib.cbook import get_sample_data
from PIL import Image
from spgl1 import spg_bp
from timing import ROOT, SNAKEMAKE, Waited, compared, heading, row, waited

from sparselimits.compressibility import predicted_l1_error
from sparselimits.compressibility.patches import Transform, cut
from sparselimits.numerics.arrays import Floats
from sparselimits.readers import read_images, read_samples

RNG = np.random.default_rng(0)
SIDE = N = 256
PEER_RATES = 15  # the fewest from which to read a curve; a study predicts hundreds
ENCODERS, SOLVES = 40, 400


def study(**keys: str | int) -> tuple[dict, Waited]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "my.json").write_text(json.dumps({"studies": {"it": keys}}))
        options = ["--snakefile", ROOT / "Snakefile", "--configfile", "my.json"]
        took = waited([*SNAKEMAKE, "studies", *options], folder)
        return json.loads((folder / "figures/studies/it/summary.json").read_bytes()), took


def spgl1_error(x: Floats, m: int) -> float:
    """The encoder is m rows of a scrambled DCT, as a Gaussian one would not fit in memory."""
    order, rows = RNG.permutation(x.size), RNG.permutation(x.size)[:m]
    signs = RNG.choice([-1.0, 1.0], x.size)

    def forward(v: Floats) -> Floats:
        return scipy.fft.dct(signs * v[order], norm="ortho")[rows]

    def backward(y: Floats) -> Floats:
        spectrum, v = np.zeros(x.size), np.empty(x.size)
        spectrum[rows] = y
        v[order] = signs * scipy.fft.idct(spectrum, norm="ortho")
        return v

    Phi = scipy.sparse.linalg.LinearOperator((m, x.size), forward, backward, dtype=float)
    return float(((spg_bp(Phi, forward(x))[0] - x) ** 2).sum() / (x @ x))


def photographs(folder: Path) -> None:
    summary, ours = study(images=str(folder), side=SIDE)
    transform = Transform(summary["transform"], (SIDE, SIDE), summary["wavelet"])
    tiles = (tile for image in read_images(folder) for tile in cut(image, SIDE))
    seconds, gaps = [], []
    for tile in islice(tiles, 3):
        x = transform.coefficients(transform.signals(tile))
        for m in (x.size // 8, x.size // 2, 3 * x.size // 4):
            start = time.process_time()
            solved = spgl1_error(x, m)
            seconds.append(time.process_time() - start)
            gaps.append(abs(10 * np.log10(solved / predicted_l1_error(x, [m])[0])))
    theirs = float(np.mean(seconds)) * summary["windows"] * 3 * PEER_RATES
    peer = f"SPGL1, 3 transforms at {PEER_RATES} rates, scaled from {len(seconds)} solves"
    heading("Work", "Ours", "Peer", "Its time", "Ratio")
    work = f"{summary['images']} photographs, {summary['windows']} tiles, in CPU time"
    compared(work, ours.cpu_seconds, peer, theirs)
    row("The same, on the clock", f"{ours.seconds:.3g} s", "", "", "")
    row("State evolution's largest gap from those solves", f"{max(gaps):.2f} dB", "", "", "")


def recording(file: Path) -> None:
    summary, _ = study(samples=str(file), N=N)
    transform = Transform(summary["transform"], (N,), summary["wavelet"])
    signals = transform.signals(cut(read_samples(file), N))
    x = transform.coefficients(signals[signals.any(axis=1)])
    x = RNG.permutation(np.tile(x, (-(-SOLVES // len(x)), 1)))
    energies, rows = (x**2).sum(axis=1), np.append(np.arange(16, N, 16), [N - 8, N - 2])
    errors = []
    for group in np.array_split(x / np.sqrt(energies)[:, None], ENCODERS):
        Phi = RNG.standard_normal((N, N)) / np.sqrt(N)
        systems = (map(np.asfortranarray, (Phi[:m] @ group.T, Phi[:m])) for m in rows)
        found = [spams.lasso(y, D=A, lambda1=1e-9, mode=2, numThreads=1) for y, A in systems]
        errors.append([((each.toarray().T - group) ** 2).sum(axis=1) for each in found])
    cells = []
    for key, weights in (("rates", None), ("overall_rates", energies)):
        curve = -10 * np.log10(np.average(np.hstack(errors), axis=1, weights=weights))
        ours = [summary[key][target]["l1"] for target in ("10 dB", "20 dB")]
        direct = np.interp([10, 20], curve, rows / N)
        cells += [f"{low:.2f}, {high:.2f}" for low, high in (ours, direct)]
    row(file.name, summary["transform"], *cells)


def default_inputs(folder: Path) -> list[Path]:
    (folder / "photographs").mkdir()
    sources = list(read_images(None))
    for index in range(30):
        image = sources[index % len(sources)]
        top, left = (RNG.integers(length - SIDE) for length in image.shape)
        crop = image[top : top + SIDE, left : left + SIDE].round().astype(np.uint8)
        Image.fromarray(crop).save(folder / f"photographs/{index}.png")
    np.save(folder / "ecg.npy", pywt.data.ecg())
    membrane = np.fromfile(get_sample_data("membrane.dat", asfileobj=False), np.float32)
    np.save(folder / "membrane.npy", membrane)
    return sorted(folder.iterdir())


def run(*names: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(name).absolute() for name in names] or default_inputs(Path(folder))
        if files := [path for path in paths if path.is_file()]:
            heading("Recording", "Transform", "Mean window", "SPAMS", "Overall", "SPAMS")
        for file in files:
            recording(file)
        for path in paths:
            if path.is_dir():
                photographs(path)


if __name__ == "__main__":
    run(*sys.argv[1:])
