"""Users' files: tables, arrays, sound and images. docs/files.md gives the rules."""

import lazy_loader

# The names in __init__.pyi load on first use, so that listing a folder does not wait for NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
