"""Sentence readers and writers for treebanks and raw text."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import zstandard


@dataclass
class Word:
    form: str
    space: bool = False
    lemma: str = "_"
    tag: str = "_"
    head: int = 0  # 1-based; 0 is the root
    relation: str = "_"


Sentence = list[Word]


def read_conllu(path: Path) -> Iterator[Sentence]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [row for row in (line.split("\t") for line in block.split("\n")) if row[0].isdigit()]
        if rows:
            yield [Word(r[1], "SpaceAfter=No" not in r[9], r[2], r[3], int(r[6]), r[7]) for r in rows]


def write_conllu(path: Path, sentences: Iterable[Sentence]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            for i, w in enumerate(sentence, 1):
                misc = "_" if w.space else "SpaceAfter=No"
                print(i, w.form, w.lemma, w.tag, "_", "_", w.head, w.relation, "_", misc, sep="\t", file=file)
            print(file=file)


# Splits only where an abbreviation is impossible: a missed sentence boundary does little harm.
SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{4}[.?!]) (?=[A-Z\"“])|(?<=[。！？])(?![”」）》])")
MAX_SENTENCE_BYTES = 400  # bytes of a sentence


def read_paragraphs(path: Path) -> Iterator[str]:
    with zstandard.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            yield from (" ".join(paragraph.split()) for paragraph in json.loads(line)["text"].split("\n"))


def read_sentences(path: Path) -> Iterator[str]:
    for paragraph in read_paragraphs(path):
        for sentence in map(str.strip, SENTENCE_END.split(paragraph)):
            if 0 < len(sentence.encode()) <= MAX_SENTENCE_BYTES:
                yield sentence


def sample_sentences(path: Path, count: int) -> Iterator[str]:
    """Yield a seeded sample of a file's distinct sentences."""
    distinct = sorted(set(read_sentences(path)))
    random.Random(1).shuffle(distinct)
    yield from distinct[:count]
