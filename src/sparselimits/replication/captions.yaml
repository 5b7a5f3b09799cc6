# The captions, for the page, LaTeX and `snakemake --report`. docs/developing.md says how to write one.

paper/fig1:
  title: "Paper, Figure 1: three decoders on Laplace data"
  caption: >-
    The relative squared error when N = {{ N }} Laplace entries are recovered from m Gaussian
    measurements, against the rate δ = m/N. The curve of least squares is exact. The oracle is told
    where the largest entries are, and its curve is the limit for large N. The curve of ℓ¹ is a mean
    over {{ trials }} trials, with a band of two standard errors on either side. Circles mark where
    a decoder overtakes least squares, and the horizontal lines are signal-to-distortion ratios (SDR).
  choices: >-
    The paper does not list its rates, and ours go up in steps of {{ step }} in m. The error is the
    mean of the trials' relative errors. Each rate takes the first m rows of the trial's encoder, so
    the errors of neighbouring points are correlated.
paper/fig2:
  title: "Paper, Figure 2: the statistics of natural images"
  caption: >-
    The magnitudes of the transform coefficients of image patches, sorted from the largest down and
    averaged over {{ trials }} random patches. Each size of patch has a colour, and bands span two
    standard errors on either side. A dashed line is what the panel's prior predicts for the size of
    the same colour. Rank 1 is usually the patch's mean brightness.
  remark: >-
    In (b) the prior has the right shape, but lies a factor of two below the data. The cause is its
    printed scale. The orthonormal DCT and wavelet coefficients are about equally large, yet the
    paper's Student prior lies a factor of about two below its Pareto prior, which fits (a). The
    paper does not say how its DCT is scaled, and half the orthonormal DCT would explain the gap.
  choices: >-
    The paper used the Berkeley images, which may not be redistributed.
    {% if images %}This run was given its own images, which the table's column "source" describes.
    A size of patch that fits none of them is left out.
    {% else %}We use the CC0 and public-domain photographs that come with scikit-image: astronaut,
    brick, camera, chelsea, coffee, grass, gravel and rocket.{% endif %}
    Grey levels run from 0 to 255. The transforms are orthonormal, and the wavelet {{ wavelet }} is
    periodic and taken to full depth.
    {% if wavelet == "db2" %}We read the paper's "Daubechies4" as the wavelet with 4 taps.{% endif %}
paper/fig3:
  title: "Paper, Figure 3: balls and rays"
  caption: >-
    (a) The ℓʳ ball for r = {{ r }}, inside the weak ℓʳ ball of the same radius. Both contain small
    vectors whose entries are all alike, and which are therefore not compressible. (b) The vectors
    that lose at most a share ε = {{ epsilon }} of their ℓ¹ norm when only the largest entry is kept.
    These form rays, and not a ball.
  choices: The paper has a sketch. These are the true sets in the plane, for our own r and ε.
paper/fig4:
  title: "Paper, Figure 4: where Laplace vectors lie"
  caption: >-
    A vector of N = {{ N }} Laplace entries, divided by N, has an ℓ¹ norm near 1 and an ℓ² norm near
    √(2/N). Each of these conditions is a ring, whose radius an arrow measures. Typical vectors lie
    where the two rings meet.
  remark: They meet close to the flat vectors, whose entries are alike, and far from the sparse ones.
  choices: >-
    The paper has a sketch. This is the true section through a sparse and a flat direction, for our
    own N. Each ring spans one standard deviation on either side.
paper/fig5:
  title: "Paper, Figure 5: what instance optimality guarantees"
  caption: >-
    G₁(κ) is the share of the ℓ¹ norm of Laplace data that is lost when only the largest entries, a
    share κ of them, are kept. Instance optimality is the usual guarantee for the ℓ¹ decoder. It
    promises a smaller error than that of answering zero only where G₁ enters the rectangle, whose
    width is κ₀ = {{ kappa0 }}.
  remark: The curve passes just above the rectangle, so nothing is guaranteed.
  choices: The paper quotes its κ₀ from Donoho and Tanner, and we do not derive it.
paper/fig6:
  title: "Paper, Figure 6: the critical rate of the generalized Gaussian"
  caption: >-
    With fewer than δ₀ measurements per entry, least squares beats even an oracle that is told where
    the largest entries are. The shape τ is 1 for Laplace data and 2 for Gaussian data.
  choices: The range of τ is ours, and so is the logarithmic panel, which shows the tiny values.
paper/table1:
  title: "Paper, Table 1: three regimes"
  caption: >-
    The second and fourth moments of a prior decide whether sparse recovery can pay at a rate of δ
    measurements per entry. The families are the paper's, each with the place where it is treated.
    For each example we compute its regime, and how the oracle fares against least squares.
  choices: >-
    The examples are ours, and so are the names "power tail" and "break-even". The third heading is
    the condition of Theorem 1, as we read the printed one as a misprint.

thesis/fig1_1:
  title: "Thesis, Figure 1.1: sparsity models in the plane"
  caption: >-
    A frame of M atoms is drawn as M lines, here for M = {{ M }}. A signal is 1-sparse if it lies on
    one of the lines. A few lines are a strong constraint, but with many, every signal is close to
    one of them.
  choices: The lines are as far apart as possible, which in the plane means evenly spaced.
thesis/fig1_2:
  title: "Thesis, Figure 1.2: denoising a {{ K }}-sparse signal"
  caption: &denoising >-
    The mean squared error (MSE) of the best approximation by K atoms, over the noise variance σ².
    The signal has unit norm in N = {{ N }} dimensions, and is made of K = {{ K }} of the M atoms of
    a Grassmannian frame, one whose lines are as far apart as possible. As the noise fades the ratio
    tends to K/N, and where it is above 1 denoising adds noise. Bands span two standard errors on
    either side.
  choices: &denoising_choices >-
    The values of M and σ are ours, and our own packings stand in for Sloane's tables. The signal's
    atoms are chosen uniformly, and its coefficients are Gaussian before scaling. A trial uses one
    draw of noise for every σ and every M, turned so that its part in the signal's subspace has the
    same length in every frame. The curves therefore share their sampling error, and level off
    together. The axis starts shortly before the first curve leaves K/N, and the table has every σ.
thesis/fig1_3:
  title: "Thesis, Figure 1.3: denoising a {{ K }}-sparse signal"
  caption: *denoising
  remark: >-
    The ratio nears K/N only in much fainter noise than for one atom, because a signal can lie close
    to the plane of another pair of atoms.
  choices: *denoising_choices
thesis/fig3_1:
  title: "Thesis, Figure 3.1: approximating Gaussian noise"
  caption: >-
    The error left when zero-mean Gaussian noise in N dimensions is approximated by the best K of M
    atoms. Markers are simulated, with bands of two standard errors on either side. Lines without
    markers are the lower bounds of Theorem 1, with (3.2) corrected. The bound (3.2) as printed
    appears only in the panel where it is highest against the error, and is false wherever it lies
    above the markers of its colour.
  remark: >-
    That panel is (d). The printed bound fails for small M at N = 10, and at N = 100 it exceeds 1,
    which is the error of using no atom at all.
    The bump at N = 4, M = 60 and K = 2 is not noise. That packing is the 600-cell, whose 1,770
    pairs of atoms span only 722 different planes, so a random frame does better. The packing of 40
    lines has 562 planes for 780 pairs.
  choices: >-
    The thesis states K = 1 and 2 for (a) to (c), and K = 1 with N = 10 and 100 for (d). The other
    sizes and the trial counts are ours, and our own packings stand in for Sloane's tables. Each
    trial draws a new random frame. The corrected bound has the divisor 1 − cK/N, on which its proof
    ends, in place of 1 − c.
thesis/fig3_2:
  title: "Thesis, Figure 3.2: the wrong subspace"
  caption: >-
    (a) The noise d carries the signal x to y, which is closer to another subspace T. Along T the
    error d̂ equals the noise, and across T it can be larger. (b) Section 3.3 says that across T the
    error is at worst twice the noise. Here the noise runs along T, so it has no part across T, and
    yet the error has one. Their ratio therefore has no bound.
  choices: >-
    The atoms, {{ angle }}° apart, and the noise are ours. So is panel (b), whose noise is 1.5 times
    the second atom. The estimates are those that the search returns.
thesis/fig4_1:
  title: "Thesis, Figure 4.1: isotropic random frames"
  caption: >-
    The probability p_err of choosing the wrong atom, and the mean squared error over the noise
    variance, E_MSE, against the signal-to-noise ratio (SNR). The signal is one of M random atoms in
    N dimensions. Markers are means over {{ trials }} trials, with bars of two standard errors on
    either side. The curves are our exact formulas and the estimates of Theorems 3 and 4.
  choices: >-
    We added the exact curves and the logarithmic panel, which leaves out the points where no trial
    chose the wrong atom. The densities (4.10) and (4.12) are corrected. One dictionary and one direction
    of noise serve every SNR of a trial, so the points of a curve are correlated. A trial draws only
    the atoms that lie near enough to the plane of signal and noise to be chosen, which leaves the
    distribution of its outcome as it is.
thesis/fig4_2:
  title: "Thesis, Figure 4.2: the asymptotic error"
  caption: >-
    As the dimension N grows, the normalized error rises with the signal-to-noise ratio γ up to a
    critical value γ_crit, and then drops to zero (Theorem 6). Above 1, denoising adds noise.
  choices: We chose γ_crit = {{ gamma_crit }}, and the linear axis.
thesis/fig6_1:
  title: "Thesis, Figure 6.1: the encoder behind Theorem 2"
  caption: >-
    Sparse approximation picks a subspace T, and a quantizer that knows T spends b bits within it.
    No encoder beats the rate-distortion limit, and that bounds the approximation error.
  choices: It is redrawn from the description in section 6.1.

extensions/decoders:
  title: How good can any decoder be?
  caption: >-
    The errors of least squares, the oracle, ℓ¹ and the maximum a posteriori (MAP) decoder on
    signals of N = {{ N }} entries. Beside them are the errors of ℓ¹ and of the posterior mean for
    large N, which state evolution predicts. For a tail exponent s ≤ 3 those two are zero, as is the
    oracle's.
  choices: >-
    The MAP decoder is reweighted ℓ¹, started from the ℓ¹ solution, so it finds a local optimum. For
    Laplace data it is ℓ¹ itself.
extensions/regimes:
  title: Table 1 at finite size
  caption: >-
    The error of ℓ¹ at the rate δ = {{ delta }} as N grows, for each prior. Filled markers come from
    solving each problem, and hollow ones are predicted by state evolution on each drawn vector.
  remark: The priors cover all three columns of Table 1.
  choices: >-
    The quantiles are read from a fine histogram. For a prior with a finite variance, the limit for
    large N comes from state evolution.
extensions/beyond_one_atom:
  title: Theorems 3 and 4 beyond one atom
  caption: >-
    The thesis proves its formulas for a signal of one atom. Here the signal has K = {{ K }} of
    M = {{ M }} random atoms in N = {{ N }} dimensions, and the formulas stand beside the optimal
    search, orthogonal matching pursuit, the LASSO and answering zero.
  choices: >-
    The coefficients are Gaussian, except where they are marked equal. The LASSO's penalty is the
    standard deviation σ of the noise. It is shown both as it is, and with its K largest atoms
    refitted by least squares.
