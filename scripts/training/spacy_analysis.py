"""Analyses of pre-tokenized text by spaCy's medium models, which use a different annotation scheme."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from text import Sentence, Word


@dataclass
class SpacyAnalysis:
    """A sentence as analyzed by spaCy."""

    words: Sentence  # with spaCy's own tags and relations
    states: NDArray[np.float16]  # encoder output, one row per word


def load_spacy_model(language: str) -> Language:
    return spacy.load(f"{language}_core_web_md", exclude=["ner"])


def tokenize(nlp: Language, text: str) -> Sentence:
    return [Word(token.text, bool(token.whitespace_)) for token in nlp.make_doc(text) if not token.is_space]


def analyze_sentences(nlp: Language, sentences: Iterable[Sentence]) -> Iterator[SpacyAnalysis]:
    docs = (Doc(nlp.vocab, [w.form for w in s], [w.space for w in s], sent_starts=[i == 0 for i in range(len(s))]) for s in sentences)
    for doc in nlp.pipe(docs, batch_size=128):
        words = [Word(t.text, bool(t.whitespace_), t.lemma_ or "_", t.tag_, 0 if t.head == t else t.head.i + 1, t.dep_) for t in doc]
        yield SpacyAnalysis(words, np.asarray(doc.tensor, dtype=np.float16))
