"""Slow, accurate teacher models, trained on a treebank on top of a pretrained encoder."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from text import Sentence
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

T = TypeVar("T")
WIDTH = 256
PADDING = -100  # the ignore_index of cross_entropy
LABELS = 64  # maximum number of tags or of relations


@dataclass
class Example:
    """A sentence with the teacher's input features."""

    words: Sentence
    states: NDArray[np.float16]  # one row per word
    features: list[list[str]]  # categorical features, the same number for each word
    heads: list[int]  # predicted by another parser, or zeros


def make_batches(items: Iterable[T], length: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Yield batches of items of similar length, with a total length of about size."""
    batch: list[T] = []
    for item in sorted(items, key=length):
        batch.append(item)
        if len(batch) * length(item) >= size:
            yield batch
            batch = []
    if batch:
        yield batch


def fit_model(model: nn.Module, compute_loss: Callable[[T], Tensor], steps: Sequence[T], epochs: int) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.95), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=epochs * len(steps), pct_start=0.1, cycle_momentum=False)
    model.train()
    for epoch in range(epochs):
        for step in random.Random(epoch).sample(steps, len(steps)):
            optimizer.zero_grad()
            torch.autograd.backward(compute_loss(step))
            nn.utils.clip_grad_norm_(model.parameters(), 2)
            optimizer.step()
            schedule.step()
    model.eval()


def pad_rows(rows: Iterable[object], value: int = 0) -> Tensor:
    return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True, padding_value=value)


def build_lstm(inputs: int, layers: int) -> nn.LSTM:
    return nn.LSTM(inputs, WIDTH // 2, layers, batch_first=True, bidirectional=True, dropout=0.2 * (layers > 1))


class Segmenter(nn.Module):
    """Finds the characters that start words."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.state_projection = nn.Sequential(nn.Linear(inputs, WIDTH), nn.Dropout(0.2))
        self.lstm = build_lstm(WIDTH, 1)
        self.starts = nn.Linear(WIDTH, 2)

    def forward(self, states: Iterable[NDArray[np.float16]]) -> Tensor:
        scores: Tensor = self.starts(self.lstm(self.state_projection(pad_rows(states).float()))[0])
        return scores

    def fit_examples(self, examples: list[tuple[NDArray[np.float16], list[int]]], epochs: int) -> None:
        def compute_loss(batch: list[tuple[NDArray[np.float16], list[int]]]) -> Tensor:
            starts = pad_rows((starts for _, starts in batch), PADDING)
            return cross_entropy(self(states for states, _ in batch).flatten(0, 1), starts.flatten())

        fit_model(self, compute_loss, list(make_batches(examples, lambda e: len(e[1]), 800)), epochs)


class Parser(nn.Module):
    """Tags words and scores every pair of them as an arc, after Dozat and Manning."""

    def __init__(self, treebank: list[Example]) -> None:
        super().__init__()
        counts = Counter(feature for e in treebank for features in e.features for feature in enumerate(features))
        self.features = {feature: i for i, feature in enumerate((h for h, n in counts.items() if n > 3), 1)}
        self.tags = sorted({w.tag for e in treebank for w in e.words})
        self.relations = sorted({w.relation for e in treebank for w in e.words})
        self.state_projection = nn.Linear(treebank[0].states.shape[1], WIDTH)
        self.embed = nn.Embedding(len(self.features) + 1, 64, padding_idx=0)
        self.embedding_projection = nn.Linear(64 * len(treebank[0].features[0]), WIDTH)
        self.head_projection = nn.Linear(WIDTH, WIDTH)  # projects the state of the other parser's head
        self.dropout = nn.Dropout(0.2)
        self.lstm = build_lstm(WIDTH, 2)
        self.tag = nn.Linear(2 * WIDTH, LABELS)
        self.roles = nn.Sequential(nn.Linear(2 * WIDTH, 2 * WIDTH), nn.GELU())
        self.arc = nn.Linear(WIDTH, WIDTH)
        self.structure_weights = nn.Linear(WIDTH, 6)
        self.distance = nn.Linear(WIDTH, 17)
        self.relation = nn.Sequential(nn.Linear(2 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, LABELS))
        nn.init.normal_(self.embed.weight[1:], std=0.3)

    def forward(self, batch: list[Example], heads: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
        """Return scores of tags, heads and relations. Heads are 0-based here, and the root is its own head."""
        features = pad_rows([[self.features.get(h, 0) for h in enumerate(features)] for features in e.features] for e in batch)
        if self.training:
            features *= torch.rand(features.shape) > 0.1
        other = pad_rows(to_zero_based_heads(e.heads) for e in batch)
        x = self.state_projection(pad_rows(e.states for e in batch).float()) + self.embedding_projection(self.embed(features).flatten(2))
        x = self.dropout(x + self.head_projection(gather_rows(x, other)))
        x = self.dropout(torch.cat([x, self.lstm(x)[0]], 2))
        dependent, head = self.roles(x).chunk(2, 2)

        positions = torch.arange(x.shape[1])
        child, parent = other[:, :, None], other[:, None, :]
        grandparent = other.gather(1, other)
        structure_features = [child == positions, parent == positions[:, None], grandparent[:, :, None] == positions, child == parent]
        structure_features += [grandparent[:, None, :] == positions[:, None], grandparent[:, :, None] == parent]
        arcs = self.arc(dependent) @ head.transpose(1, 2) / 8
        arcs = arcs + (torch.stack(structure_features, 3) * self.structure_weights(dependent)[:, :, None]).sum(3)
        offsets = (positions - positions[:, None]).clamp(-8, 8) + 8
        arcs = arcs + self.distance(dependent).gather(2, offsets.expand(len(batch), -1, -1))
        arcs = arcs.masked_fill(positions >= torch.tensor([len(e.words) for e in batch])[:, None, None], -1e4)
        chosen = gather_rows(head, arcs.argmax(2) if heads is None else heads.clamp(min=0))
        return self.tag(x), arcs, self.relation(torch.cat([dependent, chosen], 2))

    def fit_examples(self, treebank: list[Example], epochs: int) -> None:
        def compute_loss(batch: list[Example]) -> Tensor:
            tags = pad_rows(([self.tags.index(w.tag) for w in e.words] for e in batch), PADDING)
            heads = pad_rows((to_zero_based_heads([w.head for w in e.words]) for e in batch), PADDING)
            relations = pad_rows(([self.relations.index(w.relation) for w in e.words] for e in batch), PADDING)
            pairs = zip(self(batch, heads), (tags, heads, relations), strict=True)
            return torch.stack([cross_entropy(s.flatten(0, 1), gold.flatten()) for s, gold in pairs]).sum()

        fit_model(self, compute_loss, list(make_batches(treebank, lambda e: len(e.words), 500)), epochs)

    def label(self, examples: Iterable[Example]) -> Iterator[Sentence]:
        """Yield each labeled sentence, in arbitrary order. Its arcs may not form a tree."""
        stream = iter(examples)
        while pool := list(islice(stream, 5000)):
            for batch in make_batches(pool, lambda e: len(e.words), 1500):
                with torch.inference_mode():
                    tags, arcs, relations = self(batch, None)
                best = tags[..., : len(self.tags)], arcs, relations[..., : len(self.relations)]
                for e, *columns in zip(batch, *(scores.argmax(2).tolist() for scores in best), strict=True):
                    yield [
                        replace(w, tag=self.tags[t], head=0 if h == i else h + 1, relation=self.relations[r])
                        for i, (w, t, h, r) in enumerate(zip(e.words, *columns, strict=False))
                    ]


def to_zero_based_heads(heads: list[int]) -> list[int]:
    return [head - 1 if head else i for i, head in enumerate(heads)]


def gather_rows(rows: Tensor, indexes: Tensor) -> Tensor:
    return rows.gather(1, indexes[..., None].expand_as(rows))


def repair_tree(sentence: Sentence) -> Sentence:
    """Return the sentence with its arcs made into one tree.

    Each word chose its head independently, so a third of the words are in sentences with several roots or a cycle, mostly
    between clauses. The largest component keeps its root, and each other one is attached to that.
    """
    heads = to_zero_based_heads([w.head for w in sentence])
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]

    def find_top(start: int) -> int:
        """Return the first verb, or else the first word, of the cycle that has start. A root is a cycle of one word."""
        cycle = [start]
        while heads[cycle[-1]] != start:
            cycle.append(heads[cycle[-1]])
        return min(cycle, key=lambda i: (sentence[i].tag != "VERB", i))

    root, *others = (top for top, _ in Counter(map(find_top, ancestors)).most_common())
    repaired = list(sentence)
    repaired[root] = replace(sentence[root], head=0, relation="root")
    for i in others:
        repaired[i] = replace(sentence[i], head=root + 1, relation="parataxis" if sentence[i].relation == "root" else sentence[i].relation)
    return repaired
