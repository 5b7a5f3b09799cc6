"""A dual simplex method for min Σ w_j |u_j| subject to Au = b, taking the rows in batches.

solver        scales, pivots and certifies; start here
scaling       A, b and w from Φ and y, without their rounding noise
pivoting      the method itself
pricing       which variable leaves the basis, and which enters
tableau       the state, and how new rows and pivots change it
delayed       a matrix whose rank-one updates wait, to be applied together
sketch        the lengths of its rows, estimated
multipliers   the dual solution
certificate   the proof that an answer is optimal
reweighting   going on from an optimum, when the weights change
"""
