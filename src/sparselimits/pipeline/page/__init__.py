"""The pages: self-contained HTML, and the captions that it shares with Snakemake's report."""
