# Dependencies of the pair model's training.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy
  - scipy
  - zstandard
