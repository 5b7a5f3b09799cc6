# Snakemake loads this by itself, as it lies in profiles/default beside the Snakefile.
__use_yte__: true
__definitions__:
  - import re, sys
  - is_dry_run = re.search(r" (-[a-z]*n[a-z]*|--dry-?run) ", " ".join([*sys.argv, ""]))

rerun-incomplete: true   # redo what a crash interrupted
scheduler: greedy        # the default solves an integer program each time a job ends
max-jobs-per-timespan: 1000/1s
quiet: [host]

# Progress bars on a terminal. A dry run keeps the plain log, which gives each job's reason.
?if sys.stderr.isatty() and not is_dry_run:
  logger: [rich]
