# Dependencies of the term classifier's training. The word vectors are pinned, since the lexicons depend on them.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - click # spaCy imports it, but does not declare it
  - numpy
  - scikit-learn
  - scipy
  - spacy=3.8.11
  - spacy-model-en_core_web_md=3.8.0
  - spacy-model-zh_core_web_md=3.8.0
  - zstandard
  - pip
  - pip:
      - jieba==0.42.1
