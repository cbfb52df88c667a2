"""The English word list."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from profiles import PARTS, TAGS, cluster_topics, cluster_usages, estimate_profiles, get_profile_columns, load_vectors
from spacy.language import Language
from text import Sentence, read_paragraphs

TOKEN = re.compile(r"\w+|[^\w\s]")
CONTEXTS = 120  # the most frequent words, used as context features
FROM_VECTORS = 150_000  # spellings


def fold_word(word: str) -> str:
    return re.sub(r"\d", "0", word.lower().replace("’", "'"))


class Contexts:
    """Distributional statistics of each folded word in the raw text."""

    def __init__(self, directory: Path) -> None:
        spellings: dict[str, int] = {}
        texts = (text for path in sorted(directory.glob("*.zst")) for text in read_paragraphs(path))
        tokens = (spellings.setdefault(t, len(spellings)) for text in texts for t in (*TOKEN.findall(text), "."))
        written = np.fromiter(tokens, np.int32)
        self.word_ids: dict[str, int] = {}
        self.text = np.array([self.word_ids.setdefault(fold_word(s), len(self.word_ids)) for s in spellings], np.int32)[written]
        self.counts = np.bincount(self.text, minlength=len(self.word_ids) + 1)
        inside = np.roll(np.array([s.islower() or s == "," for s in spellings])[written], 1)
        capital = np.array([s[0].isupper() for s in spellings])[written]
        self.capitals = (np.bincount(self.text[inside & capital], minlength=len(self.counts)) + 0.25) / (
            np.bincount(self.text[inside], minlength=len(self.counts)) + 0.5
        )

    def get_frequent_counts(self) -> dict[str, int]:
        """Return the counts of the words that occur more than three times."""
        return {word: int(self.counts[number]) for word, number in self.word_ids.items() if self.counts[number] > 3}

    def compute_features(self, words: list[str]) -> torch.Tensor:
        """Return one row per word: its capitalization rate, its count, and its left and right context distributions."""
        word_ids = [self.word_ids.get(word, len(self.word_ids)) for word in words]
        word_indexes, context = np.full(len(self.counts), len(words)), np.full(len(self.counts), CONTEXTS - 1)
        word_indexes[word_ids], context[np.argsort(-self.counts, kind="stable")[: CONTEXTS - 1]] = range(len(words)), range(CONTEXTS - 1)
        columns = [self.capitals[word_ids, None], np.log1p(self.counts[word_ids, None]) / 4]
        for side in (1, -1):
            cells = word_indexes[self.text] * CONTEXTS + context[np.roll(self.text, side)]
            table = np.bincount(cells, minlength=(len(words) + 1) * CONTEXTS).reshape(-1, CONTEXTS)[:-1]
            columns.append((2 * np.sqrt(table / (table.sum(1, keepdims=True) + 1))).astype(np.float32))
        return torch.as_tensor(np.hstack(columns, dtype=np.float32))


def build_word_list(nlp: Language, contexts: Contexts, labeled: Iterable[Sentence]) -> Iterator[tuple[object, ...]]:
    seen = Counter((fold_word(w.form), use) for s in labeled for w, use in zip(s, get_profile_columns(s), strict=True))
    rows, table = load_vectors(nlp)
    totals: Counter[str] = Counter()
    for (word, _), count in seen.items():
        totals[word] += count
    words = sorted(
        {word for word, count in totals.items() if count > 2}
        | set(contexts.get_frequent_counts())
        | {fold_word(word) for word in list(rows)[:FROM_VECTORS] if word.isalpha()}
    )
    word_indexes = {word: i for i, word in enumerate(words)}
    counts = np.zeros((len(words), sum(PARTS)), np.float32)
    for (word, use), count in seen.items():
        if word in word_indexes:
            counts[word_indexes[word], use] += count

    vector_rows = [rows.get(word, rows.get(word.capitalize(), -1)) for word in words]
    context_features = contexts.compute_features(words)
    subwords = [[word[-1:], word[-2:], word[-3:], word[-4:], word[:3], str(len(word))] for word in words]
    profiles = estimate_profiles(torch.cat([context_features, 3 * table[vector_rows]], 1), subwords, torch.as_tensor(counts), PARTS)

    shares, tags = (part.tolist() for part in profiles[:, : len(TAGS)].topk(2))
    categories = [
        f"{TAGS[first]}-{TAGS[second] if share > 0.1 else ''}-{(capitals > 0.15) + (capitals > 0.6) + (capitals > 0.9)}"
        for (_, share), (first, second), capitals in zip(shares, tags, context_features[:, 0].tolist(), strict=True)
    ]
    common = dict(Counter(categories).most_common(255))
    topic, usage = cluster_topics(table), cluster_usages(profiles, (context_features[:, 1] + 0.1) ** 3)
    for i, word in enumerate(words):
        yield word, totals[word], categories[i] if categories[i] in common else "", topic[vector_rows[i]], usage[i]
