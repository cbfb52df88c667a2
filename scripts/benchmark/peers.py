"""Runs one peer on JSON Lines: peers.py NAME FILE [TERMS.tsv].

It prints the CPU seconds of the workload, excluding imports, model loading and input. Peers that rank terms write their list.
With --words in place of TERMS.tsv, FILE is plain text, and an analyzer prints each line's words, separated by tabs.
"""

import csv
import json
import logging
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

Workload = Callable[[list[str]], Iterable[object]]


def load_jieba() -> Workload:
    import jieba
    import jieba.posseg

    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    return lambda texts: (pair.word for text in texts for pair in jieba.posseg.cut(text, HMM=False))


def load_spacy(language: str) -> Workload:
    import spacy

    nlp = spacy.load(f"{language}_core_web_sm", exclude=["ner"])
    return lambda texts: (token for tree in nlp.pipe(line for text in texts for line in text.split("\n") if line) for token in tree)


def load_jate() -> Workload:
    import jate

    def workload(texts: list[str]) -> Iterable[object]:
        with tempfile.TemporaryDirectory() as directory:  # JATE would interpret a string as a path
            for i, text in enumerate(texts):
                Path(directory, f"{i}.txt").write_text(text, encoding="utf-8")
            return [term.string for term in jate.extract_corpus(directory, algorithm="cvalue", min_words=2)]

    return workload


def load_pyate() -> Workload:
    import pyate

    counter = partial(pyate.TermExtraction, default_domain=[])  # C-value needs none, and the package lacks its own
    counter("")  # loads the model
    return lambda texts: pyate.cvalues(texts, technical_counts=counter(texts).count_terms_from_documents()).index


def load_nltk() -> Workload:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
    from nltk.tokenize import wordpunct_tokenize

    def workload(texts: list[str]) -> Iterable[object]:
        finder = BigramCollocationFinder.from_documents(wordpunct_tokenize(text.lower()) for text in texts)
        finder.apply_freq_filter(5)
        return list(finder.score_ngrams(BigramAssocMeasures.chi_sq))

    return workload


PEERS: dict[str, Callable[[], Workload]] = {
    "jieba": load_jieba,
    "spacy-zh": partial(load_spacy, "zh"),
    "spacy-en": partial(load_spacy, "en"),
    "jate": load_jate,
    "pyate": load_pyate,
    "nltk": load_nltk,
}


def main(name: str, corpus: str, terms: str = "") -> None:
    workload = PEERS[name]()
    if terms == "--words":
        for line in Path(corpus).read_text(encoding="utf-8").split("\n"):
            print(*workload([line]), sep="\t")
        return
    texts = [json.loads(line)["text"] for line in Path(corpus).read_bytes().splitlines()]
    start = time.process_time()
    rows = [[result] for result in workload(texts) if terms]
    print(time.process_time() - start)
    if terms:
        with Path(terms).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows([["term"], *rows])


if __name__ == "__main__":
    main(*sys.argv[1:])
