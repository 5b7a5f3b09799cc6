"""Studies: the two documents' questions, asked of a user's own prior, data or dictionary.

A study runs in three steps. It reads the user's files once, makes a table for each of its figures,
and sums the tables up in an answer. `protocol.py` is what the workflow sees of that, and
`sparselimits/notebook.py` runs the same steps in one process.

- The kinds of study, with their keys: `prior`, `samples`, `images` and `dictionary`. The first
  three ask about compressed sensing and share `sensing`; samples and images also share `windowed`.
- Reading: `windows` cuts the data, `learning` trains the linear rivals, `sampling` picks the
  windows to recover, and `survey` runs those three. `records` carries the result to the next step.
- Recovering: `encoders` measures a signal, `methods/` recovers it, and `contest` says which
  methods run at which numbers of measurements.
- The tables are in `tables/`. `verdict` and `answer` turn them into the summary, as does
  `denoising_answer` for a dictionary.
"""
