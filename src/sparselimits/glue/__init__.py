"""What the Snakefile needs and Snakemake lacks: digests of code and data, and a last word."""
