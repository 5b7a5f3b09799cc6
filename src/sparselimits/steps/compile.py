"""Fill numba's cache once, so that jobs which start together do not each compile."""

from importlib import import_module


def main(kernel: str) -> None:
    import_module(kernel).warm_up()
