# The settings that the documents state, which config.yaml marks as "published". The page compares
# a run with this file, so leave it alone when you edit config.yaml.

paper/fig1: {N: 256, trials: 5000}
paper/fig2:
  sides: [8, 16, 32, 64, 128, 256]
  trials: 100
  pareto: {s: 2.69, scale: 8}
  student: {s: 2.64, scale: 4.5}
  generalized_gaussian: {tau: 0.7, scale: 5}
paper/fig5: {kappa0: 0.18}

thesis/fig1_1: {M: [3, 100]}
thesis/fig1_2: {N: 4, K: 1, trials: 100_000}
thesis/fig1_3: {N: 4, K: 2, trials: 100_000}
# The thesis also states the K of Figure 3.1, and the N of its panel (d). They are not listed, because
# a setting is compared as a whole, and `series` holds our own M and N as well.
thesis/fig4_1:
  sizes: [{N: 5, M: 1000}, {N: 10, M: 100}, {N: 10, M: 1000}]
  snr_db: {start: -10, stop: 35, step: 1}
  trials: 500_000
