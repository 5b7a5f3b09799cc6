"""The kinds of study, with their keys.

`prior`, `samples` and `images` ask about compressed sensing, and share `sensing`. The last two also
share `windowed`. `dictionary` asks about denoising.
"""
