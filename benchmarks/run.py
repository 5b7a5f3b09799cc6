"""Time sparselimits beside its peers: python benchmarks/run.py [SUITE …]

The suites are kernels, pipeline, waits and studies.
Prints Markdown tables. The peers come with pip install -e ".[benchmarks]".
"""

import os
import sys
from importlib import import_module

SUITES = ("kernels", "pipeline", "waits", "studies")


def main() -> None:
    suites = sys.argv[1:] or SUITES
    if not set(suites) <= set(SUITES):
        sys.exit(__doc__)
    # Everyone gets one thread, the BLAS kernels that suit this processor, and Python's usual cache
    # of bytecode. This must be set before NumPy loads.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    for suite in suites:
        import_module(suite).run()


if __name__ == "__main__":
    main()
