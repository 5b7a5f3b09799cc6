"""What the Snakefile needs and Snakemake lacks: digests, memory estimates and last lines."""
