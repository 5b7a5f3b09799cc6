"""The optimal K-term approximation of equation (1.2), by exhaustive search.

batches     takes the signals through the search, and projects them on the winning atoms
subsets     visits every subset
shortlist   settles most signals sooner when K = 1
"""
