"""Train the pair model of one language on the features that a run dumped, and on labels/LANGUAGE.tsv.

    train_pairs.py LANGUAGE DUMP_DIRECTORY [OUTPUT]

Without OUTPUT, it prints cross-validated scores. internal/mining/ranking/pair_model.go reads the result.
"""

import json
import sys
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special, stats

Floats: TypeAlias = NDArray[np.float64]
Row: TypeAlias = dict[str, Any]  # a dumpedPair, with its list's Relation

WEIGHTS_PER_BIT = 1 << 16
FEATURE_UNIT = 64
VECTOR_SIZE = 96
SIDES = ("Head", "Dependent")
FOLD_COUNT = 5
# The labels ignore how frequent a collocation is. Where the uncorrected measure is already precise, the correction
# counts half, so that a word's frequent collocates stay first.
HALVED_RELATIONS = {"en": ("obj", "amod", "advmod"), "zh": ("obj",)}


@dataclass
class Settings:
    """Each scale is the prior standard deviation of a weight, in logits."""

    logits_per_bit: float = 0.5  # the fixed weight of the uncorrected measure
    pair_scale: float = 0.8
    word_scale: float = 0.3
    vector_scale: float = 0.2
    category_scale: float = 0.5
    shared_ratio: float = 0.7  # of the weights that all relations share, to those of one relation


def read_labels(language: str) -> dict[tuple[str, ...], int]:
    lines = (Path(__file__).parent / "labels" / f"{language}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return {tuple(cells[:3]): int(cells[3]) for cells in (line.split("\t") for line in lines)}


def read_rows(directory: Path) -> list[Row]:
    dumps = sorted((json.loads(path.read_bytes()) for path in directory.glob("*.json")), key=lambda d: (d["Relation"], d["Domain"]))
    return [row | {"Relation": dump["Relation"], "Domain": dump["Domain"]} for dump in dumps for row in dump["Pairs"]]


def get_key(row: Row) -> tuple[str, ...]:
    return row["Relation"], row["Head"]["Key"], row["Dependent"]["Key"]


def list_categories(row: Row) -> list[tuple[str, int, str]]:
    categories = [(side, kind, value) for side in SIDES for kind, value in enumerate(row[side]["Categories"]) if value]
    return [*categories, ("PhraseClasses", 0, str(row["PhraseClass"]))]


class Model:
    """A logistic regression. A relation's weight for a feature is the sum of a shared one and its own."""

    def __init__(self, rows: list[Row], settings: Settings) -> None:
        self.settings = settings
        self.relations = sorted({row["Relation"] for row in rows})
        self.pair_size, self.word_size = len(rows[0]["Numeric"]), len(rows[0]["Head"]["Numeric"])
        counts = Counter(category for row in {get_key(row): row for row in rows}.values() for category in list_categories(row))
        self.categories = {category: index for index, category in enumerate(sorted(c for c, count in counts.items() if count > 1))}
        word_scales = [settings.vector_scale] * VECTOR_SIZE + [settings.word_scale] * (self.word_size - VECTOR_SIZE)
        self.scales = np.array([settings.pair_scale] * self.pair_size + 2 * word_scales) / FEATURE_UNIT
        self.weights = np.zeros((1 + len(self.scales) + len(self.categories), len(self.relations)))  # the bias is first

    def encode_rows(self, rows: list[Row]) -> tuple[Floats, sparse.csr_matrix, NDArray[np.int64], Floats]:
        """Return the numeric inputs, the categorical ones, the relation indexes and the offsets."""
        numeric = np.array([row["Numeric"] + row["Head"]["Numeric"] + row["Dependent"]["Numeric"] for row in rows]) * self.scales
        cells = [(i, self.categories[c]) for i, row in enumerate(rows) for c in list_categories(row) if c in self.categories]
        values = np.full(len(cells), self.settings.category_scale)
        categorical = sparse.csr_matrix((values, tuple(zip(*cells, strict=True))), (len(rows), len(self.categories)))
        relations = np.array([self.relations.index(row["Relation"]) for row in rows])
        offsets = np.array([row["Prior"] for row in rows]) * self.settings.logits_per_bit
        return np.hstack([np.full((len(rows), 1), 10.0), numeric]), categorical, relations, offsets

    def predict_logits(self, rows: list[Row]) -> Floats:
        numeric, categorical, relations, offsets = self.encode_rows(rows)
        logits = numeric @ self.weights[: numeric.shape[1]] + categorical @ self.weights[numeric.shape[1] :]
        return np.asarray(offsets + logits[np.arange(len(rows)), relations])

    def fit_weights(self, rows: list[Row], targets: Floats) -> None:
        """A pair that is in several lists has a total weight of 1."""
        numeric, categorical, relations, offsets = self.encode_rows(rows)
        list_counts = Counter(map(get_key, rows))
        row_weights = np.array([1 / list_counts[get_key(row)] for row in rows])
        mean = np.concatenate([[0], numeric[:, 1:].mean(axis=0)])
        numeric, split = numeric - mean, numeric.shape[1]
        blocks = [(selected, numeric[selected], categorical[selected]) for selected in (relations == r for r in range(len(self.relations)))]
        mixing = np.vstack([np.eye(len(self.relations)), np.full(len(self.relations), self.settings.shared_ratio)])

        def compute_loss(parameters: Floats) -> tuple[float, Floats]:
            weights = parameters.reshape(-1, len(mixing)) @ mixing
            loss, gradient = float(parameters @ parameters) / 2, np.zeros_like(weights)
            for r, (selected, dense, categories) in enumerate(blocks):
                logits = offsets[selected] + dense @ weights[:split, r] + categories @ weights[split:, r]
                loss += row_weights[selected] @ (np.logaddexp(0, logits) - targets[selected] * logits)
                errors = row_weights[selected] * (special.expit(logits) - targets[selected])
                gradient[:, r] = np.concatenate([errors @ dense, categories.T @ errors])
            return loss, parameters + (gradient @ mixing.T).ravel()

        start = np.zeros(len(self.weights) * len(mixing))
        result = optimize.minimize(compute_loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6})
        self.weights = result.x.reshape(-1, len(mixing)) @ mixing
        self.weights[0] -= mean @ self.weights[:split] / 10

    def export_relation(self, index: int) -> dict[str, Any]:
        """Return a relationModel, with the scaling of the inputs folded into the weights."""
        scales = np.concatenate([[10], self.scales, np.full(len(self.categories), self.settings.category_scale)])
        weights = (self.weights[:, index] * scales * WEIGHTS_PER_BIT / self.settings.logits_per_bit).round().astype(int)
        bias, pair, head, dependent, categories = np.split(weights, np.cumsum([1, self.pair_size, self.word_size, self.word_size]))
        model: dict[str, Any] = {"Bias": int(bias[0]), "Pair": pair.tolist(), "PhraseClasses": [0] * 256}
        for side, numeric in zip(SIDES, (head, dependent), strict=True):
            model[side] = {"Numeric": numeric.tolist(), "Categories": [{}, {}, {}, {}]}
        for (field, kind, value), weight in zip(self.categories, categories.tolist(), strict=True):
            if field not in SIDES:
                model[field][int(value)] = weight
            elif abs(weight) >= WEIGHTS_PER_BIT / 8:
                model[field]["Categories"][kind][value] = weight
        return model


def compute_auc(scores: Floats, targets: Floats) -> float:
    positive_count = targets.sum()
    rank_sum = stats.rankdata(scores) @ targets - positive_count * (positive_count + 1) / 2
    return float(100 * rank_sum / (positive_count * (len(targets) - positive_count)))


def cross_validate(rows: list[Row], targets: Floats, settings: Settings) -> Floats:
    """Return each row's logit from a model that saw no pair with its head."""
    folds = np.array([zlib.crc32(row["Head"]["Key"].encode()) % FOLD_COUNT for row in rows])
    logits = np.zeros(len(rows))
    for fold in range(FOLD_COUNT):
        training, held_out = ([rows[i] for i in np.flatnonzero(selected)] for selected in (folds != fold, folds == fold))
        model = Model(training, settings)
        model.fit_weights(training, targets[folds != fold])
        logits[folds == fold] = model.predict_logits(held_out)
    return logits


def print_validation(rows: list[Row], targets: Floats, logits: Floats) -> None:
    priors, relations = np.array([row["Prior"] for row in rows]), np.array([row["Relation"] for row in rows])
    print("relation   rows  AUC uncorrected  corrected")
    for relation in sorted(set(relations)):
        selected = relations == relation
        before, after = (compute_auc(scores[selected], targets[selected]) for scores in (priors, logits))
        print(f"{relation:9} {selected.sum():5} {before:16.1f} {after:10.1f}")


def train_model(language: str, directory: Path, output: Path | None) -> None:
    labels = read_labels(language)
    rows = [row for row in read_rows(directory) if get_key(row) in labels]
    targets = np.array([labels[get_key(row)] for row in rows], float)
    if output is None:
        print_validation(rows, targets, cross_validate(rows, targets, Settings()))
        return
    model = Model(rows, Settings())
    model.fit_weights(rows, targets)
    for relation in HALVED_RELATIONS[language]:
        model.weights[:, model.relations.index(relation)] /= 2
    exported = (json.dumps(model.export_relation(i), ensure_ascii=False, separators=(",", ":")) for i in range(len(model.relations)))
    lines = (f'"{relation}":{text}' for relation, text in zip(model.relations, exported, strict=True))
    output.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    train_model(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]) if len(sys.argv) > 3 else None)
