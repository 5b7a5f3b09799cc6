"""The labels of figures that draw the error of a sparse estimate against the SNR."""

SNR = r"SNR  $\gamma$  (dB)"
QUANTITIES = {"p_err": r"$p_\mathrm{err}$", "mse": r"$E_\mathrm{MSE}$"}
