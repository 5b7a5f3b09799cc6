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
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - name: Test, lint, build every figure and verify the tables
        run: .ci/run
      - uses: actions/upload-artifact@v6
        with:
          name: figures
          path: |
            figures/
            !figures/gallery/
            report.html
          if-no-files-found: error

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
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: environment.yml
      - run: pip check
      - run: snakemake all verify --cores all --config effort=0.01
