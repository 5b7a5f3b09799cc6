"""Fill numba's cache once, so that jobs which start together do not each compile."""

from importlib import import_module


def main(module: str) -> None:
    """Compile the kernels that this module calls."""
    import_module(module).warm_up()
