"""The tail exponent s of every continuous family of scipy.stats that has a power tail.

Each is read from the density in scipy's documentation. Any other family has every moment.
"""

from math import inf

POWER_TAILS = {
    "alpha": lambda a: 2,
    "betaprime": lambda a, b: b + 1,
    "burr": lambda c, d: c + 1,
    "burr12": lambda c, d: c * d + 1,
    "cauchy": lambda: 2,
    "crystalball": lambda beta, m: m,
    "dpareto_lognorm": lambda u, s, a, b: a + 1,
    "f": lambda dfn, dfd: dfd / 2 + 1,
    "fisk": lambda c: c + 1,
    "foldcauchy": lambda c: 2,
    "genextreme": lambda c: 1 - 1 / c if c < 0 else inf,
    "gengamma": lambda a, c: 1 - a * c if c < 0 else inf,
    "genpareto": lambda c: 1 + 1 / c if c > 0 else inf,
    "halfcauchy": lambda: 2,
    "invgamma": lambda a: a + 1,
    "invweibull": lambda c: c + 1,
    "jf_skew_t": lambda a, b: 2 * min(a, b) + 1,
    "kappa3": lambda a: a + 1,
    "kappa4": lambda h, k: min(1 - 1 / k if k < 0 else inf, 1 - 1 / (h * k) if h < 0 < k else inf),
    "landau": lambda: 2,
    "levy": lambda: 1.5,
    "levy_l": lambda: 1.5,
    "levy_stable": lambda alpha, beta: alpha + 1 if alpha < 2 else inf,
    "loglaplace": lambda c: c + 1,
    "lomax": lambda c: c + 1,
    "mielke": lambda k, s: s + 1,
    "ncf": lambda dfn, dfd, nc: dfd / 2 + 1,
    "nct": lambda df, nc: df + 1,
    "pareto": lambda b: b + 1,
    "rel_breitwigner": lambda rho: 4,
    "skewcauchy": lambda a: 2,
    "studentized_range": lambda k, df: df + 1,
    "t": lambda df: df + 1,
    "tukeylambda": lambda lam: 1 - 1 / lam if lam < 0 else inf,
}


def known_exponent(name, shapes):
    return POWER_TAILS[name](*shapes) if name in POWER_TAILS else inf
