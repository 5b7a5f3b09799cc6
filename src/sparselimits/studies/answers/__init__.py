"""From a study's tables to its verdict and its summary."""
