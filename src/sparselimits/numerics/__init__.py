"""Arrays, compilation, roots, quadrature and Monte Carlo. Nothing here knows either document."""
