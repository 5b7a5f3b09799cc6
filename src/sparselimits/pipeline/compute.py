"""The actions that compute: compile, prepare, simulate, cross-check and tabulate."""

import numpy as np

from sparselimits.numerics import montecarlo
from sparselimits.pipeline.job import Job
from sparselimits.storage.tables import write_table


def compile_kernel(job: Job) -> None:
    """Fill numba's cache once, so that jobs which start together do not each compile."""
    job.module.warm_up()
    job.outputs[0].write_text(f"{job.module_name}\n")


def prepare(job: Job) -> None:
    np.savez(job.outputs[0], **job.module.prepare(**job.settings))


def simulate(job: Job) -> None:
    number, shards = job.shard
    cases = job.module.Simulation(**job.arguments()).cases()
    blocks = montecarlo.simulate(cases, job.options["seed"], number - 1, shards)
    np.savez(job.outputs[0], allow_pickle=False, **blocks)


def cross_check(job: Job) -> None:
    write_table(job.outputs[0], job.module.Simulation(**job.arguments()).cross_check(**job.options))


def aggregate(job: Job) -> None:
    moments = montecarlo.combine(np.load(path) for path in job.input(".shard.npz"))
    write_table(job.outputs[0], job.module.Simulation(**job.arguments()).table(moments))


def tabulate(job: Job) -> None:
    write_table(job.outputs[0], job.module.table(**job.arguments()))
