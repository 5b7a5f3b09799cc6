"""Measuring a signal, and recovering it by each method.

`encoders` measures, `methods/` recovers, and `contest` says which methods run at which numbers of
measurements. `own_code` calls the user's functions, which `own_folder` imports.
"""
