"""Recipes, the one way in which a result is kept current.

A *recipe* is a small JSON file with all that one job depends on: its step, its arguments, and
digests of its source, files and libraries. It is named by its own digest and is an `input` of the
rule, and the step takes its arguments from it. So any change gives the job a new input, and
Snakemake reruns it whether or not it has a record of the last run.

recipe    the file, and what the difference between two of them means
planning  writing recipes, while Snakemake builds its graph
imports   finding the source and the libraries that a step imports
"""
