"""From a study's tables to its summary.

For compressed sensing, `verdict` decides, `headline` puts that in words, and `answer` gathers the
summary's entries. `denoising_answer` does all three for a dictionary.
"""
