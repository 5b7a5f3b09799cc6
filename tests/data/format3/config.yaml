# Every setting of the workflow. To change some, put them in a file of your own and pass
# --configfile my.yaml, or pass them singly, as in --config effort=0.01. A value marked "published"
# is stated in the paper or the thesis, and the others are our choice. docs/settings.md has the
# limits. N is the length of a signal. In the paper m counts measurements, and in the thesis a
# signal is made of K of the M atoms of a frame.

seed: 0     # all random numbers derive from this
effort: 1   # multiplies every number of trials; below 1, figures are marked as drafts
shards: 4   # the most jobs that one simulation is split into; it never changes a result
style: null # column, slides, dark, a matplotlib style sheet, or a list of these

paper:
  fig1:
    N: 256            # published
    trials: 5000      # published
    step: 4           # the spacing of m: 4, 8, ..., 252
    solver: simplex   # our ℓ¹ solver, or cvxpy, a reference that is thousands of times slower
    cross_checks: 3   # how many problems both solvers solve; the run stops if they disagree
  fig2:
    images: null      # a folder of photographs; null takes those that ship with scikit-image
    berkeley: false   # true if that folder is the Berkeley set, which the figure's claims need
    sides: [8, 16, 32, 64, 128, 256]   # of the square patches, in pixels; published
    trials: 100       # patches of each size; published
    wavelet: db2      # the paper's "Daubechies4", read as 4 taps; db4 has 4 vanishing moments
    # These priors are drawn over the data. s is the exponent of the tail, and tau is the shape.
    pareto: {s: 2.69, scale: 8}                  # published
    student: {s: 2.64, scale: 4.5}               # published
    generalized_gaussian: {tau: 0.7, scale: 5}   # published
  fig3:
    r: 0.5            # the exponent of the ℓʳ ball and the weak ℓʳ ball
    epsilon: 0.12     # the rays hold the vectors whose relative 1-term error is at most this
  fig4:
    N: 32             # the rings grow thinner as N grows
  fig5:
    kappa0: 0.18      # the largest k/N for which ℓ¹ has a guarantee; published, as a quotation
  fig6:
    tau: {start: 0.1, stop: 2, step: 0.025}   # the shapes of the generalized Gaussian
  table1:
    examples:         # priors; each is put in the column that its moments decide
      - {name: power_tail, tau: 1, s: 2.69}
      - {name: power_tail, tau: 2, s: 2.64}
      - {name: break_even}
      - {name: power_tail, tau: 1, s: 4}
      - {name: power_tail, tau: 4, s: 4.8}
      - {name: power_tail, tau: 2, s: 7}
      - {name: generalized_gaussian, tau: 0.7}
      - {name: laplace}
      - {name: generalized_gaussian, tau: 2}

thesis:
  fig1_1:
    M: [3, 100]       # published
  fig1_2:
    N: 4              # published, as are K and trials
    K: 1
    trials: 100_000
    M: [4, 5, 7, 10, 20, 40, 80]
    sigma: {start: 0.001, stop: 10, per_decade: 16}   # noise levels, fine enough to catch the peaks
  fig1_3:
    N: 4              # published, as are K and trials
    K: 2
    trials: 100_000
    M: [4, 5, 7, 10, 20, 40, 80]
    sigma: {start: 0.0001, stop: 10, per_decade: 8}   # starts low enough for M = 80 to reach K/N
  fig3_1:
    # A series is one N in one panel. It has enough trials for standard errors under 0.5%.
    series:
      - {panel: a, N: 4, K: [1, 2], trials: 80_000, M: [4, 5, 7, 10, 15, 20, 30, 40, 60, 80, 100]}
      - {panel: b, N: 6, K: [1, 2], trials: 25_000, M: [6, 8, 10, 15, 20, 30, 40, 60, 80, 100]}
      - {panel: c, N: 10, K: [1, 2], trials: 8000, M: [10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100]}
      - {panel: d, N: 10, K: [1], trials: 5000, M: [10, 20, 50, 100, 200, 500, 1000, 2000]}
      - {panel: d, N: 100, K: [1], trials: 400, M: [100, 200, 500, 1000, 2000]}
    packings_up_to: {N: 10, M: 100}   # larger sizes get random frames, but no Grassmannian ones
  fig3_2:
    angle: 50         # between the two atoms, in degrees
    noise: [-0.15, 0.66]   # the noise d in panel (a); the signal is the first atom, (1, 0)
  fig4_1:             # all published
    sizes: [{N: 5, M: 1000}, {N: 10, M: 100}, {N: 10, M: 1000}]
    snr_db: {start: -10, stop: 35, step: 1}
    trials: 500_000
  fig4_2:
    gamma_crit: [0.5, 1, 2]   # the critical SNRs at which the error drops to zero
  fig6_1: {}          # a diagram, which has no settings

checks:               # simulations that some claims need, and that no figure shows
  trials: 1000

extensions:           # figures that go beyond the two documents; see docs/extensions.md
  decoders:
    N: 256
    step: 16          # the spacing of m
    s: [4, 2.69, 2]   # the tail exponents of the Pareto priors, each of which gets a panel
    trials: 1000
  regimes:
    N: [64, 128, 256, 512, 1024, 2048]   # lengths at which ℓ¹ is solved
    predicted_N: [2048, 16384, 65536, 262144, 1048576]  # lengths at which it is only predicted
    delta: 0.125      # the rate m/N
    trials: 600
    priors:
      - {name: power_tail, tau: 1, s: 2}
      - {name: power_tail, tau: 1, s: 2.69}
      - {name: power_tail, tau: 1, s: 4}
      - {name: laplace}
  beyond_one_atom:
    N: 16
    M: 48
    K: [2, 3]
    snr_db: {start: -5, stop: 35, step: 2.5}
    trials: 3000

packings:             # the target `packings` searches for better frames; see docs/packings.md
  budget: 20          # how much to search for each size; one unit takes about a second
  sizes: null         # such as [{N: 7, M: 30}]; null takes every size that the figures use
  folder: null        # where better frames go; null is the catalogue in a clone, else ./packings

gallery: null         # figures for the target `gallery` to refresh, such as paper/fig5; null is all

studies: {}           # your own priors, data and dictionaries; see docs/studies.md
