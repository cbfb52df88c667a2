"""Silver data for Chinese: raw text, labeled in the GSD annotation scheme with affixes joined."""

import runpy
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, pairwise
from pathlib import Path

import numpy as np
import torch
from cache import load_or_compute
from characters import States, encode_texts
from teacher import Example, Parser, Segmenter, make_batches
from text import Sentence, Word, sample_sentences

# The maximum number of sentences from each file.
SENTENCES = {
    "free-text/wikipedia-cmrc2018": 13_000,
    "free-text/kdconv-dialogues": 19_000,
    "abstracts/csl": 2_000,
    "free-text/tidb-docs": 9_000,
    "free-text/prc-laws": 6_000,
}


def get_word_offsets(words: Sentence) -> list[int]:
    return list(accumulate((len(w.form) for w in words), initial=0))


def build_example(words: Sentence, states: States) -> Example:
    edges = np.array(get_word_offsets(words))
    features = [[w.form, w.form[-1], str(min(len(w.form), 5))] for w in words]
    return Example(words, np.hstack([states[edges[:-1]], states[edges[1:] - 1]]), features, [0] * len(words))


def load_treebank(shared: Path, work: Path, part: str) -> list[tuple[Sentence, States]]:
    read_gold_sentences = runpy.run_path(str(shared / "tools/score.py"))["gold_sentences"]  # which joins the affixes
    gold = {
        text: [Word("".join(w.form.split()), tag=w.tag, head=words.index(w.head) + 1 if w.head else 0, relation=w.relation) for w in words]
        for text, words in read_gold_sentences(work / f"gsdsimp-{part}.conllu")
    }
    return [(gold[text], states) for text, states in load_or_compute(work / f"zh-{part}.states", encode_texts(gold))]


def train_teachers(shared: Path, work: Path) -> Iterator[tuple[Segmenter, Parser]]:
    train = load_treebank(shared, work, "train")
    torch.manual_seed(1)
    segmenter = Segmenter(train[0][1].shape[1])
    segmenter.fit_examples([(states, [int(i == 0) for w in words for i in range(len(w.form))]) for words, states in train], 5)
    examples = [build_example(words, states) for words, states in train]
    parser = Parser(examples)
    parser.fit_examples(examples, 12)
    yield segmenter, parser


def split_words(text: str, starts: list[int]) -> Sentence:
    """Split text into words. A word ends at a space, and never within a sequence of Latin letters or digits."""
    unspaced, spaces = "".join(text.split()), set(accumulate(map(len, text.split())))
    latin = [c.isascii() and c.isalnum() for c in unspaced]
    inner = (i for i in range(1, len(unspaced)) if i in spaces or starts[i] and not (latin[i - 1] and latin[i]))
    return [Word(unspaced[a:b], b in spaces and b < len(unspaced)) for a, b in pairwise([0, *inner, len(unspaced)])]


def segment_texts(segmenter: Segmenter, texts: Iterable[tuple[str, States]]) -> Iterator[Example]:
    stream = iter(texts)
    while pool := list(islice(stream, 2000)):
        for batch in make_batches(pool, lambda item: len(item[1]), 1500):
            with torch.inference_mode():
                starts = segmenter(states for _, states in batch).argmax(2).tolist()
            for (text, states), row in zip(batch, starts, strict=True):
                yield build_example(split_words(text, row), states)


def generate_silver(shared: Path, work: Path) -> Iterator[Sentence]:
    ((segmenter, parser),) = load_or_compute(work / "zh.teacher", train_teachers(shared, work))
    for name, count in SENTENCES.items():
        texts = encode_texts(sample_sentences(shared / f"data/zh/{name}.jsonl.zst", count))
        yield from load_or_compute(work / f"zh-{Path(name).name}.labeled", parser.label(segment_texts(segmenter, texts)))
