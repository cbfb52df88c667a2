"""Silver data for English: raw text, labeled in the annotation scheme of the English Web Treebank."""

from collections.abc import Iterator
from pathlib import Path

import torch
from cache import load_or_compute
from spacy_analysis import SpacyAnalysis, analyze_sentences, load_spacy_model, tokenize
from teacher import Example, Parser
from text import Sentence, read_conllu, sample_sentences

SENTENCES = {
    "wikipedia": 25_600,
    "oanc-government": 4_000,
    "oanc-non-fiction": 4_000,
    "oanc-plos": 4_000,
    "oanc-travel_guides": 4_000,
}


def build_example(words: Sentence, analysis: SpacyAnalysis) -> Example:
    features = [
        [w.form.lower(), w.form[-3:], w.tag, w.relation, f"{w.form[0].isupper()} {max(-4, min(4, w.head - i))}"]
        for i, w in enumerate(analysis.words, 1)
    ]
    return Example(words, analysis.states, features, [w.head for w in analysis.words])


def load_treebank(work: Path, part: str) -> list[Example]:
    gold = list(read_conllu(work / f"ewt-{part}.conllu"))
    for word in (word for sentence in gold for word in sentence if word.relation != "compound:prt"):
        word.relation = word.relation.split(":")[0]
    analyses = load_or_compute(work / f"en-{part}.analyses", analyze_sentences(load_spacy_model("en"), gold))
    return [build_example(words, analysis) for words, analysis in zip(gold, analyses, strict=True)]


def train_teacher(work: Path) -> Iterator[Parser]:
    train = load_treebank(work, "train")
    torch.manual_seed(1)
    parser = Parser(train)
    parser.fit_examples(train, 6)
    yield parser


def generate_silver(shared: Path, work: Path) -> Iterator[Sentence]:
    (parser,) = load_or_compute(work / "en.teacher", train_teacher(work))
    nlp = load_spacy_model("en")
    for name, count in SENTENCES.items():
        sentences = (tokenize(nlp, text) for text in sample_sentences(shared / f"data/en/free-text/{name}.jsonl.zst", count))
        analyses = load_or_compute(work / f"en-{name}.analyses", analyze_sentences(nlp, sentences))
        yield from load_or_compute(work / f"en-{name}.labeled", parser.label(build_example(o.words, o) for o in analyses))
