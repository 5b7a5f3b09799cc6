# snakemake --profile profiles/slurm, after pip install -e ".[slurm]". See docs/running.md.
executor: slurm
jobs: 64
local-cores: 2           # for the small steps, which stay on the submitting machine
latency-wait: 60         # a shared file system may show a new file late
retries: 1               # a second attempt asks for four times the memory
show-failed-logs: true
