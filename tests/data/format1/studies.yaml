# Every key of every kind of study in release 0.1.0.
packings: {folder: packings}
studies:
  heavy: {prior: {name: t, df: 6}, N: 32, trials: 20}
  sensor: {samples: readings.csv, column: value, N: 32, trials: 20, header: true, delimiter: ";",
           decimal: ",", skip_lines: 1, encoding: utf-8}
  stored: {samples: rig.mat, variable: x, N: 32, trials: 20}
  photos: {images: holiday/, transform: dct, wavelet: db2, side: 4, N: 64, trials: 20}
  frame: {dictionary: packings/4x7.txt, atoms: rows, row_labels: false, sparsity: 2, trials: 200,
          sigma: {start: 0.01, stop: 1, per_decade: 2}}
