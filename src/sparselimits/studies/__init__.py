"""Studies: the two documents' questions, asked of a user's own prior, data or dictionary.

A study runs in three steps. It reads the user's files once, makes a table for each of its figures,
and sums the tables up in an answer. `protocol.py` defines these steps for the workflow, and
`sparselimits/notebook.py` runs them in one process.

These terms are used throughout. A *window* is a piece of N values of a recording, or a tile of an
image. The *encoder* is the matrix Φ that takes m measurements of it, and the *rate* is δ = m/N. A
method's *curve* is its relative squared error against m, and the *target* is the error, given in
dB, that the user wants to reach. The *rivals* are the linear methods that ℓ¹ must beat. The errors
of many windows are averaged by two *measures*: in the *mean* every window counts alike, and
*overall* each counts in proportion to its energy.

- The kinds of study, with their keys: `prior`, `samples`, `images` and `dictionary`. The first
  three ask about compressed sensing and share `sensing`; samples and images also share `windowed`.
- Reading: `windows` cuts the data, `learning` trains the linear rivals, `sampling` picks the
  windows to recover, and `survey` runs those three. `records` carries the result to the next step.
- Recovering: `encoders` measures a signal, `methods/` recovers it, and `contest` says which
  methods run at which numbers of measurements.
- The tables are in `tables/`. `verdict` and `answer` turn them into the summary, as does
  `denoising_answer` for a dictionary. `counts` rounds and writes the numbers of measurements.
"""
