"""Studies: the two documents' questions, asked of a user's own prior, data or dictionary.

A study runs in three steps. It reads the user's files once, makes a table for each of its figures,
and sums the tables up in an answer. `kinds/protocol.py` defines these steps.

kinds       the keys of each kind of study: a prior, samples, images or a dictionary; start here
reading     the first step: cuts the data, runs the pilots and trains the linear methods
recovery    measures one signal, and recovers it by each method
tables      the table behind each figure
answers     from the tables to the verdict, the headline and the summary
plots       the figures that only studies have
pages       a study's page, and its display in a notebook
steps       the workflow's jobs, whose work `sparselimits.study` does in one process

These terms are used throughout. A *window* is a piece of N values of a recording, or a tile of an
image. The *encoder* is the matrix Φ that takes m measurements of it, and the *rate* is δ = m/N. A
method's *curve* is its relative squared error against m, and the *target* is the error, given in
dB, that the user wants to reach. The *rivals* are the linear methods that the *sparse side* must
beat. The errors of many windows are averaged by two *measures*: in the *mean* error every window
counts alike, and in the *overall* error each counts in proportion to its energy.
"""
