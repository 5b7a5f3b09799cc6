"""Made-up signals for the tests of studies."""

import numpy as np
import scipy


def spikes(size, share):
    """Gaussian values at random places, among zeros."""
    rng = np.random.default_rng(0)
    return rng.standard_normal(size) * (rng.random(size) < share)


def cosines(N, frequencies, windows=6):
    """Every window is the same few atoms of the DCT, with new weights and on an offset."""
    spectra = np.zeros((windows, N))
    spectra[:, frequencies] = np.random.default_rng(0).uniform(1, 2, (windows, len(frequencies)))
    return scipy.fft.idct(spectra, norm="ortho").ravel() + 5


def hopping_tones(N, windows):
    """Every window is two atoms of the DCT, which are drawn afresh."""
    rng, spectra = np.random.default_rng(0), np.zeros((windows, N))
    for spectrum in spectra:
        spectrum[1 + rng.choice(N - 1, 2, replace=False)] = rng.uniform(1, 2, 2)
    return scipy.fft.idct(spectra, norm="ortho").ravel()


def steps(size, share):
    """A level that takes a new Gaussian value at this share of the samples."""
    rng = np.random.default_rng(0)
    return rng.standard_normal(size + 1)[np.cumsum(rng.random(size) < share)]


def free_tones(N, windows, count):
    """Every window has new tones, of any frequency and phase."""
    low, high = [0, 0, 0.3], [np.pi, 2 * np.pi, 1]
    drawn = np.random.default_rng(0).uniform(low, high, (1, count, windows, 3))
    frequency, phase, amplitude = drawn.T
    return (amplitude * np.cos(frequency * np.arange(N) + phase)).sum(axis=1).ravel()


def smooth_noise(size, memory=0.95):
    """A first-order autoregression, which is correlated but sparse in no basis."""
    return scipy.signal.lfilter([1], [1, -memory], np.random.default_rng(0).standard_normal(size))
