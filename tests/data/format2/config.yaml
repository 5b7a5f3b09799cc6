# Every setting of the workflow. Override some with --configfile my.yaml or --config effort=0.01.
# "Published" marks what the documents state; the rest is our choice. Limits: docs/settings.md.

seed: 0     # every random stream derives from this
effort: 1   # multiplies every trial count
shards: 4   # the most jobs that one simulation is split into; never changes a result
style: null # column, slides, dark, a matplotlib style sheet, or a list of these

paper:
  fig1:
    N: 256            # published
    trials: 5000      # published
    step: 4           # m = 4, 8, ..., 252
    solver: simplex   # or cvxpy, the reference solver, which is about 3,000 times slower
    cross_checks: 3   # instances that both solvers solve, and must agree on
  fig2:
    images: null      # a folder of photographs; null takes those that ship with scikit-image
    berkeley: false   # true if that folder is the Berkeley set, which the figure's claims need
    sides: [8, 16, 32, 64, 128, 256]   # published
    trials: 100       # patches of each size; published
    wavelet: db2      # "Daubechies4" read as 4 taps; db4 has 4 vanishing moments
    pareto: {s: 2.69, scale: 8}                  # published
    student: {s: 2.64, scale: 4.5}               # published
    generalized_gaussian: {tau: 0.7, scale: 5}   # published
  fig3:
    r: 0.5            # the exponent of the balls
    epsilon: 0.12     # the relative error within the rays
  fig4:
    N: 32
  fig5:
    kappa0: 0.18      # published, and quoted there from Donoho and Tanner
  fig6:
    tau: {start: 0.1, stop: 2, step: 0.025}
  table1:
    examples:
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
    sigma: {start: 0.001, stop: 10, per_decade: 16}   # fine enough to catch the peaks
  fig1_3:
    N: 4              # published, as are K and trials
    K: 2
    trials: 100_000
    M: [4, 5, 7, 10, 20, 40, 80]
    sigma: {start: 0.0001, stop: 10, per_decade: 8}   # low enough for M = 80 to reach K/N
  fig3_1:
    # Each series has the trials that keep its standard errors under 0.5%.
    series:
      - {panel: a, N: 4, K: [1, 2], trials: 80_000, M: [4, 5, 7, 10, 15, 20, 30, 40, 60, 80, 100]}
      - {panel: b, N: 6, K: [1, 2], trials: 25_000, M: [6, 8, 10, 15, 20, 30, 40, 60, 80, 100]}
      - {panel: c, N: 10, K: [1, 2], trials: 8000, M: [10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100]}
      - {panel: d, N: 10, K: [1], trials: 5000, M: [10, 20, 50, 100, 200, 500, 1000, 2000]}
      - {panel: d, N: 100, K: [1], trials: 400, M: [100, 200, 500, 1000, 2000]}
    packings_up_to: {N: 10, M: 100}   # larger sizes have random frames only
  fig3_2:
    angle: 50         # between the two atoms, in degrees
    noise: [-0.15, 0.66]   # d, for x = (1, 0)
  fig4_1:             # all published
    sizes: [{N: 5, M: 1000}, {N: 10, M: 100}, {N: 10, M: 1000}]
    snr_db: {start: -10, stop: 35, step: 1}
    trials: 500_000
  fig4_2:
    gamma_crit: [0.5, 1, 2]
  fig6_1: {}          # a diagram

checks:               # simulations that the ledger of claims needs and no figure shows
  trials: 1000

extensions:
  decoders:
    N: 256
    step: 16
    s: [4, 2.69, 2]   # of the heavy-tailed priors p_{1,s}
    trials: 1000
  regimes:
    N: [64, 128, 256, 512, 1024, 2048]
    predicted_N: [2048, 16384, 65536, 262144, 1048576]  # by state evolution, without a solve
    delta: 0.125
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

packings:             # for the target `packings`
  budget: 20          # work for each size, in about seconds
  sizes: null         # such as [{N: 7, M: 30}]; null takes every size that the figures use
  folder: null        # where improvements go; null is the catalogue in a clone, else ./packings

studies: {}           # your own priors, data and dictionaries: docs/studies.md
