# The captions of the studies' figures, by the name of the file. ../captions.yaml says how to write
# one. Here the values are the study's keys, as in {{ target_db }}, and `summary`, which is its
# summary.json (see describe.py). A key such as `images` is defined only for its own kind of study.
#
# Snakemake's report may be written before the summary exists, and `summary` is then None. So a
# `remark` is left out without a summary, and any other part must ask {% if summary %}.
#
# No user's text goes into a caption, because the page would typeset its _ and ^.

example:
  title: What becomes of a typical {{ "tile" if images is defined else "window" }}
  caption: >-
    {% set window = "tile" if images is defined else "window" %}
    One {{ window }}, and what the best sparse method and the best linear one make of it{{
    "" if images is defined else ", drawn over the original in grey" }}.
    Both get the same number of measurements: the fewest with which either reaches
    {{ target_db }} dB, or else the most that the encoder allows. That count is by the mean
    error, unless the sparse method loses only by the overall error. Each quality is that of this
    one recovery, so it differs from the average.
    {% if encoder != "gaussian" %}A method that needs another sensor is shown only if it loses.{% endif %}
    {% if cropped %}
    {% set sparse, linear = cropped %}
    Only a part is shown. There ℓ¹ has {{ sparse.shown_db }} dB and the linear method
    {{ linear.shown_db }} dB. On the whole {{ window }} they have {{ sparse.db }} and {{ linear.db }} dB.
    {% endif %}
  remark: >-
    {% if not summary.l1_solved_up_to %}
    A recovery that is marked “predicted” was too large to solve. It is drawn at random with the
    errors that theory predicts.
    {% endif %}
  choices: >-
    {% set window = "tile" if images is defined else "window" %}
    The {{ window }}s were ranked by how sparse they are, and half of all the energy lies in
    {{ window }}s sparser than this one.
    The baseline was put back for the picture.
decoders:
  title: Each method at each number of measurements
  caption: >-
    {% if prior is defined %}
    The mean relative error when a signal of N values is recovered from m measurements. Lower is
    better, and a band spans two standard errors on either side of its curve.
    {% else %}
    {% set window = "tile" if images is defined else "window" %}
    The quality when a {{ window }} of N values is recovered from m measurements, (a) by the mean
    error and (b) by the overall error. The curve that crosses the target furthest to the left
    needs the fewest. A narrow band spans two standard errors on either side of its curve. The wide
    band holds the results of ℓ¹ on all but the best and the worst tenth of the {{ window }}s.
    {% endif %}
  choices: >-
    Within a trial, every m takes the first rows of one encoder, so the errors of neighbouring
    points are correlated. The oracle is also told how many of the largest entries it does best to
    fit.
transforms:
  title: ℓ¹ under each transform
  caption: >-
    {% set window = "tile" if images is defined else "window" %}
    The quick estimates of how well ℓ¹ recovers a {{ window }} from m measurements, by the mean error.
    Higher is better. A {{ window }} is taken without its mean or, with no transform, its median.
  choices: >-
    {% if encoder == "gaussian" %}The estimates are predictions by state evolution, on a small sample.
    {% else %}The estimates come from a few dozen solves.{% endif %}
compressibility:
  title: What is lost by keeping only the largest entries
  caption: >-
    The share of the sum of magnitudes (G₁) and of the energy (G₂) that is lost by keeping the
    largest k of N {{ "values from this prior" if prior is defined else "pooled entries" }}. The
    lower, the sparser. The usual worst-case guarantee for ℓ¹ says something only where G₁ enters
    the rectangle, but ℓ¹ can do well without it.
  remark: >-
    {% if prior is defined and summary.column == 1 %}
    A curve is zero throughout if the moment behind it is infinite, as this prior's variance is.
    {% endif %}
magnitudes:
  title: The sorted magnitudes
  caption: >-
    The pooled magnitudes from the largest down, in the data's units, against what two fitted
    distributions predict. A power law is a straight line here, and λ is a fit's scale.
  choices: >-
    The fits are by maximum likelihood on the non-zero values, so they follow the bulk more than
    the tail. The slope of the tail is estimated separately.
denoising:
  title: Denoising with this dictionary
  caption: >-
    The mean squared error (MSE) after denoising, over the variance σ² of the noise, when
    {{ "your signals" if signals else "exactly sparse signals" }} of N values are fitted with
    K = {{ sparsity }} {{ "atom" if sparsity == 1 else "atoms" }}. Above 1, denoising does harm.
    {% if denoisers %}“Optimal” is the best fit, and the other names are your denoisers.{% endif %}
  choices: Within a trial, one direction of noise serves every level and every curve.
bounds:
  title: How much noise it removes
  caption: >-
    The share of pure Gaussian noise in N values that the best fit with K = {{ sparsity }} of the M
    atoms leaves out, and the thesis's two lower bounds on it. Higher is better.
  choices: The entropy is estimated from above, so that Theorem 2's bound stays valid.
