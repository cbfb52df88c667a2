"""A perceptron with one hidden layer, its optimizer, and its export to internal/mining/classifier/network.go."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from lexicon import COMPONENT_COUNT, VECTOR_NORM, VECTOR_SIZE
from numpy.typing import NDArray
from scipy import sparse

from examples import LABELS, PADDED_WIDTH

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int32]

HIDDEN_SIZE = 64
ONE = 1 << 16
OUTPUT_COUNT = len(LABELS) + 1  # the last output, membership in a glossary, is used only in training


@dataclass
class Settings:
    epoch_count: int = 10
    batch_size: int = 256
    learning_rate: float = 0.006
    weight_decay: float = 1.5
    vector_scale: float = 1.0  # the norm of a word's components as an input
    usage_scale: float = 6.0
    sparse_scale: float = 0.7
    dense_dropout: float = 0.05
    vector_dropout: float = 0.25
    sparse_dropout: float = 0.4
    hidden_dropout: float = 0.25
    one_domain_rate: float = 0.35  # the share of examples whose contrast with other domains is hidden


def compute_softmax(logits: Floats) -> Floats:
    values = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(values / values.sum(axis=1, keepdims=True))


class Network:
    def __init__(self, matrix: Integers, ends: list[int], vectors: Floats | None, hashes: Integers, settings: Settings) -> None:
        """matrix determines the scaling of the inputs. Without vectors, the network is the generic one."""
        self.settings, self.contrast_end, self.dense_end = settings, ends[0], ends[2]
        self.dense_count = ends[1] if vectors is None else ends[2]
        scales = np.where(np.arange(VECTOR_SIZE) < COMPONENT_COUNT, settings.vector_scale, settings.usage_scale) / VECTOR_NORM
        self.vector_scales = scales.astype(np.float32)
        self.vectors = None if vectors is None else vectors * self.vector_scales
        self.hashes = np.sort(hashes)
        dense = matrix[:, : self.dense_count].astype(np.float32)
        self.mean, self.deviation = dense.mean(axis=0), np.maximum(dense.std(axis=0), 10)
        self.generator = np.random.default_rng(1)
        input_count = self.dense_count + (0 if vectors is None else 3 * VECTOR_SIZE)
        self.weights = {
            "input": self.generator.standard_normal((input_count, HIDDEN_SIZE), np.float32) * 0.03,
            "sparse": np.zeros((len(hashes), HIDDEN_SIZE), np.float32),
            "bias": np.zeros(HIDDEN_SIZE, np.float32),
            "output": self.generator.standard_normal((HIDDEN_SIZE, OUTPUT_COUNT), np.float32) * 0.1,
            "output_bias": np.zeros(OUTPUT_COUNT, np.float32),
        }

    def encode_inputs(self, matrix: Integers) -> tuple[Floats, sparse.csr_matrix]:
        dense = (matrix[:, : self.dense_count].astype(np.float32) - self.mean) / self.deviation
        if self.vectors is None:
            return dense, sparse.csr_matrix((len(matrix), 0), dtype=np.float32)
        hashes, indexes = np.split(matrix[:, self.dense_end : self.dense_end + 2 * PADDED_WIDTH], 2, axis=1)
        word_counts = matrix[:, -2]
        total = np.zeros((len(matrix), VECTOR_SIZE), np.float32)
        for column in indexes.T[: word_counts.max()]:
            total += self.vectors[column]
        last = indexes[np.arange(len(matrix)), word_counts - 1]
        columns = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        known = self.hashes[columns] == hashes
        values = np.full(known.sum(), self.settings.sparse_scale, np.float32)
        return (
            np.hstack([dense, self.vectors[indexes[:, 0]], self.vectors[last], total / word_counts[:, None].astype(np.float32)]),
            sparse.csr_matrix((values, (known.nonzero()[0], columns[known])), (len(matrix), len(self.hashes))),
        )

    def compute_hidden(self, inputs: Floats, categories: sparse.csr_matrix) -> Floats:
        return np.asarray(np.maximum(inputs @ self.weights["input"] + categories @ self.weights["sparse"] + self.weights["bias"], 0))

    def predict_labels(self, matrix: Integers) -> Floats:
        logits = self.compute_hidden(*self.encode_inputs(matrix)) @ self.weights["output"] + self.weights["output_bias"]
        return compute_softmax(logits[:, :-1])

    def draw_dropout(self, shape: tuple[int, ...], rate: float | Floats) -> Floats:
        return np.asarray((self.generator.random(shape, np.float32) >= rate) / np.float32(1 - rate), np.float32)

    def compute_gradients(self, inputs: Floats, categories: sparse.csr_matrix, targets: Floats, weights: Floats) -> dict[str, Floats]:
        """Return the gradients of the cross-entropy. weights has a column for the labels, and one for glossary membership."""
        settings = self.settings
        hides_contrast = self.generator.random(len(inputs)) < settings.one_domain_rate
        inputs[hides_contrast, : self.contrast_end] = (-self.mean / self.deviation)[: self.contrast_end]
        rates = np.where(np.arange(inputs.shape[1]) < self.dense_count, settings.dense_dropout, settings.vector_dropout)
        inputs *= self.draw_dropout(inputs.shape, rates.astype(np.float32))
        categories.data *= self.draw_dropout(categories.data.shape, settings.sparse_dropout)
        mask = self.draw_dropout((len(inputs), HIDDEN_SIZE), settings.hidden_dropout)
        hidden = self.compute_hidden(inputs, categories) * mask
        logits = hidden @ self.weights["output"] + self.weights["output_bias"]
        errors = np.hstack([compute_softmax(logits[:, :-1]), (1 + np.tanh(logits[:, -1:] / 2)) / 2]) - targets
        errors[:, :-1] *= weights[:, :1] / len(inputs)
        errors[:, -1:] *= weights[:, 1:] / len(inputs)
        back = errors @ self.weights["output"].T * mask * (hidden > 0)
        return {
            "input": inputs.T @ back,
            "sparse": categories.T @ back,
            "bias": back.sum(0),
            "output": hidden.T @ errors,
            "output_bias": errors.sum(0),
        }

    def fit_weights(self, matrix: Integers, targets: Floats, weights: Floats) -> None:
        """Train with RMSprop, decoupled weight decay and a linearly decreasing learning rate."""
        settings = self.settings
        inputs, categories = self.encode_inputs(matrix)
        batch_count = len(matrix) // settings.batch_size
        step_count = settings.epoch_count * batch_count
        squares = {name: np.zeros(len(value), np.float32) for name, value in self.weights.items()}  # one for each row
        step = 0
        for _ in range(settings.epoch_count):
            for rows in np.array_split(self.generator.permutation(len(matrix)), batch_count):
                step += 1
                rate = settings.learning_rate * min(step / 30, 1 - step / step_count)
                for name, gradient in self.compute_gradients(inputs[rows], categories[rows], targets[rows], weights[rows]).items():
                    value, gradient = self.weights[name], gradient.reshape(len(gradient), -1) if len(gradient) else gradient
                    squares[name] += 0.01 * (np.einsum("ij,ij->i", gradient, gradient) / max(gradient.shape[1], 1) - squares[name])
                    # The floor keeps the steps of rare features small.
                    gradient *= (rate / (np.sqrt(squares[name] / (1 - 0.99**step)) + 2e-4))[:, None]
                    if value.ndim == 2:
                        value *= 1 - rate * settings.weight_decay
                    value -= gradient.reshape(value.shape)

    def encode_file(self) -> bytes:
        """Return the network in the format of parseNetwork, with the scaling of the inputs folded into the weights."""
        dense = self.weights["input"][: self.dense_count] / self.deviation[:, None]
        vector = np.zeros((0, HIDDEN_SIZE), np.float32)
        if self.vectors is not None:
            vector = self.weights["input"][self.dense_count :] * np.tile(self.vector_scales, 3)[:, None]
        parts = [
            np.array([self.dense_count, len(vector), len(self.hashes)]),
            (self.weights["bias"] - self.mean @ dense) * ONE,
            self.weights["output"][:, :-1] * ONE / np.log(2),
            self.weights["output_bias"][:-1] * ONE / np.log(2),
        ]
        return bytes(
            b"".join(part.round().astype("<i4").tobytes() for part in parts)
            + encode_pairs(dense)
            + encode_pairs(vector)
            + self.hashes.astype("<i4").tobytes()
            + encode_rows(self.weights["sparse"] * self.settings.sparse_scale)
        )


def encode_pairs(rows: Floats) -> bytes:
    """Quantize the weights to 16 bits, and interleave each two rows."""
    weights = (np.pad(rows, ((0, len(rows) % 2), (0, 0))) * ONE).round()
    assert np.abs(weights).max(initial=0) < 1 << 15, "a weight overflows 16 bits"
    return bytes(weights.reshape(-1, 2, HIDDEN_SIZE).transpose(0, 2, 1).astype("<i2").tobytes())


def encode_rows(rows: Floats) -> bytes:
    """Quantize each row to a 32-bit scale and 8-bit weights."""
    table = np.zeros(len(rows), [("scale", "<u4"), ("weights", "i1", HIDDEN_SIZE)])
    table["scale"] = np.abs(rows).max(axis=1) * ONE / 127 + 1
    table["weights"] = (rows * ONE / table["scale"][:, None]).round()
    return bytes(table.tobytes())
