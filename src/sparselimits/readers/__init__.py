"""Readers of users' files: tables, arrays, sound and images.

A *key* is an option, such as `header` or `column`, that tells a reader what the file itself does
not show. It is a keyword argument in Python, and a setting of a study. A file that can be read in
two ways is refused, with an error that names the key to set. docs/files.md gives the rules.
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that listing a folder does not wait for NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
