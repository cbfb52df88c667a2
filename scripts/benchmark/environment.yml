# The peers, and what the benchmark needs to write its inputs.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - spacy=3.8.11
  - spacy-model-en_core_web_sm=3.8.0
  - spacy-model-zh_core_web_sm=3.8.0
  - time
  - pip
  - pip:
      - jate==3.3.0
      - jieba==0.42.1
      - nltk==3.10.4
      - openpyxl==3.1.5
      - pyarrow==27.0.0
      - pyate==0.5.5
      - python-docx==1.2.0
      - python-pptx==1.0.2
      - reportlab==5.2.0
      - setuptools<81 # pyate imports pkg_resources
      - ufal.udpipe==1.4.0.1
      - zstandard==0.25.0
