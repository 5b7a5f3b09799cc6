"""One solver for the LASSO and for basis pursuit denoising. It minimises

    λ‖x‖₁ + ½ max(‖Ax − y‖², σ²).

With σ = 0 this is the LASSO with the penalty λ. As λ → 0 it becomes basis pursuit denoising, the
least ‖x‖₁ with ‖Ax − y‖ ≤ σ.

solver        scales the problems, solves them in turn and certifies them; start here
active_set    the method: which columns enter the support of x, and which leave
factors       the QR factorisation of those columns, updated as they come and go
certificate   the proof that an answer is optimal
"""
