"""Predicts a word's usage distribution from its vector, spelling and other features, and clusters words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from spacy.language import Language
from teacher import fit_model
from text import Sentence
from torch import Tensor, nn

TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X _".split()
RELATIONS = "acl advcl advmod amod case ccomp compound conj flat nmod nsubj obj obl root xcomp _".split()
# A profile is one distribution for each of: the word's tag, its relation, the tag before and the tag after.
PARTS = [len(TAGS), len(RELATIONS), len(TAGS), len(TAGS)]
CLUSTERS = 511
MAX_SUBWORDS = 20_000


def get_profile_columns(sentence: Sentence) -> Iterator[tuple[int, ...]]:
    """Yield, for each word, its column in each part of a profile."""
    tags = [TAGS.index(tag) for tag in ("_", *(w.tag for w in sentence), "_")]
    for i, word in enumerate(sentence):
        relation = word.relation.split(":")[0]
        columns = tags[i + 1], RELATIONS.index(relation if relation in RELATIONS else "_"), tags[i], tags[i + 2]
        yield tuple(column + sum(PARTS[:part]) for part, column in enumerate(columns))


def load_vectors(nlp: Language) -> tuple[dict[str, int], Tensor]:
    """Return each word's row index, most frequent word first, and the vectors, with a zero row appended."""
    table = nlp.vocab.vectors
    rows = {nlp.vocab.strings[key]: row for key, row in table.key2row.items()}
    data = torch.as_tensor(np.asarray(table.data))
    return rows, torch.cat([nn.functional.normalize(data - data.mean(0)), torch.zeros(1, data.shape[1])])


class ProfilePredictor(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.dense_features, self.subwords = nn.Linear(inputs, 256), nn.EmbeddingBag(MAX_SUBWORDS + 1, 32, mode="sum", padding_idx=0)
        self.embedding_projection = nn.Linear(32, 256)
        self.output_layers = nn.Sequential(nn.ReLU(), nn.Dropout(0.2), nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, outputs))
        nn.init.normal_(self.subwords.weight[1:], std=0.1)

    def forward(self, dense_features: Tensor, subwords: Tensor) -> Tensor:
        if self.training:
            subwords = subwords * (torch.rand(subwords.shape) > 0.15)
        hidden = self.dense_features(dense_features.float()) + self.embedding_projection(self.subwords(subwords))
        scores: Tensor = self.output_layers(hidden)
        return scores


def estimate_profiles(dense_features: Tensor, subwords: list[list[str]], counts: Tensor, parts: list[int]) -> Tensor:
    """Return each word's distributions: a prediction, trained on all words' counts, plus its own counts.

    A word's own counts are omitted when they are low. Otherwise the analyzer would train on
    words whose labels leak into their features, and overweight the predictions for all other words.
    """
    seen = torch.nonzero(counts.sum(1)).flatten()
    common = Counter(subword for i in seen.tolist() for subword in enumerate(subwords[i])).most_common(MAX_SUBWORDS)
    known = {subword: i for i, (subword, count) in enumerate(common, 1) if count > 4}
    bags = torch.tensor([[known.get(subword, 0) for subword in enumerate(word)] for word in subwords])
    model = ProfilePredictor(dense_features.shape[1], counts.shape[1])

    def compute_loss(batch: Tensor) -> Tensor:
        pairs = zip(model(dense_features[batch], bags[batch]).split(parts, 1), counts[batch].split(parts, 1), strict=True)
        losses = [-(c / (c.sum(1, keepdim=True) + 1) * scores.log_softmax(1)).sum() for scores, c in pairs]
        return torch.stack(losses).sum() / len(batch)

    fit_model(model, compute_loss, seen[torch.randperm(len(seen))].split(256), 8)
    with torch.inference_mode():
        predictions = torch.cat([model(n, b) for n, b in zip(dense_features.split(4096), bags.split(4096), strict=True)])
    blends = []
    for scores, own_counts in zip(predictions.split(parts, 1), counts.split(parts, 1), strict=True):
        blend = 3 * scores.softmax(1) + own_counts * (own_counts.sum(1, keepdim=True) > 4)
        blends.append(blend / blend.sum(1, keepdim=True))
    return torch.cat(blends, 1)


def cluster_points(points: Tensor, weights: Tensor) -> list[int]:
    """Return each point's cluster, by k-means on a sample drawn in proportion to weights."""
    sample = points[torch.multinomial(weights, min(30_000, int(weights.count_nonzero())))]
    centroids = sample[:CLUSTERS].clone()

    def find_nearest(rows: Tensor) -> Tensor:
        return torch.cat([torch.cdist(part, centroids).argmin(1) for part in rows.split(4096)])

    for _ in range(15):
        members = find_nearest(sample)
        centroids = torch.zeros_like(centroids).index_add(0, members, sample).add(centroids)
        centroids /= torch.bincount(members, minlength=CLUSTERS)[:, None] + 1
    return list(map(int, find_nearest(points).tolist()))


def cluster_usages(profiles: Tensor, weights: Tensor) -> list[int]:
    points = profiles[:, : sum(PARTS)].sqrt()
    points[:, : len(TAGS)] *= 2
    return cluster_points(points, weights)


def cluster_topics(table: Tensor) -> list[str]:
    """Return the cluster of each row of table."""
    return [*map(str, cluster_points(table[:-1], torch.ones(len(table) - 1))), ""]
