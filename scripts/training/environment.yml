# Dependencies of the teacher models. Versions are pinned, since the built-in models depend on them.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - numpy=2.4.6
  - pytorch-cpu=2.13.0
  - spacy=3.8.11
  - spacy-model-en_core_web_md=3.8.0
  - spacy-model-zh_core_web_md=3.8.0
  - transformers=5.17.0
  - zstandard=0.25.0
  - pip
  - pip:
      - jieba==0.42.1
      - opencc-python-reimplemented==0.1.7
