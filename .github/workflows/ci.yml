name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Test, lint, build every figure and verify the gallery
        run: .ci/run
      - name: List what changed
        if: ${{ !cancelled() }}
        # Indented lines are a block of code, in which no label is read as Markdown.
        run: |
          {
            printf '## Changes from the gallery\n\n'
            sed 's/^/    /' results/changes.txt || echo 'The run failed before it could compare.'
            printf '\nThe artifact *figures* has them before and after, in changes.html.\n'
          } >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: figures
          path: |
            figures/
            !figures/gallery/
            report.html
          if-no-files-found: error

  # What a reader does years from now: only the pinned libraries, and every figure in full.
  pinned:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python3 -m venv .venv && .venv/bin/pip install -c constraints.txt -e .
      - run: .venv/bin/snakemake all extensions verify verify_gallery --cores all
      - name: Fail on a package that constraints.txt leaves free
        run: |
          .venv/bin/pip list --format=freeze --exclude-editable --exclude pip >installed.txt
          ! grep -vixFf constraints.txt installed.txt

  # The oldest libraries that pyproject.toml allows, and the newest on a newer Python.
  bounds:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {python: "3.11", resolution: lowest-direct}
          - {python: "3.13", resolution: highest}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install uv
      - run: uv pip install --system --resolution ${{ matrix.resolution }} -e ".[test]"
      - run: pytest
      - run: snakemake verify --cores all

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
      - run: pip check
      - run: snakemake all verify --cores all --config effort=0.01
