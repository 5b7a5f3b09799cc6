"""The kinds of value that settings are made of. Experiments and studies build on them."""
