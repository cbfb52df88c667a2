"""The Chinese word list: jieba's words and those that have a vector, adjusted to the treebank's granularity."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from chinese import get_word_offsets
from numpy.typing import NDArray
from profiles import PARTS, TAGS, cluster_topics, cluster_usages, estimate_profiles, get_profile_columns, load_vectors
from spacy_analysis import load_spacy_model
from text import Sentence

MAX_WORD_LENGTH = 7  # characters
HAN = re.compile(f"[\u4e00-\u9fff]{{1,{MAX_WORD_LENGTH}}}")
# How an occurrence of a listed string aligns with the segmentation.
WHOLE, SPLIT_FIRST, SPLIT_LATER, MISALIGNED = range(4)
CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")

WordListEntry = tuple[str, int, str, str, int]  # a word, its count, its category, its topic and its usage


def load_variants() -> dict[str, str]:
    """Map each traditional character to its most frequent simplified form, from OpenCC."""
    lines = (files("opencc") / "dictionary/TSCharacters.txt").read_text(encoding="utf-8").splitlines()
    pairs = {old: new for old, new, *_ in map(str.split, lines) if old != new and max(old, new) <= "\uffff"}
    return {old: pairs.get(new, new) for old, new in pairs.items()} | dict(zip("「」『』妳", "\"\"''你", strict=True))


def find_indivisible_words(known: set[str]) -> set[str]:
    """Return CC-CEDICT's words of four characters that do not consist of known words: 三聚氰胺, but not 知识产权."""
    lines = (Path(__file__).parents[2] / "internal/nlp/lang/zh/words.txt").read_text(encoding="utf-8").splitlines()
    words = {line.split("\t")[0] for line in lines}
    known = known | words
    return {w for w in words if len(w) == 4 and not (w[:2] in known and w[2:] in known or w[:3] in known or w[1:] in known)}


def count_occurrences(labeled: Iterable[Sentence], word_indexes: dict[str, int], simplify: dict[int, str]) -> NDArray[np.float32]:
    """Return one row per word: the counts of its profile, and of each alignment with the segmentation."""
    counts = np.zeros((len(word_indexes), sum(PARTS) + MISALIGNED + 1), np.float32)
    for sentence in labeled:
        text = "".join(w.form for w in sentence).translate(simplify)
        edges = get_word_offsets(sentence)
        ends = dict(zip(edges, [*edges[1:], 0], strict=True))
        for start, use in zip(edges, get_profile_columns(sentence), strict=False):
            if (i := word_indexes.get(text[start : ends[start]])) is not None:
                counts[i, use] += 1
        for start in range(len(text)):
            for end in range(start + 2, min(start + MAX_WORD_LENGTH, len(text)) + 1):
                if (i := word_indexes.get(text[start:end])) is None:
                    continue
                if start in ends and end in ends:
                    kind = WHOLE if ends[start] == end else SPLIT_FIRST if ends[start] == start + 1 else SPLIT_LATER
                    counts[i, sum(PARTS) + kind] += 1
                else:  # a frequent word is often a substring of a longer one, and is still a word
                    counts[i, sum(PARTS) + MISALIGNED] += 0.25
    return counts


def substitute_listed_words(silver: list[Sentence], listed: list[WordListEntry]) -> Iterator[Sentence]:
    """Yield copies of sentences with nouns and names replaced by long ones from the list.

    The free text has few brands and technical words, and would not teach the segmenter to trust the list on them.
    """
    rng = random.Random(1)
    choices = {
        tag: [word for word, _, category, *_ in listed if len(word) > 2 and category in (f"{tag}-sure-11", f"{tag}-likely-11")]
        for tag in ("NOUN", "PROPN")
    }
    for sentence in rng.sample(silver, len(silver) // 3):
        yield [
            replace(w, form=rng.choice(choices[w.tag])) if w.tag in choices and len(w.form) > 1 and rng.random() < 0.3 else w
            for w in sentence
        ]


def build_word_list(labeled: list[Sentence]) -> Iterator[WordListEntry]:
    simplify = str.maketrans(load_variants())
    jieba: dict[str, tuple[int, str]] = {}
    for line in (files("jieba") / "dict.txt").read_text(encoding="utf-8").splitlines():
        word, jieba_count, kind = line.split()
        jieba[word.translate(simplify)] = max(jieba.get(word.translate(simplify), (0, "")), (int(jieba_count), kind))
    spellings, table = load_vectors(load_spacy_model("zh"))
    web: dict[str, tuple[int, int]] = {}
    for rank, (word, row) in enumerate(spellings.items()):
        web.setdefault(word.translate(simplify), (rank, row))
    seen = Counter(w.form.translate(simplify) for sentence in labeled for w in sentence)
    indivisible = find_indivisible_words(set(jieba))
    words = sorted(filter(HAN.fullmatch, {*jieba, *web, *indivisible} | {word for word, count in seen.items() if count > 4}))
    counts = count_occurrences(labeled, {word: i for i, word in enumerate(words)}, simplify)

    def estimate_frequency(word: str) -> float:
        """Estimate the count per 100 million words. Zipf's law, with a steeper tail, converts a rank to a count."""
        rank = web[word][0] + 50 if word in web else math.inf
        listed_count = jieba.get(word, (0, ""))[0] + 10 * (word in indivisible)
        return listed_count + 4e6 / rank / (1 + rank / 30_000) + 10 * seen[word] * (seen[word] > 4)

    def get_frequency_features(word: str) -> list[float]:
        rank = web[word][0] + 50 if word in web else 1e6
        return [math.log1p(jieba.get(word, (0, ""))[0]) / 4, word in jieba, math.log(1e6 / rank) / 4, word in web]

    def get_jieba_tag(word: str) -> str:
        return jieba.get(word, (0, ""))[1]

    # Words that share a vector are similar, so their pooled features distinguish personal names from brands.
    vector_rows = torch.tensor([web.get(word, (0, -1))[1] for word in words])
    surnames = Counter(word[0] for word in jieba if len(word) == 3 and get_jieba_tag(word) in ("nr", "nrfg"))
    starts = Counter(word[0] for word in jieba)
    name_features = torch.tensor(
        [[surnames[w[0]] / (starts[w[0]] + 5), len(w) == 3, w in jieba, get_jieba_tag(w)[:2] == "nr"] for w in words]
    )
    group_indexes = vector_rows % len(table)
    group_features = (torch.zeros(len(table), 4).index_add(0, group_indexes, name_features) / (torch.bincount(group_indexes) + 1)[:, None])[
        group_indexes
    ]
    dense_features = torch.tensor([[x for part in (w, w[:-1], w[1:], w[:2], w[-2:]) for x in get_frequency_features(part)] for w in words])
    subwords = [
        [w[0], w[-1], w[1:2], w[-2:-1], f"{len(w)}{get_jieba_tag(w)}", get_jieba_tag(w[:-1]), get_jieba_tag(w[1:]), get_jieba_tag(w[-2:])]
        for w in words
    ]
    dense_features = torch.cat(
        [part.bfloat16() for part in (dense_features, 3 * name_features, 3 * group_features)] + [3 * table.bfloat16()[vector_rows]], 1
    )
    profiles = estimate_profiles(dense_features, subwords, torch.as_tensor(counts), [*PARTS, MISALIGNED + 1])

    kinds, tags = profiles[:, sum(PARTS) :].tolist(), profiles[:, : len(TAGS)].argmax(1).tolist()
    # The treebank splits off surnames, and the predictions mistake brands for personal names. Personal names share their
    # vectors with other personal names.
    surnamed = [len(w) == 3 and TAGS[tags[i]] == "PROPN" and kinds[i][SPLIT_FIRST] > kinds[i][WHOLE] for i, w in enumerate(words)]
    rows = vector_rows.tolist()
    people, members = Counter(compress(rows, surnamed)), Counter(row for row, w in zip(rows, words, strict=True) if len(w) == 3)
    listed = {}
    for i, word in enumerate(words):
        whole, first, later, misaligned = kinds[i] if len(word) > 1 else (1, 0, 0, 0)
        person = surnamed[i] and people[rows[i]] > 0.3 * members[rows[i]]
        is_noun = len(word) == 3 and TAGS[tags[i]] in ("NOUN", "PROPN") and not person
        is_idiom = len(word) == 4 and get_jieba_tag(word) in ("i", "l")
        if word in indivisible or word in jieba and word in web and (is_noun or is_idiom):  # two word lists agree on it
            whole, first, later = whole + 0.9 * (first + later), 0.1 * first, 0.1 * later
        share = whole / (whole + first + later)
        weight = estimate_frequency(word) * (1 - misaligned) ** 2
        if weight >= 2 and (share > 0.5 or len(word) < 4 and weight >= 6):
            split_position = "first" if first > later else "later"
            band = "sure" if share > 0.97 else "likely" if share > 0.85 else "even" if share > 0.5 else split_position
            name = TAGS[tags[i]] if TAGS[tags[i]] in CLASSES else "other"
            listed[i] = math.ceil(weight * max(share, 0.2)), f"{name}-{band}-{word in jieba:d}{word in web:d}"
    weights = torch.tensor([count for count, _ in listed.values()]) ** 0.6
    topic, usage = cluster_topics(table), cluster_usages(profiles[list(listed)], weights)
    for (i, (count, category)), cluster in zip(listed.items(), usage, strict=True):
        yield words[i], count, category, topic[rows[i]], cluster
