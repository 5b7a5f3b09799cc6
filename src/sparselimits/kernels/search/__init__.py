"""The optimal K-term approximation of equation (1.2), by exhaustive search.

For each signal, the search finds the K atoms of an N × M dictionary whose span holds the most of
its energy, that is, of its squared length. Those atoms are called the winners.

batches     takes the signals through the search, and projects them on the winning atoms
subsets     visits every subset
shortlist   finds most winners sooner, in single precision, when K = 1
"""
