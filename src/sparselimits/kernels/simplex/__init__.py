"""A dual simplex method for basis pursuit, which can take the equations a few at a time.

The system Φx = y is first scaled to Au = b, and the problem becomes

    minimise  Σ w_j |u_j|  subject to  Au = b.

Its dual problem is to maximise bᵀλ subject to |z| ≤ w, where z = Aᵀλ. A is m × N throughout. The
weights w undo the scaling of the columns, so that the cost is proportional to ‖x‖₁. The entries of
λ are called the multipliers, and there is one for each equation.

One call can solve a sequence of problems, each of which uses more of the leading rows of A. That is
called a *sweep*. The argument `rates` lists the number of rows in each problem, and a *rate* here
means one of these problems. It is not the ratio m/N, as it is elsewhere.

solver        scales, pivots and certifies; start here
scaling       makes A, b and w from Φ and y, and drops their rounding noise
guess         estimates λ, so that a large system needs fewer pivots
pivoting      the method itself
pricing       chooses the variable that leaves the basis, and the one that enters
tableau       holds the method's state, and changes it for new rows and for pivots
delayed       a matrix whose rank-one updates are collected, and applied together
sketch        estimates the lengths of the tableau's rows
multipliers   recovers λ at the end
certificate   proves that an answer is optimal
reweighting   goes on from an optimum when the weights change
"""
