# micromamba create -f environment.yml, or the same with mamba or conda env.
name: sparselimits
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip=25.3
  - cvxpy=1.9.2
  - filelock=4.2.0
  - h5py=3.16.0
  - imagecodecs=2026.3.6
  - jinja2=3.1.6
  - lazy_loader=0.4
  - llvmlite=0.50.0
  - matplotlib-base=3.11.2
  - numba=0.68.0
  - numpy=2.4.6
  - packaging<26  # Snakemake needs this, and pip cannot replace a newer one from conda.
  - pandas=3.0.6
  - pillow=12.3.0
  - pydantic=2.14.1
  - pywavelets=1.9.0
  - pyyaml=6.0.3
  - scikit-image=0.26.0
  - scipy=1.17.1
  - threadpoolctl=3.6.0
  - tifffile=2026.3.3
  - tqdm=4.70.1
  - pip:
      - edfio==0.4.18
      - python-calamine==0.12.0
      - snakemake[reports]==9.27.2
      - snakemake-logger-plugin-rich==0.5.1
      - soundfile==0.14.0
      - -e .
