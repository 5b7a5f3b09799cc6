# The captions of the studies' figures, by the name of the file. ../captions.yaml says how to write
# one. Here the values are the study's keys, as in {{ N }}, and `summary`, which is its summary.json.
# Snakemake's report may be written before the summary exists, and `summary` is then None. So a
# `remark` is left out without a summary, and any other part must ask {% if summary %}.

decoders:
  title: Which method wins
  caption: >-
    How well each method recovers signals of N values from m measurements. A narrow band spans two
    standard errors on either side of its curve.
  choices: >-
    Every m takes the first rows of one encoder. Under an encoder that is not Gaussian, the oracle
    is also told how many of the largest entries it does best to fit.
example:
  title: What a recovery looks like
  caption: >-
    A typical window, beside what ℓ¹ and the best linear method make of it from the same number of
    measurements.
transforms:
  title: ℓ¹ under each transform
  caption: >-
    How well ℓ¹ recovers the mean window of N values from m measurements. Higher is better.
  choices: >-
    These are the quick estimates by which the transform was chosen, from at most a few hundred
    windows. Only without a transform does a window keep its mean.
compressibility:
  title: What is lost by keeping only the largest entries
  caption: >-
    The share of the sum of magnitudes (G₁) and of the energy (G₂) that is lost by keeping the
    largest k of N entries. The lower, the sparser. The usual guarantee for ℓ¹, instance optimality,
    says something only where G₁ enters the rectangle.
  choices: A prior's curve is zero throughout if its moment is infinite.
magnitudes:
  title: The sorted magnitudes
  caption: >-
    The pooled magnitudes from the largest down, in the data's units, against what two fitted
    distributions predict. A power law is a straight line here, and λ is a fit's scale.
  choices: >-
    The fits are by maximum likelihood on the non-zero values, so they follow the bulk more than
    the tail. The tail's slope above is estimated separately.
denoising:
  title: Denoising with this dictionary
  caption: >-
    The mean squared error (MSE) after denoising, over the variance of the noise, for signals of N
    values fitted with K atoms. The optimal denoiser is the best fit. Above 1, denoising does harm.
  choices: One direction of noise serves every level and every curve of a trial.
bounds:
  title: How much noise it removes
  caption: >-
    The share of pure Gaussian noise in N values that the best fit with K of M atoms leaves out,
    and the thesis's two lower bounds on it.
  choices: The entropy is estimated from above, so that Theorem 2's bound stays valid.
