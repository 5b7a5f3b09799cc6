# Snakemake loads this by itself, as it lies in profiles/default beside the Snakefile. It outranks
# any --profile, so it must hold nothing that a site may need to set, such as a limit on submissions.
__use_yte__: true
__definitions__:
  - import re, sys
  - is_dry_run = re.search(r" (-[a-z]*n[a-z]*|--dry-?run) ", " ".join([*sys.argv, ""]))

rerun-incomplete: true   # redo what a crash interrupted
scheduler: greedy        # the default solves an integer program each time a job ends
quiet: [host]

# Progress bars on a terminal. A dry run keeps the plain log, which gives each job's reason.
?if sys.stderr.isatty() and not is_dry_run:
  logger: [rich]
