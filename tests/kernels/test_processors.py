"""The tests of every kernel, compiled for other processors than this one."""

import os
import subprocess
import sys

import pytest
from llvmlite.binding import get_host_cpu_features
from reference import ROOT

# numba's name for each processor, its features, and the width of its vectors.
PROCESSORS = {
    "avx512": ("skylake-avx512", "avx,avx2,fma,avx512f,avx512dq,avx512vl,avx512bw,avx512cd", 16),
    "avx2": ("haswell", "avx,avx2,fma,bmi,bmi2", 8),
    "generic": ("generic", "", 8),
}
TESTS = [
    "tests/kernels",
    "tests/compressibility/test_decoders.py",
    "tests/compressibility/test_rounding_noise.py",
    "tests/denoising/test_packings.py",
    "tests/denoising/test_search.py",
    "tests/denoising/test_theory.py",
]


@pytest.mark.processors
@pytest.mark.parametrize("processor", PROCESSORS)
def test_the_kernels_pass_their_tests(processor, tmp_path):
    name, listed, width = PROCESSORS[processor]
    features = listed.split(",") if listed else []
    if not all(get_host_cpu_features().get(feature) for feature in features):
        pytest.skip(f"this machine cannot run code for {processor}")
    environment = os.environ | {
        "NUMBA_CPU_NAME": name,
        "NUMBA_CPU_FEATURES": ",".join(f"+{feature}" for feature in features),
        "NUMBA_CACHE_DIR": str(tmp_path),
    }

    def python(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert (
        int(python("-c", "from sparselimits.kernels.vectors import WIDTH; print(WIDTH)")) == width
    )
    skipped = "--ignore=tests/kernels/test_kernel_cache.py"  # No processor changes its outcome.
    python("-m", "pytest", "-n0", "-q", "-m", "not processors", skipped, *TESTS)
