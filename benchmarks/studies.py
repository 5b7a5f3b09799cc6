"""Studies beside the last release and beside SPAMS: python benchmarks/studies.py [FILE …]

The first table times five studies through the workflow, with noise, and from Python. The second
times the solves of total variation and tones. The third checks a recording's counts against a plain
computation, with SPAMS for the sparse methods. By default the recordings are two that come with our
dependencies, and two that suit those models. Given files, it only checks those.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import peers
import pywt
import pywt.data
import scipy
import skimage.data
import spams
from matplotlib.cbook import get_sample_data
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from timing import (
    ROOT,
    SNAKEMAKE,
    compared,
    duration,
    heading,
    in_turns,
    row,
    timed,
    times_as_long,
    waited,
)

import sparselimits
from sparselimits.compressibility import basis_pursuit, basis_pursuit_denoise, basis_pursuit_sweep
from sparselimits.numerics.arrays import Floats
from sparselimits.readers import read_samples

RNG = np.random.default_rng(0)
N, TARGET, SNR_DB = 256, 0.01, 30
ENCODERS, SOLVES = 20, 200
ROWS = np.r_[8:96:8, 96:N:16, N - 8, N - 2]
PHOTOGRAPHS = ("astronaut", "brick", "camera", "chelsea", "coffee", "grass", "gravel", "rocket")


def membrane() -> Floats:
    return np.fromfile(get_sample_data("membrane.dat", asfileobj=False), np.float32).astype(float)


def steps() -> Floats:
    """A level that changes about eight times in a window."""
    return RNG.standard_normal(100 * N + 1)[np.cumsum(RNG.random(100 * N) < 8 / N)]


def tones() -> Floats:
    """Six new tones in each window."""
    frequency, phase, amplitude = RNG.uniform([0, 0, 0.3], [np.pi, 2 * np.pi, 1], (1, 6, 100, 3)).T
    return (amplitude * np.cos(frequency * np.arange(N) + phase)).sum(axis=1).ravel()


def atoms_of(model: str) -> Floats:
    """A model's atoms as columns, without their means."""
    if model == "total_variation":
        atoms = np.tri(N)[:, 1:]
    else:
        waves = np.exp(1j * np.outer(range(N), np.pi * (np.arange(2 * N) + 0.5) / (2 * N)))
        atoms = unit(np.vstack([waves.real.T, waves.imag.T])).T
    return atoms - atoms.mean(axis=0)


# --- Waiting times ---


def workflow_seconds(project: Path, keys: dict[str, object]) -> float:
    """The wait for one study's page, in a folder with no earlier results."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "my.json").write_text(json.dumps({"studies": {"it": keys}}))
        command = [*SNAKEMAKE, "studies", "-s", project / "Snakefile", "--configfile", "my.json"]
        return waited(["env", f"PYTHONPATH={project / 'src'}", *command], Path(name)).seconds


def python_seconds(keys: dict[str, object]) -> float:
    """The wait for the same answer in a new Python process, with its imports."""
    program = f"import sparselimits; print(sparselimits.study(**{keys!r}).headline)"
    return waited([sys.executable, "-c", program], ROOT).seconds


def waits(folder: Path) -> None:
    for recording in (membrane, steps, tones):
        np.save(folder / f"{recording.__name__}.npy", recording())
    (folder / "photographs").mkdir()
    for name in PHOTOGRAPHS:
        Image.fromarray(getattr(skimage.data, name)()).save(folder / f"photographs/{name}.png")
    studies: dict[str, dict[str, object]] = {
        "12,000 samples": {"samples": str(folder / "membrane.npy")},
        "Steps": {"samples": str(folder / "steps.npy")},
        "Tones": {"samples": str(folder / "tones.npy")},
        "8 photographs": {"images": str(folder / "photographs")},
        "The prior t(6)": {"prior": {"name": "t", "df": 6}},
    }
    release = peers.unpack_release(folder / "release")
    heading("Study", "Release", "Ours", f"With `snr_db: {SNR_DB}`", "From Python")
    for name, keys in studies.items():
        works = [
            partial(workflow_seconds, release, keys),
            partial(workflow_seconds, ROOT, keys),
            partial(workflow_seconds, ROOT, keys | {"snr_db": SNR_DB}),
            partial(python_seconds, keys),
        ]
        for work in works:  # This compiles the kernels and the bytecode before any clock runs.
            work()
        before, *ours = in_turns(works)
        row(name, duration(median(before)), *(times_as_long(each, before) for each in ours))


def spams_sweep(A: Floats, y: Floats, rows: Floats) -> list[object]:
    return [peers.spams_l1(A[:m], y[:m]) for m in rows]


def solves() -> None:
    """Each model on windows that suit it: the sweep of a trial, and one solve at m = N/2."""
    heading("Work", "Ours", "Peer", "Theirs", "Speed-up")
    for model, values in (("total_variation", steps()), ("tones", tones())):
        windows, atoms, m = unit(centred(values.reshape(-1, N)))[:10], atoms_of(model), N // 2
        encoders = RNG.standard_normal((len(windows), N, N)) / np.sqrt(N)
        systems = [(Phi @ atoms, Phi @ x) for Phi, x in zip(encoders, windows, strict=True)]
        sigma = np.sqrt(m / N * 10 ** (-SNR_DB / 10))
        noise = sigma / np.sqrt(m) * RNG.standard_normal(m)
        works = {
            "a sweep": (basis_pursuit_sweep, spams_sweep, [(A, y, ROWS) for A, y in systems]),
            f"m = {m}": (basis_pursuit, peers.spams_l1, [(A[:m], y[:m]) for A, y in systems]),
            f"m = {m}, with noise": (
                basis_pursuit_denoise,
                peers.spams_denoise,
                [(A[:m], y[:m] + noise, sigma / 2) for A, y in systems],
            ),
        }
        for work, (ours, theirs, inputs) in works.items():
            by_columns = [(np.asfortranarray(A), *rest) for A, *rest in inputs]
            seconds = timed(ours, inputs).seconds, timed(theirs, by_columns).seconds
            compared(f"`{model}`, {work}", seconds[0], "SPAMS", seconds[1])


# --- Counts by a plain computation, which uses nothing of ours ---


def centred(windows: Floats) -> Floats:
    signals = windows - windows.mean(axis=1, keepdims=True)
    return signals[np.ptp(windows, axis=1) > 0]


def unit(signals: Floats) -> Floats:
    return signals / np.linalg.norm(signals, axis=1, keepdims=True)


def counts(rows: Floats, errors: Floats, signals: Floats) -> str:
    """Where the errors, with the shape (signals, rows), fall to the target by each measure."""
    means = (np.average(errors, axis=0, weights=it) for it in (None, (signals**2).sum(axis=1)))
    return " / ".join(f"{np.ceil(np.interp(-TARGET, -mean, rows)):.0f}" for mean in means)


def plain_l1(values: Floats, method: str, transform: str) -> str:
    x, atoms = centred(values[: values.size // N * N].reshape(-1, N)), np.eye(N)
    if method != "l1":
        atoms = atoms_of(method)
    elif transform == "none":
        x -= np.median(x, axis=1, keepdims=True)
    elif transform == "dct":
        x = scipy.fft.dct(x, norm="ortho")
    else:
        x = np.hstack(pywt.wavedec(x, "db4", "periodization", level=8))
    x = RNG.permutation(np.tile(x, (-(-SOLVES // len(x)), 1)))
    errors = []
    for group in np.array_split(unit(x), ENCODERS):
        Phi = RNG.standard_normal((N, N)) / np.sqrt(N)
        systems = (map(np.asfortranarray, (Phi[:m] @ group.T, Phi[:m] @ atoms)) for m in ROWS)
        found = [spams.lasso(y, D=A, lambda1=1e-9, mode=2, numThreads=1) for y, A in systems]
        errors.append([((each.T @ atoms.T - group) ** 2).sum(axis=1) for each in found])
    return counts(ROWS, np.hstack(errors).T, x)


def plain_linear(values: Floats) -> dict[str, str]:
    """Each half of the recording is scored with the covariance of the other's sliding windows."""
    border, rows = values.size // N // 2 * N, np.arange(2, N, 4)
    halves = values[:border], values[border:]
    signals, trained, wiener = [], [], []
    for test, lesson in (halves, halves[::-1]):
        signals.append(centred(test[: test.size // N * N].reshape(-1, N)))
        x, examples = unit(signals[-1]), unit(centred(sliding_window_view(lesson, N)))
        C = examples.T @ examples
        trained.append(1 - np.cumsum((x @ np.linalg.eigh(C)[1][:, ::-1]) ** 2, axis=1))
        draws = [
            [
                x - x @ Phi[:m].T @ np.linalg.solve(Phi[:m] @ C @ Phi[:m].T, Phi[:m] @ C)
                for m in rows
            ]
            for Phi in RNG.standard_normal((4, N, N))
        ]
        wiener.append((np.array(draws) ** 2).sum(axis=-1).mean(axis=0).T)
    every, every_m = np.vstack(signals), np.arange(1.0, N + 1)
    low_pass = 1 - np.cumsum(scipy.fft.dct(unit(every), norm="ortho")[:, 1:] ** 2, axis=1)
    return {
        "low_pass": counts(every_m[:-1], low_pass, every),
        "trained": counts(every_m, np.vstack(trained), every),
        "wiener": counts(rows, np.vstack(wiener), every),
    }


def check(recordings: dict[str, Floats]) -> None:
    print("\nMeasurements of 256 for 20 dB, by the mean error / the overall error.")
    heading("Recording", "Transform", "Method", "Ours", "Plain")
    for name, values in recordings.items():
        found = sparselimits.study(samples=values, N=N).summary
        sparse = [it for it in ("l1", "total_variation", "tones") if it in found["best_db"]]
        plain = {method: plain_l1(values, method, found["transform"]) for method in sparse}
        for method, theirs in (plain | plain_linear(values)).items():
            ours = (found[key]["20 dB"].get(method) for key in ("counts", "overall_counts"))
            row(name, found["transform"], method, " / ".join(map(str, ours)), theirs)


def run(*files: str) -> None:
    if files:
        check({Path(file).name: read_samples(file) for file in files})
        return
    with tempfile.TemporaryDirectory() as folder:
        waits(Path(folder))
    solves()
    real = {"Electrocardiogram": pywt.data.ecg().astype(float), "Membrane potential": membrane()}
    check(real | {"Steps": steps(), "Tones": tones()})


if __name__ == "__main__":
    run(*sys.argv[1:])
