# Every key of every kind of study in release 0.3.0.
style: [column, dark]
studies:
  heavy: {prior: {name: t, df: 6}, N: 32, trials: 20, encoder: signs, decoders: {mine: "my.py:decode"}}
  2024: {samples: readings.csv, column: value, N: 32, trials: 20, header: true, delimiter: ";",
         decimal: ",", skip_lines: 1, skip_footer: 0, skip_blank_lines: true, encoding: utf-8,
         transform: best, wavelet: db2, snr_db: 30.0, target_db: 15, independent: false}
  stored: {samples: rig.mat, variable: x, column: all, trials: 20, transform: none,
           encoder: {file: rig.mat, variable: Phi, transpose: false}}
  book: {samples: book.xlsx, sheet: Run, row_labels: true, N: 32, trials: 20, encoder: subsample}
  photos: {images: holiday/, transform: dct, wavelet: db2, side: 4, N: 64, trials: 20}
  frame: {dictionary: atoms.npy, atoms: rows, sparsity: 2, trials: 200, signals: {file: signals.npy},
          sigma: {start: 0.010, stop: 1, per_decade: 2}, denoisers: {mine: "my.py:denoise"}}
