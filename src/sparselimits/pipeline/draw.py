"""The actions that present a table: as a figure, or as text."""

from sparselimits.pipeline.job import Job
from sparselimits.plots.style import add_banner, use_style
from sparselimits.storage.tables import read_table


def plot(job: Job) -> None:
    pdf, png = job.outputs
    use_style()
    figure = job.module.plot(*map(read_table, job.input(".csv")))
    if (effort := job.options["effort"]) < 1:
        add_banner(figure, f"Draft: effort = {effort:g} of the full number of trials")
    figure.savefig(png, metadata={"Software": None}, pil_kwargs={"compress_level": 4})
    figure.set_layout_engine("none")  # the layout is found, and finding it is half the work
    figure.savefig(pdf, metadata={"CreationDate": None})


def typeset(job: Job) -> None:
    (table,) = map(read_table, job.input(".csv"))
    for path, write in zip(job.outputs, (job.module.markdown, job.module.latex), strict=True):
        path.write_text(write(table), encoding="utf-8")
