# Plain text, for the pages and for snakemake --report. The pages set x_y as a subscript.
# `choices` is the one place that lists what we chose. Numbers that are settings stay out.

paper/fig1:
  title: "Paper, Figure 1: three decoders on Laplace data"
  caption: >-
    The relative squared error when N Laplace entries are recovered from m Gaussian measurements,
    against the rate δ = m/N. Least squares is exact, the oracle is its limit for large N, and ℓ¹ is
    simulated, with a band of two standard errors on either side. The crossings with least squares
    are marked, and so are 3, 10 and 20 dB.
  choices: >-
    The paper does not list its rates; ours are evenly spaced. The error is the mean of the trials'
    relative errors. Each rate takes the first m rows of the trial's encoder, so the errors of
    neighbouring points are correlated.
paper/fig2:
  title: "Paper, Figure 2: the statistics of natural images"
  caption: >-
    The mean sorted magnitudes of the transform coefficients of random image patches, in one colour
    for each size of patch. Bands span two standard errors on either side. Dashed lines are what
    the paper's three priors predict for the size of the same colour. Rank 1 is the patch's mean
    brightness.
  choices: >-
    The paper used the Berkeley images, which may not be redistributed; the figure names the ones
    used here. Grey levels run from 0 to 255. Transforms are orthonormal, and the wavelet is
    periodic and at full depth. By default "Daubechies4" is read as 4 taps.
paper/fig3:
  title: "Paper, Figure 3: balls and rays"
  caption: >-
    (a) An ℓʳ ball inside the weak ℓʳ ball of the same radius. Both hold small, flat vectors.
    (b) The vectors whose relative 1-term error is at most ε form rays instead.
  choices: The paper has a cartoon. These are the true sets in the plane, for our own r and ε.
paper/fig4:
  title: "Paper, Figure 4: where Laplace vectors lie"
  caption: >-
    A vector of N Laplace entries, divided by N, has an ℓ¹ norm near 1 and an ℓ² norm near √(2/N).
    The two rings meet close to the flat vectors, and far from the sparse ones.
  choices: >-
    The paper has a cartoon. This is the true section through a sparse and a flat direction, for
    our own N, and each ring spans one standard deviation on either side.
paper/fig5:
  title: "Paper, Figure 5: what instance optimality guarantees"
  caption: >-
    G₁ is the share of the ℓ¹ norm of Laplace data that is lost by keeping only the largest entries,
    a share κ of them. Instance optimality promises more than the estimate zero only where this
    curve enters the rectangle.
  choices: The paper quotes κ₀, the rectangle's width, from Donoho and Tanner. We take it as given.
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
    measurements per entry. Each example's regime, and how the oracle fares against least squares,
    are computed.
  choices: >-
    The paper names families, and the members are ours. Our copy of the third heading is garbled,
    so it is taken from Theorem 1.

thesis/fig1_1:
  title: "Thesis, Figure 1.1: two sparsity models in the plane"
  caption: >-
    The signals that are 1-sparse in a frame of M atoms lie on its lines. A few lines are a strong
    constraint, but with many, every signal is close to one.
  choices: The frames are the optimal packings, which in the plane are evenly spaced.
thesis/fig1_2:
  title: "Thesis, Figure 1.2: denoising a 1-sparse signal"
  caption: >-
    The mean squared error of the optimal sparse approximation, over the noise variance σ². The
    signal has unit norm, and is made of K of the M atoms of a Grassmannian frame in N dimensions.
    In faint noise the ratio is K/N, and above 1 denoising adds noise. Bands span two standard
    errors on either side.
  choices: >-
    The values of M and σ are ours, and our own packings stand in for Sloane's tables. The support
    is uniform, and the coefficients are Gaussian before scaling. One signal and noise direction
    serve every σ of a trial.
thesis/fig1_3:
  title: "Thesis, Figure 1.3: denoising a 2-sparse signal"
  caption: >-
    The same for signals made of K = 2 of the M atoms in N dimensions, with bands of two standard
    errors on either side. The error nears K/N only in much fainter noise, because a signal can lie
    close to the plane of another pair.
  choices: As for Figure 1.2.
thesis/fig3_1:
  title: "Thesis, Figure 3.1: approximating Gaussian noise"
  caption: >-
    The error left when zero-mean Gaussian noise in N dimensions is approximated by the best K of M
    atoms, above the two lower bounds of Theorem 1, which nearly coincide. Bands span two standard
    errors on either side. The bump at N = 4, M = 60 and K = 2 is not noise.
    That packing is the 600-cell, whose 1,770 pairs of atoms span only 722 different planes, so a
    random frame does better. The packing of 40 lines has 562 planes for 780 pairs.
  choices: >-
    The sizes and the trial counts are ours, and our own packings stand in for Sloane's tables. Each
    trial draws a new random frame. Bound (3.2) has the denominator that its proof ends on.
thesis/fig3_2:
  title: "Thesis, Figure 3.2: the wrong subspace"
  caption: >-
    The noise d carries the signal x to y, which is closer to another subspace T. Along T the error
    equals the noise, and across T it can be larger.
  choices: The atoms and the noise are ours. The estimate is the one that the search returns.
thesis/fig4_1:
  title: "Thesis, Figure 4.1: isotropic random frames"
  caption: >-
    The probability p_err of choosing the wrong atom, and the mean squared error over the noise
    variance, E_MSE. The signal is one atom (K = 1) of M random ones in N dimensions. Simulation
    follows the exact formulas, and Theorems 3 and 4 approximate them. Bars span two standard errors
    on either side.
  choices: >-
    The exact curves and the logarithmic panel are our additions; it omits points where no error was
    seen. Densities (4.10) and (4.12) are corrected. Each trial draws a dictionary and a noise
    direction, which serve every SNR, and whose leading rows and columns serve the smaller sizes. So
    different points are correlated.
thesis/fig4_2:
  title: "Thesis, Figure 4.2: the asymptotic error"
  caption: >-
    As the dimension N grows, the normalized error rises with the SNR γ up to the critical SNR
    γ_crit, and then drops to zero (Theorem 6).
  choices: The critical SNRs and the linear axis are ours.
thesis/fig6_1:
  title: "Thesis, Figure 6.1: the encoder behind Theorem 2"
  caption: >-
    Sparse approximation picks a subspace T, and a quantizer that knows T spends b bits within it.
    No encoder beats the rate-distortion limit, and that bounds the approximation error.
  choices: It is redrawn from the description in section 6.1.

extensions/decoders:
  title: How good can any decoder be?
  caption: >-
    Least squares, the oracle, ℓ¹ and the MAP decoder, beside the large-N errors of ℓ¹ and of the
    posterior mean from state evolution. For s ≤ 3 those two are zero, as the oracle's is.
  choices: MAP is reweighted ℓ¹ from the ℓ¹ solution, so a local optimum. For Laplace it is ℓ¹.
extensions/regimes:
  title: Table 1 at finite size
  caption: >-
    The error of ℓ¹ at one small rate as N grows, for priors from each column of Table 1. Filled
    markers are solved for, and hollow ones are predicted by state evolution on each drawn vector.
  choices: Quantiles are read from a fine histogram. Finite-variance limits are from state evolution.
extensions/beyond_one_atom:
  title: Theorems 3 and 4 beyond one atom
  caption: >-
    The formulas, which are proved for K = 1, beside the optimal search, orthogonal matching
    pursuit, the LASSO and guessing zero, for K of M random atoms in N dimensions.
  choices: >-
    Coefficients are Gaussian unless marked equal. The LASSO's penalty is the noise's σ. It is
    shown as it is, and with its K largest atoms refitted by least squares.
