# What every rule shares. A rule's `name` is a figure's path, such as paper/fig1.

import time

from sparselimits.storage.locations import RESOURCES
from sparselimits.pipeline.epilogue import what_failed, where_to_look
from sparselimits.pipeline.figures import DOCUMENTS, EXTENSIONS
from sparselimits.pipeline.plan import job_command
from sparselimits.report.captions import caption

STARTED = time.time()
COMMAND = job_command()

# A job's recipe holds its settings. What it prints goes to the terminal and to its log.
JOB = "{COMMAND} {input.recipe:q} --inputs {input.needs:q} --outputs {output:q}"
JOB += " 2> >(tee {log:q} >&2)"


report: RESOURCES / "workflow.rst"


onsuccess:
    print(where_to_look(STARTED), file=sys.stderr)


onerror:
    print(what_failed(STARTED), file=sys.stderr)
